"""Read the body of a text table into arrays, a block of rows at a time.

pandas' C parser reads every clean numeric column. Blocks keep each call short, so that other threads get their turn
and the work can be cancelled.
"""

import io
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from shrinkage_core.arrays import Array
from shrinkage_core.progress import Progress

from .layout import SPACES, Layout, split_rows
from .limits import MAX_CELLS, DataError, check_cells
from .spelling import MISSING, read_numbers, tidy

BLOCK_BYTES = 2**21
TEXTS_AT_ONCE = 100_000


@dataclass
class Cells:
    """A cell has a number, a text, both (then the text is the number's unit), or neither (it is missing)."""

    numbers: Array  # columns × rows; NaN where there is no number
    codes: NDArray[np.int32]  # columns × rows: places in `texts`; 0 where there is no text
    texts: list[str] = field(default_factory=lambda: [""])
    uneven: dict[int, int] = field(default_factory=dict)  # the lengths of rows that are not as long as the header


def read_cells(data: bytes, layout: Layout, mark: str, missing: frozenset[str], progress: Progress | None) -> Cells:
    width, start, filled = len(layout.names), layout.offset, 0
    lines = 1 + sum(
        int(np.count_nonzero(np.frombuffer(data, np.uint8)[at : at + BLOCK_BYTES] == ord("\n")))
        for at in range(start, len(data), BLOCK_BYTES)
    )
    if lines * width > 2 * MAX_CELLS:  # leaves room for blank lines; the exact count comes later
        check_cells(lines, width)
    cells = Cells(np.empty((width, lines)), np.zeros((width, lines), np.int32))
    size = min(BLOCK_BYTES, max(2**18, len(data) * TEXTS_AT_ONCE * 5 // (lines * width)))
    while start < len(data):
        frame, end = None, start
        while frame is None:  # a block that ends inside a quoted cell has to grow
            if end == len(data):
                row = (
                    layout.rows_above + filled + sum(1 for _ in split_rows(io.BytesIO(data[start:]), layout.separator))
                )
                raise DataError(f"Row {row} opens a quotation mark that is never closed.")
            end = data.find(b"\n", end + max(size, end - start)) + 1 or len(data)
            frame = _parse_block(data[start:end], layout, mark, missing, cells, filled)
        _store(frame, cells, filled, layout, mark, missing)
        start, filled = end, filled + len(frame) - 1
        if progress:
            progress(start / len(data))
    cells.numbers, cells.codes = cells.numbers[:, :filled], cells.codes[:, :filled]
    return cells


def _parse_block(
    block: bytes, layout: Layout, mark: str, missing: frozenset[str], cells: Cells, first: int
) -> pd.DataFrame | None:
    """The block's rows below one row of zeros, or None if it ends inside quotation marks."""
    width, separator = len(layout.names), layout.separator
    # The zeros fix the width, and stop pandas from reading a column as integers or as true and false.
    zeros = separator.join(["0e0"] * width).encode() + b"\n"

    def parse(only: range | None) -> pd.DataFrame:
        return pd.read_csv(
            io.BytesIO(zeros + block),
            sep=r"\s+" if separator == SPACES else separator,
            header=None,
            usecols=only,
            decimal=mark,
            na_values=missing,
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            low_memory=False,
        )

    try:
        frame = parse(None)
    except pd.errors.ParserError as error:
        if "EOF inside string" in str(error):
            return None
        _measure_rows(block, layout, cells, first)
        try:
            return parse(range(width))  # the extra cells were all empty
        except pd.errors.ParserError:
            return None
    # pandas pads a short row in silence, which would hide cells that have slipped into the wrong column.
    is_counted = separator != SPACES and b'"' not in block
    if frame[width - 1].hasnans and not (
        is_counted and block.count(separator.encode()) == (len(frame) - 1) * (width - 1)
    ):
        _measure_rows(block, layout, cells, first)
    return frame


def _measure_rows(block: bytes, layout: Layout, cells: Cells, first: int) -> None:
    width = len(layout.names)
    for index, row in enumerate(split_rows(io.BytesIO(block), layout.separator), first):
        if row and len(row) != width:
            if any(cell.strip() for cell in row[width:]):
                raise uneven_row(layout, layout.rows_above + index + 1, len(row))
            cells.uneven[index] = len(row)


def uneven_row(layout: Layout, row: int, length: int) -> DataError:
    width = len(layout.names)
    fix = (
        "Put quotation marks round any cell that holds the separator"
        if length > width
        else "Write NA for an empty cell"
    )
    others = f"the header in row {layout.header_row} has" if layout.header_row else "most rows have"
    return DataError(f"Row {row} has {length} cells, but {others} {width}. {fix}.", "header_row")


def _store(frame: pd.DataFrame, cells: Cells, first: int, layout: Layout, mark: str, missing: frozenset[str]) -> None:
    rows = slice(first, first + len(frame) - 1)
    is_clean = (frame.dtypes == np.float64).to_numpy()
    clean, others = np.flatnonzero(is_clean), np.flatnonzero(~is_clean)
    cells.numbers[clean, rows] = (frame.iloc[:, clean] if others.size else frame).to_numpy(dtype=float)[1:].T
    if not others.size or len(frame) == 1:
        return
    which, distinct = pd.factorize(frame.iloc[1:, others].to_numpy(dtype=object).ravel(order="F"))
    which = which.reshape(others.size, -1)
    # Missing cells have the place -1, which is the spare one at the end.
    numbers, codes = np.full(len(distinct) + 1, np.nan), np.zeros(len(distinct) + 1, np.int32)
    for at in range(0, len(distinct), TEXTS_AT_ONCE):
        texts = distinct[at : at + TEXTS_AT_ONCE]
        values, units = read_numbers(texts.tolist(), mark)
        numbers[at : at + len(texts)] = values
        unit_of, unit_names = pd.factorize(units)
        codes[at : at + len(texts)] = np.where(unit_of < 0, 0, unit_of + len(cells.texts))
        cells.texts.extend(map(tidy, unit_names))
        for index in np.flatnonzero(np.isnan(values)).tolist():
            text = texts[index]
            if "\n" in text and _swallows_rows(text, layout):
                row = layout.rows_above + first + int(np.nonzero(which == at + index)[1].min()) + 1
                raise DataError(f"Row {row} opens a quotation mark that is not closed until a later row.")
            if (text := tidy(text)) not in missing:
                codes[at + index] = len(cells.texts)
                cells.texts.append(text)
    cells.numbers[others, rows], cells.codes[others, rows] = numbers[which], codes[which]


def _swallows_rows(text: str, layout: Layout) -> bool:
    """Whether a cell of several lines is really rows of the table, caught between two stray quotation marks."""
    separator, lines = layout.separator, text.count("\n")
    return text.count(separator) == lines * (len(layout.names) - 1) and separator != SPACES


def missing_words(extra: tuple[str, ...]) -> frozenset[str]:
    return MISSING | {tidy(word) for word in extra}
