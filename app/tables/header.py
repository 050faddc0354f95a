"""Tell the header from the titles above it, the units below it, and the data.

A header is a wide row with words in the columns that hold numbers or dates further down.
"""

import re
from collections import Counter
from itertools import pairwise

from .limits import DataError, listed, rows_named
from .spelling import MISSING, is_date, is_number, tidy

JUDGED_ROWS, JUDGED_COLUMNS = 12, 40
Rows = list[list[str]]
_UNIT = re.compile(r"|[-:(\[].*|.{0,4}[/%°$€£].{0,4}|[kcmµ]?[mgsl]|h|min|sec|days?|years?|yrs?", re.IGNORECASE)


def is_filled(row: list[str]) -> bool:
    return any(cell.strip() for cell in row)


def usual_width(rows: Rows) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width))


def find_header(head: Rows, chosen: int | None, by_spaces: bool) -> tuple[int, int, list[str]]:
    """The header's row number (0 for none), the number of rows above the data, and what to tell the user."""
    top = _TopRows(head)
    header = (top.worded_header(by_spaces) or top.unworded_header(by_spaces)) if chosen is None else chosen
    rows_above, notes = top.first_data_row(header), []
    if not header:
        notes.append(f"No header was {'found' if chosen is None else 'used'}, so the columns are numbered.")
    elif chosen is None and top.words_and_values(header - 1)[1]:
        notes.append(f"Row {header} was taken as the header although it holds numbers.")
    if skipped := [index + 1 for index in top.filled if index < rows_above and index + 1 != header]:
        first = [tidy(cell) for cell in head[skipped[0] - 1] if cell.strip()]
        notes.append(f"Skipped {rows_named(skipped)} above the data, taken as titles or units ({listed(first, 3)}).")
    return header, rows_above, notes


class _TopRows:
    """The first rows of a file, each measured against the lower ones, which are taken to be data."""

    def __init__(self, rows: Rows) -> None:
        self.rows = [[cell.strip() for cell in row] for row in rows]
        self.filled = [index for index, row in enumerate(self.rows) if any(row)]
        if not self.filled:
            raise DataError("The file holds no data.")
        lower = [self.rows[index] for index in self.filled[len(self.filled) // 2 :][-JUDGED_ROWS:]]
        self.width = width = usual_width(lower)
        watched = range(width) if width <= 2 * JUDGED_COLUMNS else [*range(JUDGED_COLUMNS), width - 1]
        self.numeric = [at for at in watched if _holds_values([row[at] for row in lower if at < len(row)])]
        self.usual_cells = sorted(sum(map(bool, row)) for row in lower)[len(lower) // 2]

    def is_remark(self, index: int) -> bool:
        return self.rows[index][0].startswith("#") and len(self.rows[index]) != self.width

    def is_wide(self, index: int) -> bool:
        return 2 * sum(map(bool, self.rows[index])) > self.usual_cells and not self.is_remark(index)

    def words_and_values(self, index: int) -> tuple[set[str], int]:
        """In a row's numeric columns: the distinct words, and how many numbers or dates."""
        cells = [self.rows[index][at] for at in self.numeric if at < len(self.rows[index])]
        values = [cell for cell in cells if _is_value(cell)]
        return set(cells) - {*values, *MISSING}, len(values)

    def worded_header(self, by_spaces: bool) -> int:
        header, best, run, seen_data = 0, (False, False, -1), 0, False
        for index in self.filled:
            row, (words, values) = self.rows[index], self.words_and_values(index)
            if self.is_wide(index) and (words or not self.numeric) and not (run and values):
                is_units = bool(header) and all(map(_UNIT.fullmatch, row))
                fit = (0 <= self.width - len(row) <= 1, not is_units, len(words))
                # Of two adjacent rows the first holds the names, except that any title splits into cells at spaces.
                after_gap = index > 0 and not any(self.rows[index - 1])
                may_follow_title = after_gap or (len(words) > 1 and not seen_data and (by_spaces or index > header))
                if fit > best or (fit == best and may_follow_title and not values):
                    header, best = index + 1, fit
            run = run + 1 if self.is_wide(index) and values and not words else 0
            seen_data |= bool(run)
            if run == 3 or (header and not self.numeric):
                break
        return header

    def unworded_header(self, by_spaces: bool) -> int:
        """A row that counts the columns, or a remark such as "# x y" with a word for each."""
        first = self.first_data_row(0)
        if _counts_columns(self.rows[first]) and not any(map(_counts_columns, self.rows[first + 1 : first + 2])):
            return first + 1
        above = self.rows[first - 1] if first else []
        return first if by_spaces and above[:1] == ["#"] and len(above) == self.width + 1 else 0

    def first_data_row(self, header: int) -> int:
        """Counted from 0. Up to three rows of units or descriptions may lie below a header."""
        if not header:
            rows = [index for index in self.filled if not self.is_remark(index)]
            return next((index for index in rows if self.is_wide(index) or self.words_and_values(index)[1]), 0)
        first = header
        for index in [index for index in self.filled if index >= header][:3]:
            words, values = self.words_and_values(index)
            # One word in the only column of numbers is more likely a fault in the data.
            if values or not words or not (len(self.numeric) > 1 or all(map(_UNIT.fullmatch, self.rows[index]))):
                break
            first = index + 1
        return first


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _holds_values(cells: list[str]) -> bool:
    present = [cell for cell in cells if cell not in MISSING]
    return bool(present) and 2 * sum(map(_is_value, present)) >= len(present)


def _counts_columns(row: list[str]) -> bool:
    """Whether a row is 0, 1, 2, … as pandas names columns, or years or wavelengths in even steps."""
    numbers = [int(cell) for cell in row if re.fullmatch("[0-9]{1,5}", cell)]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if len(numbers) < max(2, len(row) - 2) or len(steps) > 1 or min(steps) <= 0:
        return False
    if steps == {1} and 1800 < numbers[0] < 2200:
        return True
    return len(numbers) > 2 and (numbers[0] >= 100 or (numbers[0] == 0 and steps == {1}))
