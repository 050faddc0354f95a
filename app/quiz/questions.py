"""The three kinds of question. All their text is Markdown."""

import itertools
import random
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from .formulas import Formula

Given = dict[str, float]  # the numbers drawn for one asking of a question


@dataclass(frozen=True)
class Question:
    kind: ClassVar[str]

    id: str
    chapter: str | None  # the name of the page that ends with it
    ask: str


@dataclass(frozen=True)
class Option:
    text: str
    right: bool
    why: str


@dataclass(frozen=True)
class Choice(Question):
    kind = "choice"

    options: tuple[Option, ...]


@dataclass(frozen=True)
class Mistake:
    """In a number question, the formula gives a tempting wrong answer. In a task, it is true of a wrong attempt."""

    formula: Formula
    why: str


@dataclass(frozen=True)
class Number(Question):
    kind = "number"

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

    def draw_afresh(self, last: Mapping[str, object]) -> Given:
        return random.choice([given for given in self.draws if given != last] or self.draws)

    def accepts(self, typed: float, answer: float) -> bool:
        """Closer than `within`, so that 0.66 passes for ⅔ but 0.01 does not pass for 0."""
        rounding = 1e-9 * max(abs(answer), 1e-3)
        return abs(typed - answer) <= max(self.within - rounding, rounding)


@dataclass(frozen=True)
class Task(Question):
    kind = "task"

    move: str  # "dot" on Figure 11.2, or "lam" on Figure 11.3
    start: str  # the query of a link to the main page
    solution: Given  # values of the fields that move
    goal: Formula
    why: str
    mistakes: tuple[Mistake, ...]
