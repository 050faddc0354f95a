"""Which columns play which part, and the part that each plays by default."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from .columns import Column, Kind
from .table import Table

_LEFT_OUT = {
    Kind.ROW_NUMBER: "row numbers",
    Kind.ID: "ids",
    Kind.NAME: "names",
    Kind.DATE: "dates",
    Kind.EMPTY: "empty",
}


@dataclass(frozen=True)
class Choices:
    """A column is given by its name, or by its position from 1."""

    response: str
    inputs: tuple[str, ...] | None = None  # None for `default_inputs`
    weights: str | None = None
    exclude: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()  # columns of numbers that stand for categories
    gaps: Literal["drop", "fill"] | None = None  # in numeric inputs; None drops their rows if few are lost
    baseline: Literal["first"] | None = None  # None gives an input to each of three or more levels
    groups: str | None = None  # the column whose rows stay together; None for `default_groups`, "none" for none


def default_response(table: Table) -> str:
    """A column whose name says so, or else the last column of numbers."""
    numeric = [column.name for column in table.columns if column.kind == Kind.NUMBER] or table.names
    return next((name for name in numeric if name.casefold() in ("y", "target", "response", "outcome")), numeric[-1])


def reason_to_leave_out(column: Column) -> str | None:
    """Why a column is not an input unless the user asks for it."""
    return _LEFT_OUT.get(column.kind)


def default_inputs(table: Table, *taken: str | None) -> tuple[str, ...]:
    """The inputs, when the columns `taken` are the response, the weights and the groups."""
    used = table.find(filter(None, taken))
    others = [column for column in table.columns if column not in used]
    usable = [column for column in others if not reason_to_leave_out(column)]
    # When 1, 2, 3, … is all there is, it is a dose or a time.
    return tuple(column.name for column in usable or [column for column in others if column.kind == Kind.ROW_NUMBER])


def default_groups(table: Table, *taken: str | None) -> str | None:
    """Of the id columns not `taken`, the one in which most ids repeat, or a coarser one that holds its groups whole."""
    used = table.find(filter(None, taken))
    ids = {column.name: column.groups() for column in table.columns if column.kind == Kind.ID and column not in used}
    best = None
    for name in sorted(ids, key=lambda name: -np.count_nonzero(np.bincount(ids[name]) > 1)):
        if best is None or len(np.unique(ids[best] * len(ids[name]) + ids[name])) == ids[best].max() + 1:
            best = name
    return best
