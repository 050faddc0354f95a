"""A course from its folder. The built-in lesson is the course of no folder."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ..authoring.faults import Fault, Report, has_errors, listing, unknown
from ..authoring.files import read_toml
from ..authoring.schemas import load
from ..framework import current
from ..framework.errors import UserError
from ..quiz import Bank, QuestionSet
from ..quiz.files import read_bank
from . import scenes
from .course import Course
from .data import read_tables
from .folder import Files, list_files
from .schema import CourseSchema, SetSchema, link_name
from .texts import read_texts

OWN_KEYS = ("format", "chapters", "notation", "textbook")


def _settings(path: Path | None, report: Report) -> dict[str, Any]:
    table = (read_toml(path, report) if path else None) or {}
    for place in list(report.lines):
        # A key written at the end of the file belongs to the last table. A table's and a set's title are their own.
        if len(place) > 1 and place[-1] in (*OWN_KEYS, *["title"] * (len(place) == 2)):
            report.at(*place).error(f"{place[-1]} belongs above the first [header]. Move it there.")
            report.unread.add(place)
    values = load(CourseSchema(), table, report)[0]
    if "textbook" in values and not values.get("notation") and not has_errors(report.faults):
        report.at("textbook").error('it only names a notation. Choose one too, such as notation = "islr".')
    return values


def _chapters(names: Sequence[str], report: Report) -> tuple[str, ...]:
    for name in {name for name in names if names.count(name) > 1}:
        report.slip(f"“{name}” is listed twice. Remove one.")
    if not (chapters := tuple(name for name in dict.fromkeys(names) if name != "quiz")) and not report.faults:
        report.error("it is empty. List a chapter, or remove the line to show them all.")
    return chapters or Course.chapters


def _sets(entries: Mapping[str, Any], bank: Bank, report: Report) -> dict[str, QuestionSet]:
    sets = {}
    for key, entry in entries.items():
        here, is_table = report.at(key), isinstance(entry, dict)
        values, is_valid = load(SetSchema(), entry if is_table else {"questions": entry}, here)
        name, ids = link_name(key), [it.lower() for it in values.get("questions", ())]
        if not (name.isascii() and 0 < len(name) <= 60) or name in sets:
            here.error("give the set a name of its own, in at most 60 plain letters, digits and hyphens.")
        here = here.at("questions") if is_table else here
        if is_valid and not ids:
            here.error("it is empty. List the ids of its questions.")
        for it in dict.fromkeys(ids):
            if ids.count(it) > 1:
                here.slip(f"“{it}” is listed twice. Remove one.")
            if it not in bank.questions and not any(f"(“{it}”)" in fault.message for fault in report.faults):
                here.error(unknown("a question’s id", it, bank.questions))
        sets[name] = QuestionSet(
            values.get("title", key), tuple(it for it in dict.fromkeys(ids) if it in bank.questions)
        )
    return sets


def _asked(bank: Bank) -> set[str]:
    return {question.id for section in bank.sections("quiz") for question in section.questions}


def _with_built_in_scenes(course: Course) -> Course:
    """Those of the chapters that it shows, in its order."""
    asked = _asked(course.bank)
    shown = [scene for scene in scenes.built_in() if not scene.ask or scene.ask in asked]
    return replace(course, scenes=tuple(scene for name in course.menu for scene in shown if scene.page == name))


def _with_own_scenes(course: Course, path: Path, faults: list[Fault]) -> Course:
    from .pages import build  # it brings Bokeh

    html_of = cache(lambda page: build(course, page, None).before)
    with current.trying(course):
        found = scenes.read_scenes(path, faults, course.bank.questions, html_of)
    # A scene can ask a question of a hidden chapter, and the quiz's page must then have it.
    hidden = {scene.ask for scene in found if scene.ask} - _asked(course.bank)
    return replace(course, scenes=found, bank=replace(course.bank, own=course.bank.own | hidden))


def read_course(folder: Path | None, quiz_files: Sequence[Path], faults: list[Fault]) -> Course:
    """As much as can be read. `faults` gains all that is wrong."""
    files = list_files(folder, faults) if folder else Files(None, None, [], [], [])
    values = _settings(files.settings, report := Report(str(files.settings), faults))
    book = values.get("notation")
    course = Course(
        title=values.get("title", Course.title),
        chapters=_chapters(values.get("chapters", Course.chapters), report.at("chapters")),
        tables=read_tables(files.tables, values.get("data", {}), report.at("data")),
        textbook=book and replace(book, name=values.get("textbook", book.name)),
    )
    with current.trying(course):  # so that links can name its tables
        bank = read_bank([*files.questions, *quiz_files], faults)
        texts = read_texts(files.texts, faults)
    bank = replace(bank, sets=_sets(values.get("sets", {}), bank, report.at("sets")), chapters=course.chapters)
    course = replace(course, bank=bank)
    course = _with_own_scenes(course, files.scenes, faults) if files.scenes else _with_built_in_scenes(course)
    # A table that could not be read has its own fault, and the links to it need none.
    lost = [f"={name} was left out" for path in files.tables if (name := link_name(path.stem)) not in course.tables]
    faults[:] = [fault for fault in faults if not any(words in fault.message for words in lost)]
    return replace(course, texts=texts)


def load_course(folder: Path | None, quiz_files: Sequence[Path] = (), faults: list[Fault] | None = None) -> Course:
    """Raises a user error that lists every fault, if any is an error. Otherwise it prints the slips."""
    faults = [] if faults is None else faults
    course = read_course(folder, quiz_files, faults)
    if has_errors(faults):
        raise UserError(listing(faults))
    if faults:
        print(listing(faults), file=sys.stderr, flush=True)
    return course
