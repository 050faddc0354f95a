"""What holds for every chapter: outputs name only what the page has, and need no Bokeh."""

import json
import re
import subprocess
import sys

import pytest
import showing

from shrinkage_app.chapters import CHAPTERS
from shrinkage_app.chapters.main.settings import MainSettings
from shrinkage_app.course import shell
from shrinkage_app.figures.labels import spread_labels
from shrinkage_app.framework.numbers import number, significant
from shrinkage_app.framework.operations import output
from shrinkage_app.framework.typed_numbers import readings
from shrinkage_app.framework.update import Update
from shrinkage_app.framework.wire import to_json


def unknown_names(page):
    """A function that lists the names in an update that the page does not have."""
    html = shell(page).html({})
    marked = {kind: set(re.findall(rf'data-{kind}="([^":]+)', html)) for kind in ("slot", "case", "table", "figure")}
    models = {
        f"{name}/{model.name}": set(getattr(model, "data", None) or model.properties())
        for name, build in page.figures.items()
        for model in build().references()
        if name in marked["figure"]
    }

    def unknown(update):
        for kind in ("sources", "models"):
            for key, content in update.get(kind, {}).items():
                yield from [f"{key}.{name}" for name in content.keys() - models.get(key, set())]
        yield from update.get("ticks", {}).keys() - models.keys()
        yield from {f"{figure}/cursor" for figure in update.get("cursors", {})} - models.keys()
        for kind, mark in [("text", "slot"), ("cases", "case"), ("tables", "table"), ("listed", "table")]:
            yield from update.get(kind, {}).keys() - marked[mark]
        for setting, frames in update.get("frames", {}).items():
            yield from {setting} - page.settings.fields().keys()
            for frame in frames["updates"]:
                yield from unknown(frame)

    return lambda update: set(unknown(update))


@pytest.mark.parametrize("name", CHAPTERS)
def test_outputs_name_only_slots_sources_and_figures_that_exist(name):
    page = CHAPTERS[name]
    unknown = unknown_names(page)
    for operation in page.outputs.values():
        assert set(operation.fields) <= page.settings.fields().keys()
        links = ["", *(link for link in showing.links_in(page) if not operation.slow)]
        distinct = {repr(operation.values_in(page.settings.from_link(it.partition("#")[0])[0])): it for it in links}
        for link in distinct.values():
            assert unknown(showing.result(page, operation.name, link)[1]) == set(), (operation.name, link)


def test_a_misspelt_name_is_found():
    frame = Update().fill(lamm="1").draw("plane", "solution", z=[1]).draw("plain", "solution", x=[1])
    update = json.loads(to_json(Update().add_frames("lam", [1], [frame]).fill(lam="1")))
    assert unknown_names(CHAPTERS["main"])(update) == {"lamm", "plane/solution.z", "plain/solution.x"}


def test_outputs_need_no_bokeh_and_no_server():
    script = """
import sys
sys.modules.update(dict.fromkeys(["bokeh", "panel", "tornado"]))
from shrinkage_app.chapters import CHAPTERS
from shrinkage_app.framework.session import Session
for page in CHAPTERS.values():
    for output in page.outputs.values():
        output.run(output.values_in(page.settings()), Session())
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""


def test_a_declaration_needs_its_argument():
    with pytest.raises(TypeError, match="needs 1 positional-only"):
        output(slow=True)(lambda seed, progress: Update())


def test_a_half_rounds_away_from_zero():
    assert [number(0.125), number(-2.5, 0), number(0.00025), significant(1234.5)] == ["0.13", "−3", "0.0003", "1,235"]


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        *[("0,500", [0.5]), ("1.000", [1]), ("1,000", [1000, 1]), ("1,000,000", [1e6]), ("1.234,5", [1234.5])],
        *[("1 000", [1000]), ("− 3/4", [-0.75]), (".5E1", [5]), ("1/0", []), ("1,2,3", []), ("0x10", []), ("", [])],
    ],
)
def test_numbers_as_people_type_them(typed, values):
    assert readings(typed) == values


def test_a_link_takes_the_names_on_the_screen():
    settings, notes = MainSettings.from_link("Penalty=Elastic net&alpha=0.3&budget=2&ρ=0,1&b₁=1")
    assert (settings.penalty, settings.l1, settings.t, settings.rho, settings.b1, notes) == ("enet", 0.3, 2, 0.1, 1, [])
    assert MainSettings.from_link("λ=2")[0].lam == MainSettings.from_link("lambda=2")[0].lam == 2
    assert CHAPTERS["penalties"].settings.from_link("N=1,000")[0].rows == 1000


def test_labels_spread_evenly_about_their_mean():
    assert spread_labels([0.1, 5, 0, 0.2], 1) == pytest.approx([0.1, 5, -0.9, 1.1])
