"""The export's own Python, run under Node, is held against this one, which answers as the server's workers do."""

import gzip
import json
import math
import random
import subprocess
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import param
import pytest

from shrinkage_app.course import PAGES
from shrinkage_app.course.reading import load_course
from shrinkage_app.framework import current
from shrinkage_app.framework.requests import OUR_FAULT, respond
from shrinkage_app.framework.session import Session
from shrinkage_app.modelling import SCRIPT_FILES
from shrinkage_app.quiz.kinds import Number, Task

RANDOM_VIEWS = 2
ZERO_TO_ROUNDING = [("0", "≈0"), ("0%", "<1%")]  # a difference of two equal errors
NOT_AT_RANDOM = {"wide", "own"}  # the 1,000 inputs take long, and so are run once


def random_value(field, rng):
    if isinstance(field, param.Boolean):
        return rng.random() < 0.5
    if isinstance(field, param.Selector):
        return rng.choice([it for it in field.get_range().values() if it not in NOT_AT_RANDOM])
    if not isinstance(field, param.Number) or field.default is None:
        return field.default
    low, high = field.softbounds or field.bounds
    if isinstance(field, param.Integer):
        return rng.randint(max(low, field.default // 2), min(high, 2 * field.default + 3))
    return round(rng.uniform(max(low, field.default - 2), min(high, field.default + 2)), 2) or field.default


def requests_of(page, course):
    """A page's name, an operation's and its values."""
    rng = random.Random(page.name)
    fields = {name: it for name, it in page.settings.fields().items() if name not in page.settings.unlinked}
    views = [{}, *({name: random_value(it, rng) for name, it in fields.items()} for _ in range(RANDOM_VIEWS))]
    if "data" in fields:
        views += [{"data": name} for name in course.tables if name in fields["data"].get_range().values()]
    yield from ((page.name, name, view) for view in views for name in page.outputs)
    if page.name == "tuning":
        yield "tuning", "validated", {"data": "wide"}
    if page.name == "data":
        for kind in ("coefficients", "predictions", next(iter(SCRIPT_FILES))):
            yield from [("data", "prepare", {"kind": kind, "settings": {}}), ("data", "collect", {"offset": 0})]
    for question in course.bank.questions.values() if page.name == "quiz" else ():
        if isinstance(question, Number | Task):
            given = question.solution if isinstance(question, Task) else rng.choice(question.draws)
            asked = {"question": question.id, "shown_on": "quiz"}
            yield "quiz", "pose", asked | {"last": given, "afresh": False}
            yield "quiz", "mark", asked | {"given": given, "typed": "0.5"}


@pytest.fixture(scope="module")
def replies(exported, course_folder, tmp_path_factory):
    """Each request, with the reply from here and that from the export."""
    unpacked = tmp_path_factory.mktemp("python")
    for path in (exported / "files").iterdir():
        (unpacked / path.stem.partition("-")[2]).write_bytes(gzip.decompress(path.read_bytes()))
    session, here = Session(), []
    with current.trying(course := load_course(course_folder)):
        requests = [
            {"serial": 1, "page": page, "name": name, "values": values}
            for each in PAGES.values()
            for page, name, values in requests_of(each, course)
        ]
        (unpacked / "requests").write_text("\n".join(map(json.dumps, requests)))
        command = ["node", Path(__file__).with_name("in_node.js"), unpacked]
        with (unpacked / "requests").open() as asked, (unpacked / "replies").open("w") as answered:
            node = subprocess.Popen(command, stdin=asked, stdout=answered)
            for request in requests:
                respond(json.dumps(request), PAGES, session, (sent := []).append)
                here.append(json.loads(sent[-1]))
            assert node.wait() == 0
    there = map(json.loads, (unpacked / "replies").read_bytes().splitlines())
    return list(zip(requests, here, there, strict=True))


def differences(here, there, place=""):
    if isinstance(here, dict) and isinstance(there, dict) and here.keys() == there.keys():
        for key in here:
            yield from differences(here[key], there[key], f"{place}/{key}")
    elif isinstance(here, list) and isinstance(there, list) and len(here) == len(there):
        for index, pair in enumerate(zip(here, there, strict=True)):
            yield from differences(*pair, f"{place}/{index}")
    elif isinstance(here, float) and isinstance(there, float):
        if not math.isclose(here, there, rel_tol=1e-6, abs_tol=1e-6):  # figures are sent in single precision
            yield f"{place}: {here} != {there}"
    elif here != there and not any(here in alike and there in alike for alike in ZERO_TO_ROUNDING):
        yield f"{place}: {str(here)[:80]} != {str(there)[:80]}"


@pytest.mark.parametrize("page", PAGES)
def test_the_export_answers_as_the_server_does(replies, page):
    own = [it for it in replies if it[0]["page"] == page and it[0]["name"] not in ("prepare", "collect")]
    assert sum("result" in here for _, here, _ in own) > 0.7 * len(own)
    assert OUR_FAULT not in [here.get("error") for _, here, _ in own]
    found = [(request, list(differences(here, there))) for request, here, there in own]
    assert not [print(request, len(it), *it[:4], sep="\n  ") for request, it in found if it]


def test_the_downloads_are_the_same(replies):
    def cells(reply):
        content = b64decode(reply["result"])
        if content.startswith(b"PK"):
            return ZipFile(BytesIO(content)).namelist()
        return [float(it) if it.lstrip("-")[:1].isdigit() else it for it in content.decode().replace(",", " ").split()]

    downloads = [(cells(here), cells(there)) for request, here, there in replies if request["name"] == "collect"]
    assert len(downloads) == 3
    assert [it for pair in downloads for it in differences(*pair)] == []
