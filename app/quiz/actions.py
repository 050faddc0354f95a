"""What a question's card asks for, on the quiz's page or at the end of a chapter."""

from typing import Any

from ..framework.operations import action
from . import marking
from .bank import find


@action()
def pose(question: str, last: dict[str, Any], afresh: bool, shown_on: str) -> dict[str, Any]:
    return marking.pose(find(question), last, afresh, shown_on)


@action()
def mark(question: str, given: dict[str, Any], typed: str, shown_on: str) -> dict[str, Any]:
    return marking.mark(find(question), given, typed, shown_on)
