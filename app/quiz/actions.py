"""What a question's card asks for, on the quiz's page or at the end of a chapter."""

from typing import Any

from ..framework.errors import UserError
from ..framework.operations import action
from .bank import bank

MOST_ANSWERS = 400


@action()
def pose(question: str, last: dict[str, Any], afresh: bool, shown_on: str) -> dict[str, Any]:
    return bank().find(question).pose(last, afresh, shown_on)


@action()
def mark(question: str, given: dict[str, Any], typed: str, shown_on: str) -> dict[str, Any]:
    return bank().find(question).mark(given, typed, shown_on)


@action()
def solve(question: str, given: dict[str, Any], shown_on: str) -> dict[str, Any]:
    return bank().find(question).solve(given, shown_on)


@action()
def judge(question: str, given: dict[str, Any], answers: list[Any]) -> list[bool]:
    """Which of a live room's answers are right."""
    if len(answers) > MOST_ANSWERS:
        raise UserError(f"At most {MOST_ANSWERS} answers are judged at a time.")
    return bank().find(question).judge(given, answers)
