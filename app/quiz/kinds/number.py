"""Questions whose numbers are drawn afresh, and whose answer is typed."""

import itertools
import keyword
import math
import random
import re
import statistics
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from marshmallow import ValidationError, fields, validate

from ...authoring.faults import Place, Report, has_errors
from ...authoring.schemas import Field, Real, Schema, Several, Text, is_number
from ...framework.errors import UserError
from ...framework.typed_numbers import readings
from ..formulas import FUNCTIONS, Formula
from ..text import check_text, filled, to_html
from .question import (
    CHANGED,
    FormulaText,
    Given,
    Mistake,
    MistakeSchema,
    Question,
    QuestionSchema,
    feedback_texts,
    verdict,
)

MOST_DRAWS = 10_000  # every one is tried when the file is read
ROUNDING = 1e-9
ANSWER_IS = "The answer is {{answer}}. "
NOT_A_NUMBER = "That is not a number. Type one such as 0.75, 0,75 or 3/4."


def meanings(typed: str) -> list[float]:
    """1,024 may be either of two numbers, and then either will do. But nobody writes 1 as 1,000."""
    values = [value for value in readings(typed) if math.isfinite(value)]
    return values[:1] + [value for value in values[1:] if not value.is_integer()]


class RangeSchema(Schema):
    what = "a range"

    low = Real(data_key="from", required=True)
    high = Real(data_key="to", required=True)
    step = Real(required=True)


def _values_to_draw(name: str, given: object) -> tuple[float, ...]:
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or keyword.iskeyword(name) or name in ("answer", *FUNCTIONS):
        raise ValidationError("that name is reserved, or is not plain letters and digits. For λ, use lam.")
    if isinstance(given, list) and given and all(map(is_number, given)):
        return tuple(map(float, given))
    if not isinstance(given, dict):
        raise ValidationError("give a list of numbers, or { from = 1, to = 2, step = 0.1 }.")
    span = RangeSchema().load(given)
    low, high, step = (Decimal(repr(span[key])) for key in ("low", "high", "step"))  # so 0.1 + 0.2 is 0.3
    if step <= 0 or high < low:
        raise ValidationError("step must be above 0, and to cannot be less than from.")
    return tuple(float(low + step * index) for index in range(min(int((high - low) / step), MOST_DRAWS) + 1))


class Draw(Field):
    def read(self, value: Any) -> dict[str, tuple[float, ...]]:
        if not isinstance(value, dict):
            raise UserError("it must be a table of names and their values, such as { b = [1, 2, 3] }.")
        draw, faults = {}, {}
        for name, given in value.items():
            try:
                draw[name] = _values_to_draw(name, given)
            except ValidationError as error:
                faults[name] = error.messages
        if faults:
            raise ValidationError(faults)
        if math.prod(map(len, draw.values())) > MOST_DRAWS:
            raise UserError(f"it has more than {MOST_DRAWS:,} combinations. Use fewer values or longer steps.")
        return draw


class WrongAnswerSchema(MistakeSchema):
    formula = FormulaText(data_key="answer", required=True)


class NumberSchema(QuestionSchema):
    what = "a number question"

    draw = Draw(load_default=dict)
    require = FormulaText(load_default=lambda: Formula("1"))
    answer = FormulaText(required=True)
    within = Real(load_default=0.01, validate=validate.Range(min=0, error="it cannot be negative."))
    why = Text(required=True)
    mistakes = Several(fields.Nested(WrongAnswerSchema), data_key="mistake", load_default=())


@dataclass(frozen=True)
class Number(Question):
    kind, schema, known_by = "number", NumberSchema, "answer"

    draw: Mapping[str, tuple[float, ...]]
    require: Formula
    answer: Formula
    within: float
    why: str
    mistakes: tuple[Mistake, ...]

    @cached_property
    def draws(self) -> list[Given]:
        combinations = (dict(zip(self.draw, values, strict=True)) for values in itertools.product(*self.draw.values()))
        return list(filter(self.require, combinations))

    def accepts(self, typed: float, answer: float) -> bool:
        """Closer than `within`, so that 0.66 passes for ⅔ but 0.01 does not pass for 0."""
        rounding = ROUNDING * max(abs(answer), 1e-3)
        return abs(typed - answer) <= max(self.within - rounding, rounding)

    def shown_numbers(self, given: Given) -> Given:
        """The drawn numbers, and the answer to the places that `within` asks for, or to two digits if it is small."""
        answer = self.answer(given)
        places = max(math.ceil(-math.log10(self.within)), 0) if self.within else 10
        if abs(answer) > ROUNDING:
            places = max(places, 1 - math.floor(math.log10(abs(answer))))
        return {**given, "answer": round(answer, places) + 0.0}

    def texts(self) -> Iterator[tuple[Place, str]]:
        yield from super().texts()
        yield from feedback_texts(self.why, self.mistakes)

    def check(self, report: Report) -> None:
        # A link fails where some number is least or greatest, if at all.
        samples = [{name: values[0] for name, values in self.draw.items()} | {"answer": 1.0}]
        if self._check_formulas(report):
            shown = [self.shown_numbers(given) for given in self.draws]
            samples = [pick(shown, key=lambda it: it[name]) for name in shown[0] for pick in (min, max)]
            sizes = [abs(numbers["answer"]) for numbers in shown if numbers["answer"]]
            if sizes and (usual := statistics.median_low(sizes)) < self.within:
                cure = f"within = {10 ** (math.floor(math.log10(usual)) - 1):.12f}".rstrip("0").rstrip(".")
                report.at("answer").slip(f"0 would pass for an answer of {usual:g}. Set {cure}.")
        for place, text in self.texts():
            hidden = "answer" if place == ("ask",) else None
            check_text(text, [{k: v for k, v in it.items() if k != hidden} for it in samples], report.at(*place))

    def _check_formulas(self, report: Report) -> bool:
        """Whether every one has a value at every draw."""
        count, draws = len(report.faults), []
        with report.at("require"):
            self.require.check_names(self.draw)
            if not (draws := self.draws):
                raise UserError("no draw meets it.")
        formulas: dict[Place, Formula] = {("answer",): self.answer}
        formulas |= {("mistake", index, "answer"): mistake.formula for index, mistake in enumerate(self.mistakes)}
        for place, formula in formulas.items():
            with report.at(*place):
                formula.check_names(self.draw)
                for given in draws:
                    formula(given)
        return not has_errors(report.faults[count:])

    def pose(self, last: dict[str, Any], afresh: bool, shown_on: str) -> dict[str, Any]:
        given = last
        if afresh or last not in self.draws:
            given = random.choice([it for it in self.draws if it != last] or self.draws)
        return {"given": given, "ask": str(to_html(filled(self.ask, given), shown_on))}

    def mark(self, given: dict[str, Any], typed: str, shown_on: str) -> dict[str, Any]:
        if given not in self.draws:
            raise UserError(CHANGED)
        if not (values := meanings(typed)):
            raise UserError(NOT_A_NUMBER)

        def matches(answer: float) -> bool:
            return any(self.accepts(value, answer) for value in values)

        right = matches(self.answer(given))
        made = [] if right else [mistake for mistake in self.mistakes if matches(mistake.formula(given))][:1]
        feedback = [self.why] if right else [*(it.why for it in made), ANSWER_IS + self.why]
        shown = [filled(text, self.shown_numbers(given)) for text in feedback]
        return verdict(right, shown, shown_on, made[0].why if made else f"{values[0]:.10g}")

    def solve(self, given: dict[str, Any], shown_on: str) -> dict[str, Any]:
        if given not in self.draws:
            raise UserError(CHANGED)
        return verdict(True, [filled(ANSWER_IS + self.why, self.shown_numbers(given))], shown_on)

    def judge(self, given: dict[str, Any], answers: list[Any]) -> list[bool]:
        if given not in self.draws:
            raise UserError(CHANGED)
        answer = self.answer(given)
        return [is_number(value) and self.accepts(value, answer) for value in answers]
