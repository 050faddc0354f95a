"""A course folder: writing, checking and reading one."""

import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import shrinkage_core as core
from shrinkage_app.authoring.faults import listing
from shrinkage_app.chapters import CHAPTERS
from shrinkage_app.commands.main import main
from shrinkage_app.course import PAGES
from shrinkage_app.course.pages import build
from shrinkage_app.course.reading import load_course, read_course
from shrinkage_app.course.watching import Source
from shrinkage_app.framework import current
from shrinkage_app.framework.notation import TEXTBOOKS
from shrinkage_app.framework.session import Session
from shrinkage_app.framework.wire import to_json

MANUAL = (Path(__file__).parents[2] / "docs" / "course.md").read_text(encoding="utf-8")
WITH_DATA = [page for page in CHAPTERS.values() if "data" in page.settings.fields()]


@pytest.fixture
def folder(tmp_path, capsys):
    assert main(["new-course", str(tmp_path / "stats")]) == 0
    (tmp_path / "stats" / "scenes.toml").rename(tmp_path / "scenes.toml")  # checking them builds pages, which is slow
    capsys.readouterr()
    yield tmp_path / "stats"
    current.use(None)


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    os.utime(path, ns=(0, path.stat().st_mtime_ns + 10**9))


def faults_of(folder):
    read_course(folder, [], faults := [])
    return listing(faults).replace(f"{folder}{os.sep}", "")


def write_table(path, inputs, rows=40, seed=0):
    X = np.random.default_rng(seed).standard_normal((rows, inputs + 1))
    X[:, -1] += X[:, 0]
    np.savetxt(path, X, delimiter=",", header=",".join([*(f"c{j}" for j in range(inputs)), "y"]), comments="")


def test_a_new_course_is_sound_with_every_chapters_text_and_nothing_is_overwritten(folder, capsys):
    (folder.parent / "scenes.toml").rename(folder / "scenes.toml")
    assert main(["new-course", str(folder), *(f"--text={name}" for name in CHAPTERS)]) == 0
    assert main(["check", str(folder)]) == 0, capsys.readouterr().out
    assert "data=houses: 60 rows, 6 inputs, response “price”" in capsys.readouterr().out
    assert [scene.id for scene in load_course(folder).scenes] == ["first-zero", "ask-the-room"]
    for more, cause in [([], "is not empty"), (["--text", "why"], "exists already")]:
        with pytest.raises(SystemExit, match=cause):
            main(["new-course", str(folder), *more])


def test_the_manual_has_every_chapter_and_its_example_is_sound(folder):
    assert all(f"`{name}`" in MANUAL for name in CHAPTERS) and all(f'`"{name}"`' in MANUAL for name in TEXTBOOKS)
    (folder / "course.toml").write_text(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1], encoding="utf-8")
    assert faults_of(folder) == ""


def test_check_lists_every_fault_at_once(folder, capsys):
    for old, new in [
        ('"why",', '"whyy",'),
        ('"islr"', '"isrl"'),
        ('"price"', '"prise"'),
        ('"why-zeros"', '"why-zero"'),
    ]:
        edit(folder / "course.toml", old, new)
    edit(folder / "questions" / "week1.toml", "gives {{b}}", "gives {b}")
    (folder / "questions" / "week2.toml.txt").write_text("")
    (folder / "data" / "empty.csv").write_text("")
    (folder / "scene.toml").write_text("")
    (folder / "text" / "main.md").write_text("# A\n\n::: geomtry\n\nSee\n$\\lamda$ and\n[this](?lam=-1#path).\n")
    assert main(["check", str(folder)]) == 1
    printed = capsys.readouterr().out
    for expected in [
        r"course.toml, line 6: chapters 3: .* “why”\?",
        r"course.toml, line 9: notation: .* “islr”\?",
        r"course.toml, line 14: data: houses: response: .*prise",
        r"course.toml, line 20: sets: week1: questions: .* “why-zeros”\?",
        r"week1.toml, line 20: .*Write \{\{b\}\}",
        r"week2.toml.txt: .*Rename it week2.toml",
        r"empty.csv: ",
        r"scene.toml: .*Rename it scenes.toml",
        r"main.md, line 3: .* “geometry”\?",
        r"main.md, line 6: .*\\lambda\?",
        r"main.md, line 7: .*lam must be",
    ]:
        assert re.search(expected, printed), printed
    assert "data=houses was left out" not in printed  # that follows from the fault in its response


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("course.toml", "format = 2", "this release reads format 1"),
        ("course.toml", "chapters = []", "it is empty"),
        ("course.toml", '[sets]\na = ["units"]\ntitle = "Mine"', "title belongs above the first [header]"),
        ("course.toml", '[[sets]]\nquestions = ["units"]', "[sets.NAME]"),
        ("course.toml", '[data.house]\nresponse = "price"', "Did you mean “houses”?"),
        ("data/diabetes.csv", "a,b\n1,2", "is taken by the lesson"),
        ("data/Houses.tsv", "a\tb\n1\t2\n2\t5\n4\t1", "has the same name"),
        ("text/wy.md", "# A", "Did you mean “why”?"),
        ("text/main.md", "::: path\n\n::: path", "line 3: the stage “path” is already placed"),
        ("text/main.md", "![a](a.png)", "pictures are not shown"),
        ("text/why.docx", "", "Only files that end in .md"),
    ],
)
def test_a_fault_is_named(folder, name, text, cause):
    (folder / name).write_text(text, encoding="utf-8")
    assert cause in faults_of(folder)


def test_files_as_windows_programs_save_them(folder):
    expected = load_course(folder).tables["houses"].rows
    settings = re.sub(r'"([^"]*)"', r"“\1”", (folder / "course.toml").read_text().replace("My course", "Régression"))
    (folder / "course.toml").unlink()
    (folder / "Course.toml").write_bytes(settings.replace("\n", "\r\n").encode("cp1252", "replace"))
    table = (folder / "data" / "houses.csv").read_text().replace(",", ";").replace(".", ",")
    (folder / "data" / "houses.csv").unlink()
    (folder / "data" / "Houses.CSV").write_bytes(table.replace("\n", "\r\n").encode("utf-8-sig"))
    (folder / "data" / "~$Houses.xlsx").write_bytes(b"\0")
    (folder / "text" / "Why.md").write_bytes("Très β\r\n".encode("utf-16"))
    course = load_course(folder)
    assert faults_of(folder) == "" and course.title == "Régression" and course.texts["why"].endswith("Très β\n")
    assert np.array_equal(course.tables["houses"].rows.X, expected.X)


def test_the_data_page_starts_from_the_lecturers_choices_and_never_shows_a_column_left_out(folder):
    chosen = 'response = "age"\nweights = "rooms"\nexclude = ["door"]'
    edit(folder / "course.toml", 'response = "price"', chosen)
    assert "This page cannot take that table" in faults_of(folder)
    edit(folder / "questions" / "week1.toml", "/tuning?", "/data?")
    load_course(folder).install()
    page = PAGES["data"]
    previewed, fitted = (
        page.outputs[name].run(page.outputs[name].values_in(page.settings(data="houses")), Session())
        for name in ("previewed", "fitted")
    )
    assert b"door" not in to_json(previewed) and (fitted.text["response"], fitted.text["inputs"]) == ("age", "4")


def test_a_table_is_in_the_menus_that_can_take_it(folder):
    write_table(folder / "data" / "many.csv", 12)
    write_table(folder / "data" / "short.csv", 3, rows=12)
    load_course(folder).install()
    offered = {
        name: {page.name for page in WITH_DATA if not page.settings.from_link(f"data={name}")[1]}
        for name in ("houses", "many", "short")
    }
    assert offered["houses"] == {page.name for page in WITH_DATA}
    assert (offered["many"], offered["short"]) == ({"data", "tuning", "penalties"}, {"data"})


@pytest.mark.parametrize("page", WITH_DATA, ids=lambda page: page.name)
def test_every_output_follows_an_edited_table(folder, page):
    def results(name):
        fields = [
            key for key, it in page.settings.fields().items() if name in getattr(it, "get_range", dict)().values()
        ]
        settings, notes = page.settings.from_link("&".join(f"{field}={name}" for field in fields))
        outputs = [output for output in page.outputs.values() if set(fields) & set(output.fields)]
        assert outputs and not notes
        return [to_json(output.run(output.values_in(settings), Session())) for output in outputs]

    for name in ("edited", "fresh"):
        edit(folder / "course.toml", "[data.houses]", f'[data.{name}]\ntitle = "T"\n[data.houses]')
        write_table(folder / "data" / f"{name}.csv", 3, seed=name == "fresh")
    load_course(folder).install()
    before = results("edited")
    write_table(folder / "data" / "edited.csv", 3, seed=1)
    load_course(folder).install()
    assert results("edited") == results("fresh") != before


def test_a_pickled_course_needs_no_file_and_no_heavy_package(folder):
    course = pickle.dumps(load_course(folder))
    script = """import pickle, sys
sys.modules.update(dict.fromkeys(["pandas", "bokeh", "sklearn"]))
pickle.load(sys.stdin.buffer).install()
from shrinkage_app.course import PAGES
page = PAGES["tuning"]
assert page.outputs["validated"].run(page.outputs["validated"].values_in(page.settings(data="houses"))).frames
"""
    folder.rename(folder.with_name("gone"))
    assert subprocess.run([sys.executable, "-c", script], input=course, check=False).returncode == 0


def test_hidden_chapters_leave_the_menu_the_quiz_and_the_lecture(folder):
    edit(folder / "course.toml", '["start", "main", "why", "tuning", "data"]', '["Tuning", "/why"]')
    edit(folder / "course.toml", "My course", "<b>Stats</b>")
    course = load_course(folder)
    assert list(course.menu) == ["tuning", "why", "quiz"] and course.home.name == "tuning"
    assert list(dict.fromkeys(scene.page for scene in course.scenes if not scene.ask)) == ["tuning", "why"]
    asked = [question for section in course.bank.sections("quiz") for question in section.questions]
    assert list(dict.fromkeys(question.chapter for question in asked)) == ["tuning", "why", None]
    html = build(course, PAGES["quiz"], "week1").before
    assert tuple(re.findall(r'data-question="(.*?)"', html)) == course.bank.sets["week1"].ids
    assert "<b>Stats" not in html and "&lt;b&gt;Stats" in html


def test_the_last_good_version_is_kept(folder, capsys):
    source = Source(folder, [])

    def looked():
        return [source.refresh() for _ in range(3)].count(True), source.course.title

    assert looked() == (0, "My course")
    edit(folder / "course.toml", "My course", "Second")
    assert looked() == (1, "Second")
    edit(folder / "course.toml", '"Second"', "Third")
    assert looked() == (0, "Second") and "course.toml, line 3: title: " in capsys.readouterr().err
    edit(folder / "course.toml", "Third", '"Third"')
    edit(folder / "questions" / "week1.toml", "gives {{b}}", "gives {b}")
    assert looked() == (0, "Second")
    edit(folder / "questions" / "week1.toml", "gives {b}", "gives {{b}}")
    assert looked() == (1, "Third")


@pytest.mark.parametrize(("name", "half"), [("islr", 1), ("esl", 0.5)])
def test_the_lambda_that_is_read_out_gives_the_same_fit_in_the_books_objective(name, half):
    data, book = core.datasets.six_inputs(), TEXTBOOKS[name]
    X, y = data.X, data.y - data.y.mean()
    ridge, lasso = (float(book.read_out(0.3, share, len(y)).rpartition("= ")[2]) for share in (0, 1))
    coef = core.elastic_net(X, y, l1_ratio=0, lambdas=[0.3]).coef[:, 0]
    assert np.linalg.solve(X.T @ X + ridge * np.eye(6), X.T @ y) == pytest.approx(coef)
    coef = core.elastic_net(X, y, l1_ratio=1, lambdas=[0.3]).coef[:, 0]
    assert (2 * half * X.T @ (y - X @ coef))[coef != 0] == pytest.approx(lasso * np.sign(coef[coef != 0]), rel=1e-4)
