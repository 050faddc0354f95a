"""The questions that this server asks: its own, and those of any lecturer's file."""

from functools import cache
from pathlib import Path

from ..chapters import CHAPTERS
from ..framework.errors import UserError
from .checking import check
from .questions import Question
from .reading import read_file


@cache
def _bank() -> dict[str, Question]:
    """The built-in questions are checked by the tests, which spares every start-up the time."""
    files = [page.assets / "questions.toml" for page in CHAPTERS.values()]
    return {question.id: question for file in files if file.exists() for question in read_file(file)}


def add_file(path: Path) -> None:
    """Add a file's questions, or none if it has a mistake. One with a built-in question's id takes its place."""
    _bank().update({question.id: question for question in read_file(path, check)})


def questions() -> list[Question]:
    """In the order of the chapters. Those with no chapter come last."""
    order = [*CHAPTERS, None]
    return sorted(_bank().values(), key=lambda question: order.index(question.chapter))


def find(question_id: str) -> Question:
    if question_id not in _bank():
        raise UserError("The quiz no longer has this question. Reload the page; your progress is kept.")
    return _bank()[question_id]
