"""From a table and the user's choices to the matrix that is fitted."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from shrinkage_core.arrays import Array

from .columns import Column, Kind
from .limits import MAX_CELLS, MAX_INPUTS, DataError, listed, quoted, rows_named
from .names import unique_names
from .table import Table

FEWEST_ROWS = 2
_RESPONSE_NAMES = ("y", "target", "response", "outcome")
_LEFT_OUT = {Kind.ROW_NUMBER: "row numbers", Kind.NAME: "names", Kind.DATE: "dates", Kind.EMPTY: "empty"}


@dataclass(frozen=True)
class Choices:
    """Which columns play which part. A column is given by its name, or by its position from 1."""

    response: str
    inputs: tuple[str, ...] | None = None  # None for `default_inputs`
    weights: str | None = None
    exclude: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()  # columns of numbers that stand for categories


@dataclass(frozen=True, eq=False)
class Design:
    """The numbers to fit: complete rows only, with categories as indicators."""

    X: Array
    y: Array
    weights: Array | None
    names: tuple[str, ...]
    response: str
    weights_name: str | None
    row_numbers: NDArray[np.intp]  # in the user's file
    rows_dropped: int
    notes: tuple[str, ...]  # everything to tell the user, the table's notes included


def default_response(table: Table) -> str:
    """A column whose name says so, or else the last column of numbers."""
    numeric = [column.name for column in table.columns if column.kind == Kind.NUMBER] or table.names
    return next((name for name in numeric if name.casefold() in _RESPONSE_NAMES), numeric[-1])


def reason_to_leave_out(column: Column) -> str | None:
    """Why a column is not an input unless the user asks for it."""
    if column.kind in _LEFT_OUT:
        return _LEFT_OUT[column.kind]
    return "mostly empty" if 2 * np.count_nonzero(column.missing) > len(column.numbers) else None


def default_inputs(table: Table, response: str, weights: str | None = None) -> tuple[str, ...]:
    taken = table.find([response] if weights is None else [response, weights])
    others = [column for column in table.columns if column not in taken]
    usable = [column for column in others if not reason_to_leave_out(column)]
    # When 1, 2, 3, … is all there is, it is a dose or a time.
    return tuple(column.name for column in usable or [column for column in others if column.kind == Kind.ROW_NUMBER])


def build_design(table: Table, choices: Choices) -> Design:
    notes = list(table.notes)
    [response] = table.find([choices.response], "response")
    weights = None if choices.weights is None else table.find([choices.weights], "weights")[0]
    if weights is response:
        raise DataError(f"Column {quoted(response.name)} cannot be both the response and the weights.", "weights")
    inputs = _chosen_inputs(table, choices, [response] if weights is None else [response, weights], notes)
    categorical = {column for column in table.columns if column.kind in (Kind.CATEGORY, Kind.NAME)}
    categorical |= set(table.find(choices.categorical, "categorical"))

    used = [response, *inputs] if weights is None else [response, *inputs, weights]
    numbers = {column: column.as_numbers() for column in used if column not in categorical}
    if weights in categorical:
        raise DataError(f"The weights must be numbers, but column {quoted(weights.name)} holds text.", "weights")
    rows = _complete_rows(table, used, weights, notes)
    y = _response_levels(response, rows, notes) if response in categorical else numbers[response][rows]
    if y.min() == y.max():
        raise DataError(f"The response {quoted(response.name)} is the same in every row used.", "response")
    if units := [f"{column.name} ({column.unit})" for column in numbers if column.unit]:
        notes.append(f"Units were taken off the numbers in {listed(units)}.")
    if dates := [column.name for column in numbers if column.kind == Kind.DATE and column.codes is not None]:
        notes.append(f"Dates in {listed(dates)} count days from 1 January 1970.")

    X, names = _encode(inputs, numbers, rows, notes)
    reserved = [column.name for column in (response, weights) if column]
    return Design(
        X=X,
        y=y,
        weights=numbers[weights][rows] if weights else None,
        names=tuple(unique_names(reserved + names)[len(reserved) :]),
        response=response.name,
        weights_name=weights.name if weights else None,
        row_numbers=table.row_numbers[rows],
        rows_dropped=len(table.row_numbers) - len(rows),
        notes=tuple(notes),
    )


def _chosen_inputs(table: Table, choices: Choices, taken: list[Column], notes: list[str]) -> list[Column]:
    names = default_inputs(table, choices.response, choices.weights) if choices.inputs is None else choices.inputs
    chosen, excluded = set(table.find(names, "inputs")), set(table.find(choices.exclude, "exclude"))
    if choices.inputs is None:
        chosen |= set(table.find(choices.categorical, "categorical")) - set(taken)
    for column in taken:
        if column in chosen - excluded:
            raise DataError(f"Column {quoted(column.name)} is the response or the weights, so not an input.", "inputs")
    left_out: dict[str, list[str]] = {}
    for column in table.columns:
        if column not in chosen and column not in excluded and column not in taken:
            left_out.setdefault(reason_to_leave_out(column) or "", []).append(column.name)
    told = [f"Left out as {reason}: {listed(names)}." for reason, names in left_out.items() if reason]
    notes += told
    if not (inputs := [column for column in table.columns if column in chosen and column not in excluded]):
        raise DataError(" ".join(["There are no inputs: choose at least one column.", *told]), "inputs")
    return inputs


def _complete_rows(table: Table, used: list[Column], weights: Column | None, notes: list[str]) -> NDArray[np.intp]:
    is_dropped, gaps = np.zeros(len(table.row_numbers), bool), {}
    for column in used:
        missing = column.missing
        if count := np.count_nonzero(missing):
            is_dropped |= missing
            gaps[column.name] = count
    reasons = []
    if gaps:
        worst = sorted(gaps, key=gaps.__getitem__, reverse=True)
        reasons.append((is_dropped.copy(), f"a missing value in {listed(worst)}"))
    if weights:
        if (negative := np.flatnonzero(weights.numbers < 0)).size:
            where = f"Row {table.row_numbers[negative[0]]}, column {quoted(weights.name)}"
            raise DataError(f"{where}: the weight {weights.text(int(negative[0]))} is negative.", "weights")
        if (is_zero := (weights.numbers == 0) & ~is_dropped).any():
            reasons.append((is_zero, "a weight of zero"))
            is_dropped |= is_zero
    told = [
        f"Dropped {which.sum():,} of {len(which):,} rows for {why} ({rows_named(table.row_numbers[which])})."
        for which, why in reasons
    ]
    notes += told
    if len(rows := np.flatnonzero(~is_dropped)) < FEWEST_ROWS:
        raise DataError(" ".join([f"A fit needs at least {FEWEST_ROWS} complete rows.", *told]), "inputs")
    return rows


def _response_levels(response: Column, rows: NDArray[np.intp], notes: list[str]) -> Array:
    which, levels, _ = response.as_levels(rows)
    if len(levels) > 2:
        message = (
            f"The response must be numbers or two categories, but {quoted(response.name)} holds {listed(levels, 4)}."
        )
        raise DataError(message, "response")
    notes.append(f"The response is 1 for {quoted(levels[-1])} and 0 for {quoted(levels[0])}.")
    return which.astype(float)


def _encode(
    inputs: list[Column], numbers: dict[Column, Array], rows: NDArray[np.intp], notes: list[str]
) -> tuple[Array, list[str]]:
    """The matrix and its columns' names. A category's first level is the baseline, and has no indicator."""
    names: list[str] = []
    coded, baselines, constant = {}, [], []
    for column in inputs:
        if column in numbers:
            names.append(column.name)
            continue
        which, levels, merged = column.as_levels(rows)
        coded[column] = which, len(levels)
        names += [f"{column.name}={level[:60]}" for level in levels[1:]]
        if len(levels) > 1:
            baselines.append(f"{column.name}={levels[0]}")
        else:
            constant.append(column.name)
        if merged:
            notes.append(
                f"In {quoted(column.name)}, {listed(merged)} joined the category that is spelled almost alike."
            )
        if len(names) > MAX_INPUTS:
            break
    if len(names) > MAX_INPUTS or len(names) * len(rows) > MAX_CELLS:
        widest = max(coded, key=lambda column: coded[column][1], default=None)
        cause = f" Column {quoted(widest.name)} has {coded[widest][1]:,} categories." if widest else ""
        raise DataError(
            f"There are {len(names):,} inputs{' or more' if coded else ''} on {len(rows):,} rows; the limits are "
            f"{MAX_INPUTS:,} inputs and {MAX_CELLS:,} cells.{cause}",
            "inputs",
        )
    if baselines:
        notes.append(f"Categories became 0/1 indicators, measured against {listed(baselines)}.")
    if constant:
        notes.append(f"Left out as having one category only: {listed(constant)}.")
    if not names:
        raise DataError(f"There are no inputs: {listed(constant)} has one category only.", "inputs")

    X, at = np.empty((len(rows), len(names)), order="F"), 0
    for column in inputs:
        if column in numbers:
            X[:, at] = numbers[column] if len(rows) == len(column.numbers) else numbers[column][rows]
            at += 1
        else:
            which, count = coded[column]
            X[:, at : at + count - 1] = (np.arange(1, count)[:, None] == which).T
            at += count - 1
    return X, names
