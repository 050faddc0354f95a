"""A bank of questions from files: the chapters' own, and then a lecturer's."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..authoring.faults import Fault, listing
from ..chapters import CHAPTERS
from .bank import Bank
from .kinds import Question
from .reading import read_questions


@cache
def _built_in() -> dict[str, Question]:
    """The tests try these out, which spares every start-up the time."""
    faults: list[Fault] = []
    files = [file for page in CHAPTERS.values() if (file := page.assets / "questions.toml").exists()]
    questions = {it.id: it for file in files for it, _ in read_questions(file, faults, checked=False)}
    if faults:
        raise ValueError(listing(faults))
    return questions


def read_bank(paths: Iterable[Path], faults: list[Fault]) -> Bank:
    """A question takes the place of an earlier one with its id."""
    questions, files = dict(_built_in()), dict[str, Path]()
    for path in {path.resolve(): path for path in paths}.values():
        for question, report in read_questions(path, faults):
            if question.id in files:
                report.at("id").slip(f"it replaces a question in {files[question.id]}. Give each its own id.")
            elif question.id in questions and not question.replaces:
                cure = "If that is meant, add replaces = true; if not, choose another id."
                report.at("id").slip(f"it replaces the built-in question with this id. {cure}")
            elif question.replaces and question.id not in questions:
                report.at("replaces").slip("no built-in question has this id. Mend the id, or remove this line.")
            questions[question.id], files[question.id] = question, path
    return Bank(questions, frozenset(files))
