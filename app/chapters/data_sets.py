"""The teaching data sets and the course's own tables, as the chapters' menus offer them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
import param

from shrinkage_core.datasets import TEACHING_SETS, Dataset

from ..framework import current

if TYPE_CHECKING:
    from ..tables import Choices, Table

DATA_SETS = {
    "Tibshirani’s example": "tibshirani",
    "Six inputs": "six",
    "Near twins": "twins",
    "Greedy trap": "trap",
    "Diabetes": "diabetes",
    "1,000 inputs": "wide",
}
# Those with few enough inputs to name each one in a figure.
TITLES = {"Greedy trap": "trap", "Six inputs": "six", "Tibshirani’s example": "tibshirani", "Diabetes": "diabetes"}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
OWN = "own"  # the visitor's own table, which comes last in a menu
FEWEST_ROWS, MOST_CELLS, MOST_NAMED = 20, 200_000, 10  # those of the teaching sets, for which the figures are made


@dataclass(frozen=True, eq=False)
class CourseTable:
    """A lecturer's table: as `rows` to fit, and as it was read, with the parts that its columns play."""

    rows: Dataset
    table: "Table"
    choices: "Choices"
    is_plain: bool  # it has neither weights nor groups, which only /data can honour
    notes: tuple[str, ...]

    @property
    def suits_a_lesson(self) -> bool:
        rows, inputs = self.rows.X.shape
        return self.is_plain and rows >= FEWEST_ROWS and inputs >= 2 and rows * inputs <= MOST_CELLS

    @cached_property
    def is_small(self) -> bool:
        """Each input can be named, and least squares has one answer."""
        X = self.rows.X
        if not self.suits_a_lesson or X.shape[1] > MOST_NAMED or not X.std(axis=0).all():
            return False
        return bool(np.linalg.matrix_rank((X - X.mean(axis=0)) / X.std(axis=0), rtol=1e-6) == X.shape[1])


def course_tables() -> Mapping[str, CourseTable]:
    return current.course().tables if current.course() else {}


class DataField(param.Selector):
    """A Data menu: its `objects`, and then those tables of the course in use that it `takes`."""

    __slots__ = ["takes"]

    def __init__(self, takes: Callable[[CourseTable], bool] = lambda table: table.suits_a_lesson, **options: Any):
        self.takes = takes
        options.setdefault("label", "Data")
        super().__init__(**options)

    def get_range(self) -> dict[str, Any]:
        menu = dict(super().get_range())
        for name, table in course_tables().items():
            if self.takes(table):
                menu[f"{table.rows.title} ({name})" if table.rows.title in menu else table.rows.title] = name
        return dict(sorted(menu.items(), key=lambda entry: entry[1] == OWN))

    def _validate(self, value: Any) -> None:
        if value not in self.get_range().values():
            raise ValueError(f"{self.name} cannot be {value!r}")


def data_field(default: str, doc: str) -> DataField:
    """A menu of the small sets."""
    return DataField(lambda table: table.is_small, default=default, objects=dict(TITLES), doc=doc)


def dataset(data: str, sample: int = 0) -> Dataset:
    """A course's table can be edited while it is served: so key a cache by what this returns, not by `data`."""
    return table.rows if (table := course_tables().get(data)) else _teaching_set(data, sample)


def subscripted(data: Dataset) -> Dataset:
    """Simulated inputs are written x₁, x₂, …, as in the prose. Measured ones keep their own names."""
    return data if data.truth is None else replace(data, names=tuple(name.translate(SUBSCRIPTS) for name in data.names))


def small_set(key: str) -> Dataset:
    return table.rows if (table := course_tables().get(key)) else _small_teaching_set(key)


@cache
def _small_teaching_set(key: str) -> Dataset:
    return subscripted(TEACHING_SETS[key]())


@lru_cache(8)
def _teaching_set(data: str, sample: int) -> Dataset:
    draw = TEACHING_SETS[data]
    return draw(sample) if sample and data != "diabetes" else draw()  # type: ignore[call-arg]
