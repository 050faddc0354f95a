"""Multiple choice. The page holds every option's feedback, so the browser marks it with no connection."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from marshmallow import fields, post_load

from ...authoring.faults import Place, Report
from ...authoring.markdown import MATH
from ...authoring.schemas import Schema, Several, Switch, Text
from ...framework.errors import UserError
from ..links import links
from .question import CHANGED, Question, QuestionSchema, verdict


def _key(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]


@dataclass(frozen=True)
class Option:
    text: str
    right: bool
    why: str
    was: str | None = None  # its text before it was reworded

    @property
    def key(self) -> str:
        """How stored progress names the option, so that reordering the options changes nothing."""
        return _key(self.text)

    @property
    def earlier_key(self) -> str | None:
        return self.was and _key(self.was)


class OptionSchema(Schema):
    what = "an option"

    text = Text(required=True)
    right = Switch(load_default=False)
    why = Text(required=True)
    was = Text()

    @post_load
    def _make(self, values: dict[str, Any], **_: Any) -> Option:
        return Option(**values)


class ChoiceSchema(QuestionSchema):
    what = "a multiple-choice question"

    options = Several(fields.Nested(OptionSchema), data_key="option", required=True)


@dataclass(frozen=True)
class Choice(Question):
    kind, schema, known_by = "choice", ChoiceSchema, "option"

    options: tuple[Option, ...]

    def texts(self) -> Iterator[tuple[Place, str]]:
        yield from super().texts()
        for index, option in enumerate(self.options):
            yield from [(("option", index, "text"), option.text), (("option", index, "why"), option.why)]

    def check(self, report: Report) -> None:
        if len(self.options) < 2:
            report.error("it needs at least two options.")
        if (count := sum(option.right for option in self.options)) != 1:
            report.error(f"exactly one option must have right = true, but {count or 'none'} of them do.")
        super().check(report)
        for index, option in enumerate(self.options):
            here = report.at("option", index, "text")
            if option.text in (earlier.text for earlier in self.options[:index]):
                here.error("an earlier option has the same text.")
            with here:
                if links(MATH.sub("", option.text)):
                    here.error("an option is a button, and cannot hold a link. Put the link in its why.")

    def mark(self, given: dict[str, Any], typed: str, shown_on: str) -> dict[str, Any]:
        """`typed` is the key of the option chosen."""
        for option in self.options:
            if typed in (option.key, option.earlier_key):
                return verdict(option.right, [option.why], shown_on)
        raise UserError(CHANGED)
