"""From a table and the user's choices to the matrix that is fitted."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from shrinkage_core.arrays import Array

from .choices import Choices, Parts, parts_of
from .columns import GAP, Column, Indices
from .formats import DETECTED, Reading
from .limits import MAX_CELLS, MAX_INPUTS, DataError, listed, quoted, rows_named, unique_names
from .table import Table

MOST_DROPPED = 0.05  # the share of rows that gaps in the inputs may cost, before they are filled instead


@dataclass(frozen=True, eq=False)
class Design:
    """The numbers to fit: no gaps, and categories as indicators."""

    X: Array
    y: Array
    weights: Array | None
    names: tuple[str, ...]
    response: str
    weights_name: str | None
    row_numbers: Indices  # in the user's file
    rows_dropped: int
    notes: tuple[str, ...]  # everything to tell the user, the table's notes included
    groups: Indices | None = None  # each row's group, from 0; a group's rows must never be split
    groups_name: str | None = None
    reading: Reading = DETECTED  # the table's, so that downloads can take the same form


def build_design(table: Table, choices: Choices) -> Design:
    notes = list(table.notes)
    parts = parts_of(table, choices, notes)
    response, weights, groups, inputs, categories = parts
    numbers = {each: each.as_numbers() for each in (response, *inputs, weights) if each and each not in categories}
    y = numbers[response] if response in numbers else _two_levels(table, response, notes)
    rows = _rows_used(table, parts, y, choices.gaps, notes)
    if np.ptp(y[rows]) == 0:
        raise DataError(f"The response {quoted(response.name)} is the same in every row used.", "response")
    codes = None
    if groups:
        if not (codes := groups.groups(rows)).any():
            raise DataError(f"Every row has the same {quoted(groups.name)}, so no group can be held out.", "groups")
        notes.append(f"Rows with the same {quoted(groups.name)} are held out together ({codes.max() + 1:,} groups).")
    if units := [f"{column.name} ({column.unit})" for column in numbers if column.unit]:
        notes.append(f"These columns are numbers in a unit: {listed(units)}.")
    X, names = _encode(parts, numbers, rows, bool(choices.baseline), notes)
    reserved = [column.name for column in (response, weights) if column]
    return Design(
        X=X,
        y=y[rows],
        weights=weights.numbers[rows] if weights else None,
        names=tuple(unique_names(reserved + names)[len(reserved) :]),
        response=response.name,
        weights_name=weights.name if weights else None,
        row_numbers=table.row_numbers[rows],
        rows_dropped=len(y) - len(rows),
        notes=tuple(notes),
        groups=codes,
        groups_name=groups.name if groups else None,
        reading=table.reading,
    )


def _two_levels(table: Table, response: Column, notes: list[str]) -> Array:
    """A response of two categories as 0 and 1. NA and its like are gaps, unless one is needed, as with + and -."""
    which, levels, _ = response.as_levels(rows := np.flatnonzero(~response.missing))
    if len(levels) == 1 and response.codes is not None:
        which, levels, _ = response.as_levels(rows := np.flatnonzero(~response.missing | (response.codes > 0)))
    if len(levels) != 2:
        words = rows[np.isnan(response.numbers[rows])]
        where = f" (row {table.row_numbers[words[0]]} has {quoted(response.text(words[0]))})" if words.size else ""
        holds = f"{quoted(response.name)} holds {listed(levels, 4) or 'nothing'}{where}"
        raise DataError(f"The response must be numbers or two categories, but {holds}.", "response")
    notes.append(f"The response is 1 for {quoted(levels[1])} and 0 for {quoted(levels[0])}.")
    y = np.full(len(response.numbers), np.nan)
    y[rows] = which
    return y


def _rows_used(table: Table, parts: Parts, y: Array, gaps: str | None, notes: list[str]) -> Indices:
    kept, told = np.ones(len(y), bool), []

    def drop(which: np.ndarray, why: str) -> None:
        if (lost := table.row_numbers[which & kept]).size:
            told.append(f"Dropped {len(lost):,} of {len(y):,} rows for {why} ({rows_named(lost)}).")
            kept[which] = False

    drop(np.isnan(y), f"a missing value in {quoted(parts.response.name)}")
    if weights := parts.weights:
        if (negative := np.flatnonzero(weights.numbers < 0)).size:
            where = f"Row {table.row_numbers[negative[0]]}, column {quoted(weights.name)}"
            raise DataError(f"{where}: the weight {weights.text(int(negative[0]))} is negative.", "weights")
        drop(~(weights.numbers > 0), "a weight that is zero or missing")
    numeric = [column for column in parts.inputs if column not in parts.categories]
    holes = {column.name: hole for column in numeric if (hole := column.missing & kept).any()}
    has_gap = np.any(list(holes.values()), axis=0)
    if gaps == "drop" or (gaps is None and has_gap.sum() <= MOST_DROPPED * kept.sum()):
        drop(has_gap, f"a missing value in {listed(sorted(holes, key=lambda name: -holes[name].sum()))}")
    if kept.sum() < 2:
        raise DataError(" ".join(["A fit needs at least 2 complete rows.", *told]), "gaps" if holes else "response")
    notes += told
    return np.flatnonzero(kept)


def _encode(
    parts: Parts, numbers: dict[Column, Array], rows: Indices, baseline: bool, notes: list[str]
) -> tuple[Array, list[str]]:
    inputs: list[tuple[str, np.ndarray, int | None]] = []  # a name, and values or else a category's codes and a level
    remarks, widest = defaultdict(list), (0, "")
    for column in parts.inputs:
        name = column.name
        if column in parts.categories:
            which, levels, merged = column.as_levels(rows)
            widest, shown = max(widest, (len(levels), name)), list(range(len(levels)))
            if len(levels) == 1:
                remarks["Left out as having one category only: {}."].append(name)
                continue
            if baseline or len(levels) == 2:  # of two levels, one indicator would only mirror the other
                left_out = levels[shown.pop(int(levels[1] == GAP))]
                remarks["Categories became 0/1 inputs, measured against {}."].append(f"{name}={left_out}")
            else:
                remarks["Each category of {} became a 0/1 input."].append(name)
            if merged:
                notes.append(f"In {quoted(name)}, {listed(merged)} joined the category spelled almost alike.")
            inputs += [(f"{name}={levels[level][:60]}", which, level) for level in shown]
        elif not (
            is_gap := np.isnan(values := numbers[column][rows if len(rows) < len(column.numbers) else ...])
        ).any():
            inputs.append((name, values, None))
        elif is_gap.all():
            remarks["Left out as having no value in the rows used: {}."].append(name)
        else:
            mean = np.average(values[~is_gap], weights=parts.weights.numbers[rows[~is_gap]] if parts.weights else None)
            inputs += [(name, np.where(is_gap, mean, values), None), (f"{name} was missing", is_gap, None)]
            remarks["Gaps in {} were filled with the column's mean, and marked by a 'was missing' input."].append(name)
        if len(inputs) > MAX_INPUTS or len(inputs) * len(rows) > MAX_CELLS:
            size = f"There are {len(inputs):,} inputs or more on {len(rows):,} rows"
            cause = f" Column {quoted(widest[1])} has {widest[0]:,} categories." * bool(widest[0])
            raise DataError(f"{size}; the limits are {MAX_INPUTS:,} inputs and {MAX_CELLS:,} cells.{cause}", "inputs")
    notes += (told := [remark.format(listed(items)) for remark, items in remarks.items()])
    if not inputs:
        raise DataError(" ".join(["There are no inputs.", *told]), "inputs")
    X = np.empty((len(rows), len(inputs)), order="F")
    for at, (_, cells, level) in enumerate(inputs):
        X[:, at] = cells if level is None else cells == level
    return X, [name for name, _, _ in inputs]
