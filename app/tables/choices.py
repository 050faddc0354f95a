"""Which columns play which part, and the part that each plays by default."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from .columns import WHO, Column, Kind
from .limits import DataError, listed, quoted
from .table import Table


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


class Parts(NamedTuple):
    response: Column
    weights: Column | None
    groups: Column | None
    inputs: list[Column]
    categories: set[Column]


def default_response(table: Table) -> str:
    """A column whose name says so, or else the last column of numbers."""
    numeric = [column.name for column in table.columns if column.kind == Kind.NUMBER] or table.names
    return next((name for name in numeric if name.casefold() in ("y", "target", "response", "outcome")), numeric[-1])


def reason_to_leave_out(column: Column) -> str | None:
    """Why a column is not an input unless the user asks for it."""
    return None if column.kind in (Kind.NUMBER, Kind.CATEGORY) else column.kind + "s" * (column.kind != Kind.EMPTY)


def default_inputs(table: Table, *taken: str | None) -> tuple[str, ...]:
    """The inputs, when the columns `taken` are the response, the weights and the groups."""
    used = table.find(filter(None, taken))
    others = [column for column in table.columns if column not in used]
    usable = [column for column in others if not reason_to_leave_out(column)]
    # When 1, 2, 3, … is all there is, it is a dose or a time.
    return tuple(column.name for column in usable or [column for column in others if column.kind == Kind.ROW_NUMBER])


def default_groups(table: Table, *taken: str | None) -> str | None:
    """Of the id columns not `taken`, one that names people, or else the one in which most ids repeat."""
    used, rows = table.find(filter(None, taken)), np.arange(len(table.row_numbers))
    ids = [column for column in table.columns if column.kind == Kind.ID and column not in used]
    ids.sort(key=lambda each: (not re.search(WHO, each.name, re.I), -int(sum(np.bincount(each.groups(rows)) > 1))))
    return ids[0].name if ids else None


def parts_of(table: Table, choices: Choices, notes: list[str]) -> Parts:
    for setting, allowed in {"gaps": ("drop", "fill"), "baseline": ("first",)}.items():
        if getattr(choices, setting) not in (None, *allowed):
            raise DataError(f"The choice of {setting} must be {' or '.join(allowed)}.", setting)
    [response] = table.find([choices.response], "response")
    weights = table.find([choices.weights], "weights")[0] if choices.weights else None
    excluded, categories = (
        set(table.find(choices.exclude, "exclude")),
        set(table.find(choices.categorical, "categorical")),
    )
    chosen = categories - {response, weights} if choices.inputs is None else set(table.find(choices.inputs, "inputs"))
    chosen -= excluded
    by = choices.groups or default_groups(table, response.name, choices.weights, *(column.name for column in chosen))
    if by and by.casefold() == "none" and "none" not in map(str.casefold, table.names):
        by = None
    groups = table.find([by], "groups")[0] if by else None
    if choices.inputs is None:
        chosen |= set(table.find(default_inputs(table, response.name, choices.weights, by))) - excluded
    categories |= {column for column in table.columns if column.is_text}
    if weights in categories:
        raise DataError(f"The weights must be numbers, but column {quoted(weights.name)} holds text.", "weights")
    if response in (weights, groups, *chosen):
        setting = "weights" if response is weights else "groups" if response is groups else "inputs"
        raise DataError(f"Column {quoted(response.name)} cannot be both the response and the {setting}.", setting)
    if weights in chosen:
        raise DataError(f"Column {quoted(weights.name)} is the weights, so not an input.", "inputs")
    left_out, placed = defaultdict(list), {response, weights, groups, *chosen, *excluded}
    for column in table.columns:
        left_out[column not in placed and reason_to_leave_out(column)].append(column.name)
    notes += (told := [f"Left out as {reason}: {listed(names)}." for reason, names in left_out.items() if reason])
    if not chosen:
        raise DataError(" ".join(["There are no inputs: choose at least one column.", *told]), "inputs")
    return Parts(response, weights, groups, [column for column in table.columns if column in chosen], categories)
