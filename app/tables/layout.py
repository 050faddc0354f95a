"""Find the separator, the header and the names from the first rows of a text table."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from statistics import multimode

from .formats import SEPARATORS, SPACES
from .header import JUDGED_COLUMNS, JUDGED_ROWS, Rows, find_header
from .limits import DataError, check_cells, listed, rows_named
from .spelling import MISSING, is_number, tidy

OVERLONG = ["…"]  # stands for a row that could not be split
HEAD_BYTES, HEAD_ROWS = 2**21, 200

_NOT_DIGIT = re.compile(r"[^-+0-9.,eE]|^\D+$")
_RUN_TOGETHER = re.compile(r"\s*[-+]?[0-9][-+0-9.,eE]*+(?:\s++[-+]?[0-9][-+0-9.,eE]*+)++\s*")
_UNCUT = re.compile(r"[\t;|]|,$|[^\d\s],\S|,[^\d\s]")  # a cell that still holds a separator


@dataclass(frozen=True)
class Layout:
    separator: str
    head: Rows  # the first rows, as they stand in the file
    header_row: int  # counted from 1; 0 if there is none
    rows_above: int  # above the first row of data
    offset: int  # the byte at which the data starts
    names: list[str]  # one for each column; may be empty or repeated
    worded: set[int]  # the columns that do not start with bare numbers
    notes: list[str]

    def uneven(self, index: int, length: int, fix: str) -> DataError:
        others = f"the header in row {self.header_row} has" if self.header_row else "most rows have"
        row = self.rows_above + index + 1
        return DataError(f"Row {row} has {length} cells, but {others} {len(self.names)}. {fix}", "header_row")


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
    if len(data) > HEAD_BYTES and not (data := data[: data.rfind(b"\n", 0, HEAD_BYTES) + 1]):
        raise DataError(f"The first row is longer than {HEAD_BYTES // 2**20} MB, so this is not a table.")
    separator = separator or _find_separator(data)
    stream, head, ends = io.BytesIO(data), [], [0]
    for row in islice(split_rows(stream, separator), HEAD_ROWS + (header_row or 0)):
        check_cells(1, len(row))
        head.append([cell.strip() for cell in row])
        ends.append(stream.tell())
    if header_row is not None and not 0 <= header_row <= len(head):
        raise DataError(f"Row {header_row} cannot be the header: choose 1 to {len(head)}, or 0 for none.", "header_row")

    header_row, rows_above = find_header(head, header_row, separator == SPACES)
    if not (body := [row for row in head[rows_above:] if any(row)]):
        raise DataError("The table has a header but no rows of data.", "header_row")
    names = [tidy(cell) for cell in head[header_row - 1]] if header_row else []
    notes = [] if header_row else ["No header was read, so the columns are numbered."]
    if any(map(is_number, names)):
        notes.append(f"Row {header_row} was taken as the header although it holds numbers.")
    if skipped := [number for number, row in enumerate(head[:rows_above], 1) if any(row) and number != header_row]:
        first = listed([tidy(cell) for cell in head[skipped[0] - 1] if cell], 3)
        notes.append(f"Skipped {rows_named(skipped)} above the data, taken as titles or units ({first}).")
    width, firsts = max(multimode(map(len, body))), [row[0] for row in body]
    if names and names[0].startswith("# "):  # as NumPy writes a header
        names[0] = names[0][2:]
    if separator == SPACES and len(names) > width:
        line = data[ends[header_row - 1] : ends[header_row]].decode().strip().removeprefix("#").strip()
        spellings = (line.split(), re.split(r"\s{2,}|\t", line))  # wider gaps set names of several words apart
        names = next(([tidy(name) for name in cells] for cells in spellings if len(cells) == width), names)
    is_counted = all(map(str.isdigit, firsts)) and (separator != "," or firsts[:3] == ["1", "2", "3"])
    are_row_names = len(set(firsts)) == len(body) and (is_counted or not any(map(is_number, firsts)))
    if 0 < len(names) == width - 1 and are_row_names and any(row[-1] for row in body):
        names.insert(0, "")
        notes.append("The header is one name short, so the first column was taken as row names, as R writes them.")
    elif not names or not any(any(row[len(names) :]) for row in body):
        names += [""] * (width - len(names))
    if len(names) < 2:
        raise DataError("Only one column was found. Separate the cells with commas, semicolons, tabs or spaces.")
    columns = enumerate(zip_longest(*body, fillvalue=""))
    worded = {at for at, cells in columns if any(map(_NOT_DIGIT.search, set(cells[:50]) - set(MISSING)))}
    return Layout(separator, head, header_row, rows_above, ends[rows_above], names, worded, notes)


def _find_separator(data: bytes) -> str:
    """The first separator that cuts most rows into cells with a number among them, and best of all evenly."""
    lines = [line[:4096] for line in islice(io.BytesIO(data), HEAD_ROWS) if line.strip()]
    if declared := re.fullmatch(rb'"?sep=([\t;|,])"?\s*', b"".join(lines[:1])):
        return declared[1].decode()
    lines = [line + b'"' * (len(line) == 4096 and line.count(b'"') % 2) for line in lines]  # if cut inside a cell
    lines = [line for line in lines if not line.startswith(b"#")] or lines

    def score(separator: str) -> list[bool]:
        rows = list(split_rows(iter(lines), separator))
        judged = [row[:JUDGED_COLUMNS] for row in rows[len(rows) // 3 :][-JUDGED_ROWS:]]
        cut = [row for row in judged if len(row) > 1]
        numeric = [row for row in cut if any(map(is_number, row))]
        clean = [row for row in numeric if all(is_number(cell) or not _RUN_TOGETHER.fullmatch(cell) for cell in row)]
        is_even = len(set(map(len, rows))) == 1 and not any(_UNCUT.search(cell) for row in cut for cell in row)
        return [*(2 * len(group) > len(judged) for group in (clean, numeric, cut)), is_even and bool(clean)]

    return max(SEPARATORS, key=score)
