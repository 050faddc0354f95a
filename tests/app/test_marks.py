"""`marks`, on piles of files as they really arrive."""

import csv
import io
import json
import zipfile

import pytest

from shrinkage_app import quiz
from shrinkage_app.commands.main import main

ASKED = ["thousand-features", "soft-threshold"]
WRONG, RIGHT = quiz.bank().find(ASKED[0]).options[:2]


def chose(option, at=1, **more):
    result = "right" if option.right else "missed"
    return {"kind": "choice", "answer": option.key, "result": result, "said": option.text, "at": at, **more}


def results(name, choice, student=None, day=1, **more):
    content = {"format": "shrinkage-lab results", "version": 1, "name": name, "student": student or name.lower()}
    content |= {"saved": f"2027-01-0{day}T10:00:00.000Z", "set": "week1", "asked": ASKED}
    return json.dumps(content | {"progress": {ASKED[0]: choice}} | more)


def marks(capfd, *words):
    status = main(["marks", *map(str, words)])
    out, err = capfd.readouterr()
    return status, list(csv.DictReader(io.StringIO(out.removeprefix("\ufeff")))), err


def test_duplicates_strays_and_damage(tmp_path, capfd):
    retried = chose(RIGHT, at=5, first=chose(WRONG))
    files = {
        "a.json": results("Student A", chose(WRONG)),
        "a (1).json": results("student  a", retried, student="student a", day=2),
        "namesake.json": results("Student A", chose(RIGHT), student="other"),
        "b.json": results('=HYPERLINK("x"), B', chose(WRONG)),
        "cut.json": results("C", chose(RIGHT))[:90],
        "odd.json": results("D", {"result": "perfect"}),
        "later.json": results("E", chose(RIGHT), version=2),
        "essay.txt": "My essay",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-16" if name == "b.json" else "utf-8")
    with zipfile.ZipFile(tmp_path / "late.zip", "w") as archive:
        archive.writestr("F/f.json", results("F", chose(RIGHT), set="week2", asked=["why-zeros"]))
    status, rows, err = marks(capfd, tmp_path, tmp_path / "nowhere.json")
    assert status == 0 and [(row["name"], row["right"], row["right at first try"], row[ASKED[1]]) for row in rows] == [
        ('\'=HYPERLINK("x"), B', "0", "0", ""),
        ("F", "1", "1", ""),
        ("Student A", "1", "1", ""),
        ("student  a", "1", "0", ""),
    ]
    assert "another set" in rows[1]["note"] and "same name" in rows[2]["note"]
    assert f"50% of 4 right at first try; commonest wrong answer (2): {WRONG.text!r}" in err
    assert err.count("Skipped") == 5 and "cut.json: it is damaged" in err and "self-reported" in err


def test_a_course_marks_anew_and_saving_overwrites_nothing(tmp_path, capfd):
    (tmp_path / "a.json").write_text(results("A", chose(WRONG, result="right", marked="right")))
    (tmp_path / "extra.toml").write_text('[[question]]\nid = "n"\nask = "Two?"\nanswer = "2"\nwhy = "Yes."\n')
    assert marks(capfd, tmp_path / "*.json")[1][0]["right"] == "1"
    words = [tmp_path / "a.json", "--quiz", tmp_path / "extra.toml", "--save", tmp_path / "out"]
    assert marks(capfd, *words)[0] == 0
    assert '"thousand-features",1,0.0,' in (tmp_path / "out" / "questions.csv").read_text(encoding="utf-8")
    status, _, err = marks(capfd, *words)
    assert status == 1 and "already exists" in err


@pytest.mark.parametrize(
    ("content", "words", "cause"), [("", [], "none of these"), (None, ["--set", "x"], "no file was saved")]
)
def test_nothing_to_mark(tmp_path, capfd, content, words, cause):
    (tmp_path / "a.json").write_text(results("A", chose(RIGHT)) if content is None else content)
    status, rows, err = marks(capfd, tmp_path, *words)
    assert (status, rows) == (1, []) and cause in err
