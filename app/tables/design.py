"""From a table and the user's choices to the matrix that is fitted."""

from dataclasses import dataclass

import numpy as np

from shrinkage_core.arrays import Array

from .choices import Choices, default_groups, default_inputs, reason_to_leave_out
from .columns import GAP, Column, Indices, Kind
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
    for setting, allowed in {"gaps": ("drop", "fill"), "baseline": ("first",)}.items():
        if getattr(choices, setting) not in (None, *allowed):
            raise DataError(f"The choice of {setting} must be {' or '.join(allowed)}.", setting)
    notes = list(table.notes)
    response, weights, groups, inputs = _parts(table, choices, notes)
    categorical = {column for column in table.columns if column.is_text}
    categorical |= set(table.find(choices.categorical, "categorical"))
    if weights in categorical:
        raise DataError(f"The weights must be numbers, but column {quoted(weights.name)} holds text.", "weights")
    numbers = {
        column: column.as_numbers() for column in (response, *inputs, weights) if column and column not in categorical
    }
    if units := [f"{column.name} ({column.unit})" for column in numbers if column.unit]:
        notes.append(f"Units were taken off the numbers in {listed(units)}.")
    if dates := [column.name for column in numbers if column.kind == Kind.DATE]:
        notes.append(f"Dates in {listed(dates)} count days from 1 January 1970.")

    y = _two_levels(table, response, notes) if response in categorical else numbers[response]
    gapped = [column for column in inputs if column in numbers and np.isnan(numbers[column]).any()]
    rows = _rows_used(table, response.name, y, weights, gapped, choices.gaps, notes)
    if np.ptp(y[rows]) == 0:
        raise DataError(f"The response {quoted(response.name)} is the same in every row used.", "response")
    codes = np.unique(groups.groups()[rows], return_inverse=True)[1] if groups else None
    if groups and codes is not None:
        if not codes.any():
            raise DataError(
                f"Column {quoted(groups.name)} puts every row in one group, so none can be held out.", "groups"
            )
        notes.append(f"Rows with the same {quoted(groups.name)} are held out together ({codes.max() + 1:,} groups).")
    row_weights = numbers[weights][rows] if weights else None
    X, names = _encode(inputs, numbers, rows, row_weights, bool(choices.baseline), notes)
    reserved = [column.name for column in (response, weights) if column]
    return Design(
        X=X,
        y=y[rows],
        weights=row_weights,
        names=tuple(unique_names(reserved + names)[len(reserved) :]),
        response=response.name,
        weights_name=weights.name if weights else None,
        row_numbers=table.row_numbers[rows],
        rows_dropped=len(y) - len(rows),
        notes=tuple(notes),
        groups=codes,
        reading=table.reading,
        groups_name=groups.name if groups else None,
    )


def _parts(
    table: Table, choices: Choices, notes: list[str]
) -> tuple[Column, Column | None, Column | None, list[Column]]:
    """The response, the weights, the groups and the inputs."""
    [response] = table.find([choices.response], "response")
    weights = None if choices.weights is None else table.find([choices.weights], "weights")[0]
    excluded = set(table.find(choices.exclude, "exclude"))
    asked = set(table.find(choices.categorical, "categorical")) - {response, weights}
    chosen = (asked if choices.inputs is None else set(table.find(choices.inputs, "inputs"))) - excluded
    by = choices.groups or default_groups(table, response.name, choices.weights, *(column.name for column in chosen))
    is_off = by is None or (by.casefold() == "none" and "none" not in map(str.casefold, table.names))
    groups = None if is_off else table.find([by or ""], "groups")[0]
    for setting, others in {"weights": [weights], "groups": [groups], "inputs": chosen}.items():
        if response in others:
            raise DataError(f"Column {quoted(response.name)} cannot be both the response and the {setting}.", setting)
    if weights and weights in chosen:
        raise DataError(f"Column {quoted(weights.name)} cannot be both the weights and an input.", "inputs")
    taken = [column for column in (response, weights, groups) if column]
    if choices.inputs is None:
        chosen |= set(table.find(default_inputs(table, *(column.name for column in taken)))) - excluded
    left_out: dict[str, list[str]] = {}
    for column in table.columns:
        if column not in chosen and column not in excluded and column not in taken:
            left_out.setdefault(reason_to_leave_out(column) or "", []).append(column.name)
    notes += (told := [f"Left out as {reason}: {listed(names)}." for reason, names in left_out.items() if reason])
    if not chosen:
        raise DataError(" ".join(["There are no inputs: choose at least one column.", *told]), "inputs")
    return response, weights, groups, [column for column in table.columns if column in chosen]


def _two_levels(table: Table, response: Column, notes: list[str]) -> Array:
    """A response of two categories as 0 and 1. NA and its like are gaps, unless they are one of the two: + and -."""
    for is_gap in (response.missing, response.blank):
        which, levels, _ = response.as_levels(rows := np.flatnonzero(~is_gap))
        if len(levels) > 1:
            break
    if len(levels) != 2:
        first = rows[np.isnan(response.numbers[rows])][:1]
        where = "".join(f" (row {table.row_numbers[at]} has {quoted(response.text(at))})" for at in first)
        holds = f"{quoted(response.name)} holds {listed(levels, 4) or 'nothing'}{where}"
        raise DataError(f"The response must be numbers or two categories, but {holds}.", "response")
    notes.append(f"The response is 1 for {quoted(levels[1])} and 0 for {quoted(levels[0])}.")
    y = np.full(len(is_gap), np.nan)
    y[rows] = which
    return y


def _rows_used(
    table: Table,
    response: str,
    y: Array,
    weights: Column | None,
    gapped: list[Column],
    gaps: str | None,
    notes: list[str],
) -> Indices:
    kept, told = np.ones(len(y), bool), []

    def drop(which: np.ndarray, why: str) -> None:
        if (lost := table.row_numbers[which & kept]).size:
            told.append(f"Dropped {len(lost):,} of {len(y):,} rows for {why} ({rows_named(lost)}).")
            kept[which] = False

    drop(np.isnan(y), f"a missing value in {quoted(response)}")
    if weights:
        for at in np.flatnonzero(weights.numbers < 0)[:1]:
            where = f"Row {table.row_numbers[at]}, column {quoted(weights.name)}"
            raise DataError(f"{where}: the weight {weights.text(at)} is negative.", "weights")
        drop(weights.missing | (weights.numbers == 0), "a weight that is zero or missing")
    holes = {column.name: hole for column in gapped if (hole := column.missing & kept).any()}
    has_gap = np.any(list(holes.values()), axis=0)
    if gaps == "drop" or (gaps is None and has_gap.sum() <= MOST_DROPPED * kept.sum()):
        drop(has_gap, f"a missing value in {listed(sorted(holes, key=lambda name: -holes[name].sum()))}")
    if kept.sum() < 2:
        raise DataError(" ".join(["A fit needs at least 2 complete rows.", *told]), "gaps" if holes else "response")
    notes += told
    return np.flatnonzero(kept)


def _encode(
    inputs: list[Column],
    numbers: dict[Column, Array],
    rows: Indices,
    weights: Array | None,
    baseline: bool,
    notes: list[str],
) -> tuple[Array, list[str]]:
    """The matrix and its columns' names."""
    names: list[str] = []
    parts: list[tuple[np.ndarray, int | None]] = []  # an input's values, or a category's codes and one level
    remarks: dict[str, list[str]] = {}
    widest = 0, ""
    for column in inputs:
        if column in numbers:
            values = numbers[column] if len(rows) == len(column.numbers) else numbers[column][rows]
            if (is_gap := np.isnan(values)).all():
                remarks.setdefault("Left out as having no value in the rows used: {}.", []).append(column.name)
            elif is_gap.any():
                mean = np.average(values[~is_gap], weights=None if weights is None else weights[~is_gap])
                parts += [(np.where(is_gap, mean, values), None), (is_gap, None)]
                names += [column.name, f"{column.name} was missing"]
                remark = "Gaps in {} were filled with the column's mean, and each got a 0/1 input 'was missing'."
                remarks.setdefault(remark, []).append(column.name)
            else:
                parts.append((values, None))
                names.append(column.name)
            continue
        which, levels, merged = column.as_levels(rows)
        widest, shown = max(widest, (len(levels), column.name)), list(range(len(levels)))
        if len(levels) == 1:
            remark, item = "Left out as having one category only: {}.", column.name
            shown = []
        elif baseline or len(levels) == 2:  # of two levels, the second's indicator would only mirror the first's
            remark = "Categories became 0/1 inputs, measured against {}."
            item = f"{column.name}={levels[shown.pop(int(levels[1] == GAP))]}"
        else:
            remark, item = "Each category of {} became a 0/1 input.", column.name
        remarks.setdefault(remark, []).append(item)
        if merged:
            notes.append(f"In {quoted(column.name)}, {listed(merged)} joined the category spelled almost alike.")
        parts += [(which, level) for level in shown]
        names += [f"{column.name}={levels[level][:60]}" for level in shown]
        if len(names) > MAX_INPUTS:
            break
    if len(names) > MAX_INPUTS or len(names) * len(rows) > MAX_CELLS:
        size = f"There are {len(names):,} inputs{' or more' * bool(widest[0])} on {len(rows):,} rows"
        cause = f" Column {quoted(widest[1])} has {widest[0]:,} categories." * bool(widest[0])
        raise DataError(f"{size}; the limits are {MAX_INPUTS:,} inputs and {MAX_CELLS:,} cells.{cause}", "inputs")
    notes += (told := [remark.format(listed(items)) for remark, items in remarks.items()])
    if not names:
        raise DataError(" ".join(["There are no inputs.", *told]), "inputs")
    X = np.empty((len(rows), len(names)), order="F")
    for at, (cells, level) in enumerate(parts):
        X[:, at] = cells if level is None else cells == level
    return X, names
