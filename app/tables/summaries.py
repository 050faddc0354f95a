"""Find the rows that sum up other rows. A label alone is not enough: Max is also a name, and SD a state."""

import re
from typing import Any

import numpy as np

from .cells import Cells
from .columns import Indices

_LABEL = re.compile(
    r"\b(?=[acgmnstv])(?:(?P<sum>(?:grand |sub[- ]?)?totals?|sum|summe|gesamt|totaal|totale)|(?P<mean>mean|average|avg)"
    r"|(?P<median>median)|(?P<min>min(?:imum)?)|(?P<max>max(?:imum)?)|(?P<count>count|^n$)|(?P<var>variance)"
    r"|(?P<std>s\.?d|std|st(?:d|andard)?\.? ?dev(?:iation)?))\b"
)
_JUDGED_COLUMNS = 12


def summary_rows(cells: Cells, rows: Indices) -> Indices:
    """The labelled rows whose numbers bear the label out, their neighbours, and those at the foot that are no data."""
    import pandas as pd

    labels = []
    for text, code in cells.places.items():
        if len(text) < 60 and (word := _LABEL.search(text.lower())) and ("{}" not in text or word["sum"]):  # not 5 min
            rest = (text[: word.start()] + text[word.end() :]).strip(" :.-()")
            is_sure = (rest in cells.places or rest == "{}") if rest else word[0].startswith(("grand", "sub"))
            labels.append((code, word[0], word.lastgroup, not rest, is_sure and word.lastgroup == "sum"))
    if not labels:
        return rows[:0]
    known = pd.DataFrame(labels, columns=["code", "word", "statistic", "is_bare", "is_total"])
    column, at = np.nonzero(np.isin(cells.codes, known.code)[:, rows])
    found = pd.DataFrame({"at": at, "column": column, "code": cells.codes[column, rows[at]]}).merge(known)
    found["times"] = found.groupby(["column", "code"])["at"].transform("size")
    found = found[(found.word != "n") | (found.times == 1)].sort_values("at")  # a repeated N is No, or North
    counts = np.count_nonzero(~np.isnan(cells.numbers), axis=1)
    judged = np.flatnonzero(2 * counts > counts.max())[-_JUDGED_COLUMNS:]
    numbers = pd.DataFrame(cells.numbers[judged][:, rows].T, columns=judged)

    for _ in range(2):  # the second time, rows whose labels proved ordinary count among the data
        is_data = ~np.isin(np.arange(len(rows)), found["at"])
        if is_data.all() or not is_data.any():
            return rows[:0]
        last = np.flatnonzero(is_data)[-1]
        runs = np.cumsum(np.diff(is_data.astype(int), prepend=1) < 0)  # a run: some labelled rows, then data
        found = found.assign(run=runs[found["at"]], is_foot=found["at"] > last)
        found["agreeing"] = _agreeing_cells(numbers, is_data, runs, found)
        is_summary = _are_proved(found)
        is_exact = is_summary & found.statistic.isin(["sum", "count"])  # which shows that its neighbours are no data
        is_summary |= found.is_total | (found.run.isin(found.run[is_exact]) & (found.times == 1))
        is_huge = (numbers.iloc[found["at"]].abs() > 1.5 * numbers[is_data].abs().max()).any(axis=1).to_numpy()
        is_apart = rows[found["at"]] - found["at"] > rows[last] - last  # below a blank row
        is_odd = (found.times == 1) & (found.word.isin(["mean", "median"]) | found.column.isin(judged))
        is_summary |= found.is_foot & found.is_bare & (is_apart | is_odd | (is_huge & (found.statistic == "sum")))
        is_summary |= (is_summary & found.is_foot).cummax()  # no data follows the first summary at the foot
        summaries, found = found["at"][is_summary], found[is_summary | found.is_foot]
    return rows[np.unique(summaries)]


def _are_proved(found: Any) -> Any:
    """One cell can agree by chance, and so can a few of the many rows that have one label."""
    share = (found.agreeing > 0).groupby([found.column, found.code]).transform("mean")
    cells = found.groupby("run").agreeing.transform("sum") * np.where(found.is_foot, 1, found.times)
    is_enough = (cells > 1) | (found.is_foot & (found.times == 1)) | (found.statistic == "sum") | ~found.is_bare
    return (found.agreeing > 0) & ((share > 0.7) | found.is_foot) & is_enough


@np.errstate(all="ignore")  # an infinite cell is refused later, with its row
def _agreeing_cells(numbers: Any, is_data: np.ndarray, runs: np.ndarray, found: Any) -> Indices:
    """For each labelled row, how many cells hold its statistic of all the data, or of the run above or below it."""
    values, agreeing = numbers.to_numpy()[found["at"]], np.zeros(len(found), np.intp)
    is_key = numbers.columns.to_numpy() <= found.column.to_numpy()[:, None]  # such as a year, left of the label
    values[is_key & ~is_key.all(axis=1, keepdims=True)] = np.nan
    rounding = np.full(values.shape, 1e-9) * np.abs(values)
    for places in range(9, -1, -1):
        rounding[np.round(values, places) == values] = 0.51 / 10**places
    data, by_run = numbers[is_data], numbers[is_data].groupby(runs[is_data])
    for name, mine in found.groupby("statistic").indices.items():
        each, run = by_run.agg(name), found.run.to_numpy()[mine]
        for expected in (data.agg(name), each.reindex(run - 1), each.reindex(run)):
            hits = (np.abs(values[mine] - expected.to_numpy()) <= rounding[mine]).sum(axis=1)
            needed = (0.5 if name == "sum" else 0.8) * (~np.isnan(values[mine])).sum(axis=1)  # totals may hold averages
            agreeing[mine] = np.maximum(agreeing[mine], hits * (hits >= needed))
    return agreeing
