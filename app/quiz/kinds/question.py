"""What every kind of question has. All its text is Markdown."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from marshmallow import post_load

from ...authoring.faults import Place, Report, unknown
from ...authoring.schemas import Schema, Switch, Text
from ...chapters import CHAPTERS
from ...framework.errors import UserError
from ..formulas import Formula
from ..text import check_text, to_html

Given = dict[str, float]  # the numbers drawn for one asking of a question, or the fields that a student moved
CHANGED = "This question has changed since the page was loaded. Reload the page; your progress is kept."


class Name(Text):
    def read(self, value: Any) -> str:
        if not re.fullmatch(r"[a-z0-9_-]{1,60}", name := super().read(value).lower()):
            raise UserError("it must be at most 60 letters, digits, hyphens and underscores.")
        return name


class Chapter(Text):
    def read(self, value: Any) -> str:
        if (name := super().read(value).lower().strip("/") or "main") not in CHAPTERS:
            raise unknown("a chapter", name, CHAPTERS)
        return name


class FormulaText(Text):
    def read(self, value: Any) -> Formula:
        return Formula(super().read(value))


class QuestionSchema(Schema):
    id = Name(required=True)
    chapter = Chapter(load_default=None, allow_none=False)
    ask = Text(required=True)
    replaces = Switch(load_default=False)


@dataclass(frozen=True)
class Mistake:
    """In a number question, the formula gives a tempting wrong answer. In a task, it is true of a wrong attempt."""

    formula: Formula
    why: str


class MistakeSchema(Schema):
    what = "this kind of mistake"

    why = Text(required=True)

    @post_load
    def _make(self, values: dict[str, Any], **_: Any) -> Mistake:
        return Mistake(**values)


@dataclass(frozen=True)
class Question:
    """Nothing is remembered between posing and marking, so any process can do either."""

    kind: ClassVar[str]
    schema: ClassVar[type[QuestionSchema]]
    known_by: ClassVar[str]  # the key that only this kind has

    id: str
    chapter: str | None  # the name of the page that ends with it
    ask: str
    replaces: bool  # it is meant to take the place of a built-in question

    def texts(self) -> Iterator[tuple[Place, str]]:
        """All its Markdown, by where that stands in the file."""
        yield ("ask",), self.ask

    def check(self, report: Report) -> None:
        """Try the question out before any student meets it."""
        for place, text in self.texts():
            check_text(text, [{}], report.at(*place))

    def pose(self, last: dict[str, Any], afresh: bool, shown_on: str) -> dict[str, Any]:
        """What its card needs from Python: with the `last` numbers again, unless fresh ones are wanted."""
        raise UserError(CHANGED)

    def mark(self, given: dict[str, Any], typed: str, shown_on: str) -> dict[str, Any]:
        """Whether an answer is right, and paragraphs of feedback."""
        raise UserError(CHANGED)

    def solve(self, given: dict[str, Any], shown_on: str) -> dict[str, Any]:
        """The feedback that tells a room the right answer."""
        raise UserError(CHANGED)

    def judge(self, given: dict[str, Any], answers: list[Any]) -> list[bool]:
        """Whether each of a room's answers is right, with no feedback. One that makes no sense is not."""
        raise UserError(CHANGED)


def feedback_texts(why: str, mistakes: Iterable[Mistake]) -> Iterator[tuple[Place, str]]:
    yield ("why",), why
    yield from ((("mistake", index, "why"), mistake.why) for index, mistake in enumerate(mistakes))


def verdict(right: bool, feedback: Iterable[str], shown_on: str, mistake: str | None = None) -> dict[str, Any]:
    """`mistake` names a wrong answer in the same words for every student who makes it."""
    return {"right": right, "mistake": mistake, "feedback": [str(to_html(text, shown_on)) for text in feedback]}
