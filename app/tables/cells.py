"""Read the body of a text table into arrays, a block of rows at a time.

pandas' C parser reads every clean numeric column. Blocks keep each call short, so that other threads get their turn
and the work can be cancelled.
"""

import io
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from shrinkage_core.arrays import Array
from shrinkage_core.progress import Progress

from .formats import SPACES
from .layout import HEAD_BYTES, OVERLONG, Layout, split_rows
from .limits import MAX_CELLS, DataError, check_cells
from .spelling import MISSING, read_numbers, tidy

if TYPE_CHECKING:
    import pandas as pd

BLOCK_BYTES, BLOCK_CELLS = 2**22, 400_000
TEXTS_AT_ONCE = 100_000
_COUNTED = 2**18  # bytes at a time, which fit the processor's cache


class _Fault(Enum):
    OPEN_QUOTE = auto()
    LONG_ROW = auto()


Parsed: TypeAlias = "pd.DataFrame | _Fault"


@dataclass
class Cells:
    """A cell has a number, a text, both (then the text is the number's unit), or neither (it is missing)."""

    numbers: Array  # columns × rows; NaN where there is no number
    codes: NDArray[np.int32]  # columns × rows: places in `texts`; 0 where there is no text
    texts: list[str] = field(default_factory=lambda: list(MISSING))
    uneven: dict[int, int] = field(default_factory=dict)  # the lengths of rows that are not as long as the header


def read_cells(data: bytes, layout: Layout, mark: str, missing: frozenset[str], progress: Progress | None) -> Cells:
    width, view = len(layout.names), memoryview(data)
    pieces = (np.frombuffer(view[at : at + _COUNTED], np.uint8) for at in range(layout.offset, len(data), _COUNTED))
    lines = 1 + sum(int(np.count_nonzero(piece == ord("\n"))) for piece in pieces)
    if lines * width > 2 * MAX_CELLS:  # leaves room for blank lines; the exact count comes later
        check_cells(lines, width)
    cells = Cells(np.empty((width, lines)), np.zeros((width, lines), np.int32))
    size, ends = min(BLOCK_BYTES, max(2**18, len(data) * BLOCK_CELLS // (lines * width))), [layout.offset]
    while ends[-1] < len(data):
        ends.append(data.find(b"\n", ends[-1] + size) + 1 or len(data))
        if ends[-1] - ends[-2] > size + HEAD_BYTES:
            line = data.count(b"\n", 0, ends[-1] - 1) + 1
            raise DataError(f"Line {line} is longer than the limit of {HEAD_BYTES // 2**20} MB.")

    parse = partial(_parse, layout=layout, mark=mark, missing=missing)
    start, filled = layout.offset, 0
    with closing(_in_order(parse, [view[begin:end] for begin, end in pairwise(ends)])) as frames:
        for (begin, end), frame in zip(pairwise(ends), frames, strict=True):
            block = view[start:end]
            if start < begin:  # the last block ended inside a quoted cell, so it is read again with this one
                frame = parse(block)
            if frame is _Fault.LONG_ROW:
                _measure_rows(bytes(block), layout, cells, filled)
                frame = parse(block, only=range(width))  # the extra cells were all empty
            elif not isinstance(frame, _Fault) and _may_have_short_rows(frame, block, layout):
                _measure_rows(bytes(block), layout, cells, filled)
            if not isinstance(frame, _Fault):
                _store(frame, cells, filled, layout, mark, missing)
                start, filled = end, filled + len(frame) - 1
            elif end == len(data) or start < begin - BLOCK_BYTES - _COUNTED:
                row = layout.rows_above + filled + sum(1 for _ in split_rows(io.BytesIO(block), layout.separator))
                raise DataError(f"Row {row} opens a quotation mark that is never closed.")
            if progress:
                progress(end / len(data))
    cells.numbers, cells.codes = cells.numbers[:, :filled], cells.codes[:, :filled]
    places: dict[str, int] = {}
    cells.codes = np.array([places.setdefault(text, len(places)) for text in cells.texts], np.int32)[cells.codes]
    cells.texts = list(places)
    return cells


def _in_order(parse: Callable[[memoryview], Parsed], blocks: list[memoryview]) -> Generator[Parsed, None, None]:
    """Each block's frame. The parser lets go of the GIL, so two threads work ahead, by a few blocks at most."""
    with ThreadPoolExecutor(2) as pool:
        ahead = deque(pool.submit(parse, block) for block in blocks[:2])
        for block in blocks[2:]:
            ahead.append(pool.submit(parse, block))
            yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()


def _parse(block: memoryview, layout: Layout, mark: str, missing: frozenset[str], only: range | None = None) -> Parsed:
    """The block's rows, below one row of zeros."""
    # The zeros fix the width, and stop pandas from reading a column as integers or as true and false.
    import pandas as pd

    text = layout.separator.join(["0e0"] * len(layout.names)).encode() + b"\n" + block
    try:
        return pd.read_csv(
            io.BytesIO(text),
            sep=r"\s+" if layout.separator == SPACES else layout.separator,
            header=None,
            usecols=only,
            decimal=mark,
            na_values=missing,
            keep_default_na=False,
            skipinitialspace=b" " in text,  # it slows the parser by a fifth
            skip_blank_lines=False,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        return _Fault.OPEN_QUOTE if "EOF inside string" in str(error) else _Fault.LONG_ROW


def _may_have_short_rows(frame: "pd.DataFrame", block: memoryview, layout: Layout) -> bool:
    """pandas pads a short row in silence, which would hide cells that have slipped into the wrong column."""
    gaps = len(layout.names) - 1
    if not frame[gaps].hasnans:
        return False
    text = bytes(block)
    return (
        layout.separator == SPACES or b'"' in text or text.count(layout.separator.encode()) != (len(frame) - 1) * gaps
    )


def _measure_rows(block: bytes, layout: Layout, cells: Cells, first: int) -> None:
    width = len(layout.names)
    for index, row in enumerate(split_rows(io.BytesIO(block), layout.separator), first):
        if row is OVERLONG:
            raise DataError(f"Row {layout.rows_above + index + 1} has an overlong cell, or an unclosed quotation mark.")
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


def _store(frame: "pd.DataFrame", cells: Cells, first: int, layout: Layout, mark: str, missing: frozenset[str]) -> None:
    import pandas as pd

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
    return frozenset([*MISSING, *map(tidy, extra)])
