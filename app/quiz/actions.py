"""What a question's card asks for, on the quiz's page or at the end of a chapter."""

from typing import Any

from ..framework.operations import action
from .bank import bank


@action()
def pose(question: str, last: dict[str, Any], afresh: bool, shown_on: str) -> dict[str, Any]:
    return bank().find(question).pose(last, afresh, shown_on)


@action()
def mark(question: str, given: dict[str, Any], typed: str, shown_on: str) -> dict[str, Any]:
    return bank().find(question).mark(given, typed, shown_on)


@action()
def solve(question: str, given: dict[str, Any], shown_on: str) -> dict[str, Any]:
    return bank().find(question).solve(given, shown_on)
