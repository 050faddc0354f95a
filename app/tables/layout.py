"""Find the separator, the header and the decimal mark from the first rows of a text table."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from .formats import SEPARATORS, SPACES
from .header import JUDGED_COLUMNS, JUDGED_ROWS, Rows, find_header, is_filled, usual_width
from .limits import DataError, check_cells
from .spelling import find_decimal_mark, is_number, tidy

OVERLONG = ["…"]  # stands for a row that could not be split
HEAD_BYTES, HEAD_ROWS = 2**21, 200

_NUMBERS_RUN_TOGETHER = re.compile(r"\s*(?:[-+]?[0-9][-+0-9.,eE]*\s+)+[-+]?[0-9][-+0-9.,eE]*\s*")


@dataclass(frozen=True)
class Layout:
    separator: str
    head: Rows  # the first rows, as they stand in the file
    header_row: int  # counted from 1; 0 if there is none
    rows_above: int  # above the first row of data
    offset: int  # the byte at which the data starts
    names: list[str]  # one for each column; may be empty or repeated
    notes: list[str]


def split_rows(lines: Iterator[bytes], separator: str) -> Iterator[list[str]]:
    texts = (line.decode(errors="replace") for line in lines)
    if separator == SPACES:
        texts = (text.replace("\t", " ").strip() for text in texts)
    try:
        yield from csv.reader(texts, delimiter=separator, skipinitialspace=True)
    except csv.Error:  # a cell of over 131,072 characters: the rows end with the one in which it starts
        yield OVERLONG


def find_layout(data: bytes, separator: str | None, header_row: int | None) -> Layout:
    """Study the top of `data`, which is UTF-8. Whatever is given as None is found."""
    if len(data) > HEAD_BYTES:
        data = data[: data.rfind(b"\n", 0, HEAD_BYTES) + 1]
        if not data:
            raise DataError(f"The first row is longer than {HEAD_BYTES // 2**20} MB, so this is not a table.")
    separator = separator or _find_separator(data)
    stream, head, ends = io.BytesIO(data), [], [0]
    for row in islice(split_rows(stream, separator), HEAD_ROWS + (header_row or 0)):
        check_cells(1, len(row))
        head.append(row)
        ends.append(stream.tell())
    if header_row is not None and not 0 <= header_row <= len(head):
        raise DataError(f"Row {header_row} cannot be the header: choose 1 to {len(head)}, or 0 for none.", "header_row")

    header_row, rows_above, notes = find_header(head, header_row, separator == SPACES)
    body = [row for row in head[rows_above:] if is_filled(row)]
    if not body:
        raise DataError("The table has a header but no rows of data.", "header_row")
    names = [tidy(cell) for cell in head[header_row - 1]] if header_row else []
    width = usual_width(body)
    if names and names[0].startswith("# "):  # as NumPy writes a header
        names[0] = names[0][2:]
    if separator == SPACES and len(names) > width:
        line = data[ends[header_row - 1] : ends[header_row]].decode().strip().removeprefix("#").strip()
        spellings = (line.split(), re.split(r"\s{2,}|\t", line))  # wider gaps set names of several words apart
        names = next(([tidy(name) for name in cells] for cells in spellings if len(cells) == width), names)
    if names and width == len(names) + 1 and _starts_with_row_names(body, separator):
        names.insert(0, "")
        notes.append("The header is one name short, so the first column was taken as row names, as R writes them.")
    elif not names or not any(is_filled(row[len(names) :]) for row in body):
        names += [""] * (width - len(names))
    if len(names) < 2:
        raise DataError("Only one column was found. Separate the cells with commas, semicolons, tabs or spaces.")
    return Layout(separator, head, header_row, rows_above, ends[rows_above], names, notes)


def judge_decimal_mark(layout: Layout, from_workbook: bool) -> tuple[str | None, str | None]:
    """The decimal mark that the first rows prove, and a cell that could be read either way."""
    doubtful = None
    for row in layout.head[layout.rows_above :]:
        # A workbook's true numbers arrive with points, which say nothing about numbers typed as text.
        mark, cell = find_decimal_mark([cell for cell in row if "," in cell] if from_workbook else row)
        if mark:
            return mark, None
        doubtful = doubtful or cell
    return None, doubtful


def _find_separator(data: bytes) -> str:
    """The first separator that cuts most rows into cells that make sense."""
    lines = [line for line in islice(io.BytesIO(data), HEAD_ROWS) if line.strip()]
    if declared := re.fullmatch(rb'"?sep=([\t;|,])"?\s*', lines[0]):
        return declared[1].decode()
    lines = [line[:4096] for line in lines if not line.startswith(b"#")] or lines
    scores = {}
    for separator in SEPARATORS:
        if separator != SPACES and not any(separator.encode() in line for line in lines):
            continue
        rows = list(split_rows(iter(lines), separator))
        judged = [row[:JUDGED_COLUMNS] for row in rows[len(rows) // 3 :][-JUDGED_ROWS:]]
        cut = [row for row in judged if len(row) > 1]
        numeric = [row for row in cut if any(map(is_number, row))]
        clean = [row for row in numeric if not any(_holds_several_numbers(cell) for cell in row)]
        score = tuple(2 * len(group) > len(judged) for group in (clean, numeric, cut))
        if all(score) and _spaces_fit_better(lines, rows, separator):
            return SPACES
        if all(score):
            return separator
        scores[separator] = score
    return max(scores, key=scores.__getitem__)


def _holds_several_numbers(cell: str) -> bool:
    return len(cell) < 1000 and bool(_NUMBERS_RUN_TOGETHER.fullmatch(cell)) and not is_number(cell)


def _spaces_fit_better(lines: list[bytes], rows: Rows, separator: str) -> bool:
    """Whether only spaces line up every row: with tabs typed for looks, or "name size" above "Ann 1,5"."""
    is_uneven = len(set(map(len, rows))) > 1
    if not is_uneven or not (separator == "\t" or (separator == "," and len(rows[0]) == 1)):
        return False
    by_spaces = list(split_rows(iter(lines), SPACES))
    last = by_spaces[-1]
    is_clean = any(map(is_number, last)) and not any(cell.endswith(",") for cell in last)
    return is_clean and len(last) > 1 and all(len(row) == len(last) for row in by_spaces)


def _starts_with_row_names(body: Rows, separator: str) -> bool:
    first = [row[0].strip() for row in body]
    if len(set(first)) < len(first) or not any(row[-1].strip() for row in body):
        return False
    counted = all(cell.isdigit() for cell in first) and (separator != "," or first[:3] == ["1", "2", "3"])
    return counted or not any(map(is_number, first))
