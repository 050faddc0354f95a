"""Read the body of a text table into arrays.

pandas' C parser reads it in blocks, so that other threads get their turn and the work can be cancelled.
"""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shrinkage_core import Progress
from shrinkage_core.arrays import Array

from .formats import SPACES
from .layout import HEAD_BYTES, OVERLONG, Layout, split_rows
from .limits import MAX_CELLS, DataError, check_cells
from .spelling import MISSING, read_numbers, tidy

BLOCK_BYTES, BLOCK_CELLS = 2**22, 400_000


@dataclass
class Cells:
    """The cells of every column, as `Column` holds them."""

    numbers: Array  # columns × rows
    codes: NDArray[np.int32]
    places: dict[str, int] = field(default_factory=lambda: {text: at for at, text in enumerate(MISSING)})
    short: dict[int, int] = field(default_factory=dict)  # the lengths of rows that are shorter than the header


def read_cells(data: bytes, layout: Layout, mark: str, blanks: set[str], progress: Progress | None) -> Cells:
    """The rows below the header. Cells that hold one of `blanks` count as empty."""
    import pandas as pd

    width, separator, ends = len(layout.names), layout.separator, [layout.offset]
    pieces = np.array_split(np.frombuffer(data, np.uint8, offset=layout.offset), 1 + len(data) // 2**18)
    lines = 1 + sum(int(np.count_nonzero(piece == ord("\n"))) for piece in pieces)  # pieces fit the processor's cache
    if lines * width > 2 * MAX_CELLS:  # leaves room for blank lines; the exact count comes later
        check_cells(lines, width)
    size = min(BLOCK_BYTES, max(2**18, len(data) * BLOCK_CELLS // (lines * width)))
    while ends[-1] < len(data):
        ends.append(data.find(b"\n", ends[-1] + size) + 1 or len(data))
        if ends[-1] - ends[-2] > size + HEAD_BYTES:
            line = data.count(b"\n", 0, ends[-1] - 1) + 1
            raise DataError(f"Line {line} is longer than the limit of {HEAD_BYTES // 2**20} MB.")
    na_values: Any = blanks | set(MISSING)
    if layout.worded and width < 500:  # among words, NA may be North America. A list for each column is slow if wide
        na_values = {at: blanks if at in layout.worded else na_values for at in range(width)}

    def parse(start: int, end: int, only: range | None = None) -> Any:
        """A block's frame, or the parser's complaint. A first row of zeros fixes the width and the type."""
        text = separator.join(["0e0"] * width).encode() + b"\n" + memoryview(data)[start:end]
        try:
            return pd.read_csv(
                io.BytesIO(text),
                sep=r"\s+" if separator == SPACES else separator,
                header=None,
                usecols=only,
                decimal=mark,
                na_values=na_values,
                keep_default_na=False,
                skipinitialspace=b" " in text,  # it slows the parser by a fifth
                skip_blank_lines=False,
                low_memory=False,
                **({"float_precision": "round_trip"} if pd.__version__ < "3.1" else {}),  # which then dropped digits
            )
        except pd.errors.ParserError as error:
            return str(error)

    cells = Cells(np.empty((width, lines)), np.zeros((width, lines), np.int32))
    blocks, start, filled = list(pairwise(ends)), layout.offset, 0
    with ThreadPoolExecutor(2) as pool:  # the parser lets go of the GIL, so two threads work ahead
        ahead = [pool.submit(parse, *block) for block in blocks[:2]]
        for index, (begin, end) in enumerate(blocks):
            ahead += [pool.submit(parse, *block) for block in blocks[index + 2 : index + 3]]
            frame = ahead.pop(0).result()
            if start < begin:  # the last block ended inside a quoted cell, so it is read again with this one
                frame = parse(start, end)
            if isinstance(frame, str) and "EOF inside string" not in frame:  # a row is too long
                _measure_rows(data[start:end], layout, cells, filled)
                frame = parse(start, end, range(width))  # its extra cells were all empty
            elif not isinstance(frame, str) and frame[width - 1].hasnans:  # pandas pads a short row in silence
                block = data[start:end]
                cuts = 0 if separator == SPACES or b'"' in block else block.count(separator.encode())
                if cuts < (len(frame) - 1) * (width - 1):
                    _measure_rows(block, layout, cells, filled)
            if not isinstance(frame, str):
                _store(frame.iloc[1:], cells, filled, layout, mark, blanks)
                start, filled = end, filled + len(frame) - 1
            elif end == len(data) or start < begin - BLOCK_BYTES - 2**18:
                row = layout.rows_above + filled + sum(1 for _ in split_rows(io.BytesIO(data[start:end]), separator))
                raise DataError(f"Row {row} opens a quotation mark that is never closed.")
            if progress:
                progress(end / len(data))
    cells.numbers, cells.codes = cells.numbers[:, :filled], cells.codes[:, :filled]
    return cells


def _measure_rows(block: bytes, layout: Layout, cells: Cells, first: int) -> None:
    width = len(layout.names)
    for index, row in enumerate(split_rows(io.BytesIO(block), layout.separator), first):
        if row is OVERLONG:
            raise DataError(f"Row {layout.rows_above + index + 1} has an overlong cell, or an unclosed quotation mark.")
        if any(cell.strip() for cell in row[width:]):
            raise layout.uneven(index, len(row), "Put quotation marks round any cell that holds the separator.")
        if 0 < len(row) < width:
            cells.short[index] = len(row)


def _store(frame: Any, cells: Cells, first: int, layout: Layout, mark: str, blanks: set[str]) -> None:
    import pandas as pd

    rows, is_clean, places = slice(first, first + len(frame)), (frame.dtypes == np.float64).to_numpy(), cells.places
    cells.numbers[is_clean, rows] = (frame if is_clean.all() else frame.iloc[:, is_clean]).to_numpy(dtype=float).T
    if is_clean.all() or frame.empty:
        return
    which, texts = pd.factorize(frame.iloc[:, ~is_clean].to_numpy(dtype=object).ravel(order="F"))
    which, texts = which.reshape(-1, len(frame)), [*texts, ""]  # an empty cell has the place -1
    numbers, units = read_numbers(texts, mark)
    unit_of, units = pd.factorize(units)
    codes = np.array([*(places.setdefault(tidy(unit), len(places)) for unit in units), 0], np.int32)[unit_of]
    for at in np.flatnonzero(np.isnan(numbers)).tolist():
        text, separator = texts[at], layout.separator
        if "\n" in text and separator != SPACES and text.count(separator) == text.count("\n") * (len(is_clean) - 1):
            row = layout.rows_above + first + np.nonzero(which == at)[1].min() + 1  # whole rows are inside this cell
            raise DataError(f"Row {row} opens a quotation mark that is not closed until a later row.")
        if (text := tidy(text)) not in blanks:
            codes[at] = places.setdefault(text, len(places))
    cells.numbers[~is_clean, rows], cells.codes[~is_clean, rows] = numbers[which], codes[which]
