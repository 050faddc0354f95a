"""Tell the header from the titles above it, the units below it, and the data."""

import re
from itertools import pairwise
from statistics import median_high, multimode

from .limits import DataError
from .spelling import MISSING, is_date, is_number

JUDGED_ROWS, JUDGED_COLUMNS = 12, 40
Rows = list[list[str]]
_UNIT = re.compile(r"|[-:(\[{].*|.{0,4}[/%°$€£].{0,4}|[kcmµ]?[mgsl]|h|min|sec|days?|years?|yrs?", re.IGNORECASE)


def find_header(head: Rows, chosen: int | None, by_spaces: bool) -> tuple[int, int]:
    """The header's row number (0 for none), and the number of rows above the data.

    The header is the wide row with the most words in the columns that hold numbers or dates further down.
    """
    rows = {number: row for number, row in enumerate(head, 1) if any(row)}
    if not rows:
        raise DataError("The file holds no data.")
    lower = list(rows.values())[len(rows) // 2 :][-JUDGED_ROWS:]
    width, usual = max(multimode(map(len, lower))), median_high(sum(map(bool, row)) for row in lower)
    watched = range(width) if width <= 2 * JUDGED_COLUMNS else [*range(JUDGED_COLUMNS), width - 1]
    below = {at: [_is_value(row[at]) for row in lower if at < len(row) and row[at] not in MISSING] for at in watched}
    numeric = [at for at, are_values in below.items() if 2 * sum(are_values) >= len(are_values) > 0]
    rows = {number: row for number, row in rows.items() if len(row) == width or not row[0].startswith("#")} or rows
    wide = {number for number, row in rows.items() if 2 * sum(map(bool, row)) > usual}

    def words_and_values(row: list[str]) -> tuple[int, bool]:
        cells = {row[at] for at in numeric if at < len(row)}.difference(MISSING)
        return sum(not _is_value(cell) for cell in cells), any(map(_is_value, cells))

    header, best, run, seen_data, last_names = 0, (False, False, -1), 0, False, 0
    for number, row in rows.items():
        words, values = words_and_values(row)
        if number in wide and (words or not numeric) and not (run and values):
            fit = (0 <= width - len(row) <= 1, not (header and all(map(_UNIT.fullmatch, row))), words)
            # Of adjacent rows of words the first holds the names, except that any title splits into cells at spaces.
            is_new = number - 1 not in rows or (words > 1 and not seen_data and (by_spaces or number - 1 > last_names))
            if fit > best or (fit == best and is_new and not values):
                header, best = number, fit
            last_names = last_names if values else number
        run = run + 1 if number in wide and values and not words else 0
        seen_data |= bool(run)
        if run == 3 or (header and not numeric):
            break
    first = next((number for number, row in rows.items() if number in wide or words_and_values(row)[1]), 1)
    if chosen is not None:
        header = chosen
    elif not header and _counts_columns(head[first - 1]) and not _counts_columns(rows.get(first + 1, [])):
        header = first
    elif not header and by_spaces and first > 1 and head[first - 2][:1] == ["#"] and len(head[first - 2]) == width + 1:
        header = first - 1  # "# x y", as NumPy writes it
    rows_above = header or first - 1
    for number in [number for number in rows if 0 < header < number][:3]:  # units, or a survey's questions
        words, values = words_and_values(rows[number])
        if values or not words:
            break
        if len(numeric) > 1 or all(map(_UNIT.fullmatch, rows[number])):  # else more likely a fault in the data
            rows_above = number
    return header, rows_above


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _counts_columns(row: list[str]) -> bool:
    """Whether a row is 0, 1, 2, … as pandas names columns, or years or wavelengths in even steps."""
    numbers = [int(cell) for cell in row if re.fullmatch("[0-9]{1,5}", cell)]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if len(numbers) < max(2, len(row) - 2) or len(steps) > 1 or min(steps) <= 0:
        return False
    are_years = steps == {1} and 1800 < numbers[0] < 2200
    return are_years or (len(numbers) > 2 and (numbers[0] >= 100 or numbers[:2] == [0, 1]))
