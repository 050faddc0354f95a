"""Tasks: the student drags something on a figure until a goal is met. `moves.py` says what can be dragged."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from marshmallow import ValidationError, fields, post_load

from ...authoring.faults import Place, Report, has_errors
from ...authoring.schemas import Field, Real, Schema, Several, Text, Word
from ...chapters import CHAPTERS
from ...framework.errors import UserError
from ..formulas import Formula
from ..links import check_fields
from ..moves import MOVES, Move
from .question import FormulaText, Given, Mistake, MistakeSchema, Question, QuestionSchema, feedback_texts, verdict


class WrongAttemptSchema(MistakeSchema):
    formula = FormulaText(data_key="when", required=True)


class SolutionSchema(Schema):
    what = "this task’s solution"


class TaskSchema(QuestionSchema):
    what = "a task"

    move = Word("something that a task can move", MOVES, required=True)
    start = Text(required=True)
    solution = Field(required=True)
    goal = FormulaText(required=True)
    why = Text(required=True)
    mistakes = Several(fields.Nested(WrongAttemptSchema), data_key="mistake", load_default=())

    @post_load
    def _suit_the_move(self, values: dict[str, Any], **_: Any) -> dict[str, Any]:
        move = MOVES[values["move"]]
        address, _mark, query = values["start"].partition("#")[0].rpartition("?")
        if "=" not in query or address.rpartition("/")[2] in CHAPTERS.keys() - {move.page.path}:
            cure = f"it must be a link to /{move.page.path}, or the part after its ?, such as penalty=ridge&lam=0.8."
            raise ValidationError(cure, "start")
        try:
            schema = SolutionSchema.from_dict({name: Real(required=True) for name in move.fields})
            return values | {"start": query, "solution": schema().load(values["solution"])}
        except ValidationError as error:
            raise ValidationError({"solution": error.messages}) from None


def _in_words(values: Mapping[str, float]) -> str:
    return ", ".join(f"{name} = {value:.3g}" for name, value in values.items())


@dataclass(frozen=True)
class Task(Question):
    kind, schema, known_by = "task", TaskSchema, "goal"

    move: str  # a key of MOVES
    start: str  # the query of a link to the move's page
    solution: Given  # values of the fields that move
    goal: Formula
    why: str
    mistakes: tuple[Mistake, ...]

    @property
    def _move(self) -> Move:
        return MOVES[self.move]

    def settings(self, moved: Mapping[str, Any]) -> Any:
        """The task's start, with the fields that the student may move taken from `moved`."""
        if moved and (moved.keys() != set(self._move.fields) or None in moved.values()):
            raise UserError(f"This task moves {' and '.join(self._move.fields)}.")
        settings = self._move.page.settings
        return settings.from_browser({**settings.from_link(self.start)[0].to_browser(), **moved})

    def outcome(self, moved: Mapping[str, Any]) -> Given:
        """The values of the names that the task's formulas can use."""
        return self._move.outcome(self.settings(moved))

    @property
    def solution_link(self) -> str:
        settings = self.settings(self.solution).to_browser()
        query = urlencode({name: settings[name] for name in self._move.linked if settings[name] is not None})
        return f"/{self._move.page.path}?{query}#{self._move.stage}"

    def texts(self) -> Iterator[tuple[Place, str]]:
        yield from super().texts()
        yield from feedback_texts(self.why, self.mistakes)

    def check(self, report: Report) -> None:
        """A task must not start solved, and must be solvable with a finger."""
        super().check(report)
        count = len(report.faults)
        formulas: dict[Place, Formula] = {("goal",): self.goal}
        formulas |= {("mistake", index, "when"): mistake.formula for index, mistake in enumerate(self.mistakes)}
        for place, formula in formulas.items():
            with report.at(*place):
                formula.check_names(self._move.names)
        with report.at("start") as here:
            check_fields(self._move.page, self.start, here)
            self._move.check_start(self.settings({}))
        with report.at("solution"):
            self.settings(self.solution)
        if has_errors(report.faults[count:]):
            return
        with report.at("goal"):
            self._check_goal()
        outcomes = [self.outcome(attempt) for attempt in [{}, *self._move.everywhere(self.settings({}))]]
        for place, formula in formulas.items():
            try:
                for found in outcomes:
                    formula(found)
            except UserError as cause:
                report.at(*place).slip(f"{cause} Rule that case out first, as in beta2 != 0 and beta1 / beta2 > 2.")

    def _check_goal(self) -> None:
        if self.goal.holds(self.outcome({})):
            raise UserError("it is already met at the start.")
        if not self.goal(found := self.outcome(self.solution)):
            raise UserError(f"the solution does not meet the goal. It gives {_in_words(found)}.")
        for attempt in self._move.near(self.settings(self.solution)):
            if not self.goal(self.outcome(attempt)):
                where = _in_words(attempt)
                raise UserError(f"it leaves no room for a finger: it fails at {where}, just beside the solution.")

    def pose(self, last: dict[str, Any], afresh: bool, shown_on: str) -> dict[str, Any]:
        settings = self.settings({})
        described = {name: settings.describe()[name] for name in self._move.fields}
        posed = {"fields": described, "settings": settings.to_browser(), "solution": self.solution}
        return posed | self._move.pose(settings)

    def mark(self, given: dict[str, Any], typed: str, shown_on: str) -> dict[str, Any]:
        """`given` holds the fields that the student moved."""
        if self.goal.holds(found := self.outcome(given)):
            return verdict(True, [self.why], shown_on)
        made = [mistake.why for mistake in self.mistakes if mistake.formula.holds(found)]
        again = f"Try again, or [see a solution]({self.solution_link})."
        return verdict(
            False,
            [" ".join([*made[:1], again])],
            shown_on,
            made[0] if made else _in_words({name: found[name] for name in self._move.fields}),
        )

    def solve(self, given: dict[str, Any], shown_on: str) -> dict[str, Any]:
        return verdict(True, [self.why], shown_on)

    def judge(self, given: dict[str, Any], answers: list[Any]) -> list[bool]:
        """Each answer lists the values of the fields that move."""
        settings = self.settings({})  # made once, as that takes longer than solving

        def is_right(answer: Any) -> bool:
            try:
                for name, value in zip(self._move.fields, answer, strict=True):
                    settings.assign(name, "" if value is None else value)
            except (TypeError, ValueError):
                return False
            return self.goal.holds(self._move.outcome(settings))

        return list(map(is_right, answers))
