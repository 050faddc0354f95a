"""Find the separator, the header and the decimal mark from the first rows of a text table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from .limits import DataError, check_cells, listed, rows_named
from .spelling import MISSING, find_decimal_mark, is_date, is_number, tidy

SPACES = " "  # as a separator: any run of spaces and tabs
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", SPACES: "spaces"}
HEAD_BYTES, HEAD_ROWS = 2**21, 200
JUDGED_ROWS, JUDGED_COLUMNS = 12, 40

Rows = list[list[str]]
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
    except csv.Error:
        raise DataError("A cell is longer than 131,072 characters. Is a quotation mark never closed?") from None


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

    header_row, rows_above, notes = _find_header(head, header_row)
    body = [row for row in head[rows_above:] if _is_filled(row)]
    if not body:
        raise DataError("The table has a header but no rows of data.", "header_row")
    names = [tidy(cell) for cell in head[header_row - 1]] if header_row else []
    width = _usual_width(body)
    if names and width == len(names) + 1 and _starts_with_row_names(body, separator):
        names.insert(0, "")
        notes.append("The header is one name short, so the first column was taken as row names, as R writes them.")
    elif not names or not any(_is_filled(row[len(names) :]) for row in body):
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


def _is_filled(row: list[str]) -> bool:
    return any(cell.strip() for cell in row)


def _usual_width(rows: Rows) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width))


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
        if all(score) and not (separator == "," and _commas_are_decimal(lines, rows)):
            return separator
        scores[separator] = score
    return SPACES if all(scores.get(",", [False])) else max(scores, key=scores.__getitem__)


def _holds_several_numbers(cell: str) -> bool:
    return len(cell) < 1000 and bool(_NUMBERS_RUN_TOGETHER.fullmatch(cell)) and not is_number(cell)


def _commas_are_decimal(lines: list[bytes], by_commas: Rows) -> bool:
    """Whether spaces line up every row and commas do not, as in "name size" above "Ann 1,5"."""
    by_spaces = list(split_rows(iter(lines), SPACES))
    return (
        len(by_commas[0]) == 1
        and len(set(map(len, by_spaces))) == 1
        and len(by_spaces[0]) > 1
        and any(map(is_number, by_spaces[-1]))
        and not any(cell.endswith(",") for cell in by_spaces[-1])
    )


def _starts_with_row_names(body: Rows, separator: str) -> bool:
    first = [row[0].strip() for row in body]
    if len(set(first)) < len(first) or not any(row[-1].strip() for row in body):
        return False
    counted = all(cell.isdigit() for cell in first) and (separator != "," or first[:3] == ["1", "2", "3"])
    return counted or not any(map(is_number, first))


def _find_header(head: Rows, chosen: int | None) -> tuple[int, int, list[str]]:
    """The header's row number, the number of rows above the data, and what to tell the user.

    A header is a wide row with words in the columns that hold numbers or dates further down.
    """
    filled = [index for index, row in enumerate(head) if _is_filled(row)]
    if not filled:
        raise DataError("The file holds no data.")
    lower = [head[index] for index in filled[len(filled) // 2 :][-JUDGED_ROWS:]]
    width = _usual_width(lower)
    watched = range(width) if width <= 2 * JUDGED_COLUMNS else [*range(JUDGED_COLUMNS), width - 1]
    columns = {at: [row[at].strip() for row in lower if at < len(row)] for at in watched}
    numeric = [at for at, cells in columns.items() if _holds_values(cells)]
    usual = sorted(sum(bool(cell.strip()) for cell in row) for row in lower)[len(lower) // 2]

    def is_wide(index: int) -> bool:
        row = head[index]
        is_remark = row[0].startswith("#") and len(row) != width
        return 2 * sum(bool(cell.strip()) for cell in row) > usual and not is_remark

    def words_and_values(index: int) -> tuple[set[str], int]:
        cells = [head[index][at].strip() for at in numeric if at < len(head[index])]
        values = [cell for cell in cells if _is_value(cell)]
        return set(cells) - set(values) - MISSING, len(values)

    def fit_as_header(index: int) -> tuple[bool, bool, int]:
        row = head[index]
        is_units = all(cell.strip()[:1] in ("", "(", "[", "-") for cell in row)
        return 0 <= width - len(row) <= 1, not is_units, len(words_and_values(index)[0])

    header = chosen
    if header is None:
        header, run = 0, 0
        for index in filled:
            words, values = words_and_values(index)
            if is_wide(index) and (words or not numeric) and not (run and values):
                after_gap = index > 0 and not _is_filled(head[index - 1]) and not values and bool(numeric)
                best = fit_as_header(header - 1) if header else None
                if best is None or fit_as_header(index) > best or (after_gap and fit_as_header(index) == best):
                    header = index + 1
            run = run + 1 if is_wide(index) and values and not words else 0
            if run == 3 or (header and not numeric):
                break
        top = next((index for index in filled if is_wide(index)), filled[0])
        if not header and _counts_columns(head[top]) and not any(map(_counts_columns, head[top + 1 : top + 2])):
            header = top + 1

    notes = []
    if header:
        rows_above = header
        for index in [index for index in filled if index >= header][:3]:
            cells = [head[index][at].strip() for at in numeric if at < len(head[index])]
            words, values = words_and_values(index)
            is_remark = sum(cell not in MISSING for cell in cells) > 1 or len(numeric) > 1
            if values or not words or not (is_remark or all(word[0] in "([-:" for word in words)):
                break
            rows_above = index + 1
        if chosen is None and words_and_values(header - 1)[1]:
            notes.append(f"Row {header} was taken as the header although it holds numbers.")
    else:
        rows_above = next((index for index in filled if is_wide(index) or words_and_values(index)[1]), 0)
        notes.append(f"No header was {'found' if chosen is None else 'used'}, so the columns are numbered.")
    if skipped := [index + 1 for index in filled if index < rows_above and index + 1 != header]:
        first = [tidy(cell) for cell in head[skipped[0] - 1] if cell.strip()]
        notes.append(f"Skipped {rows_named(skipped)} above the data, taken as titles or units ({listed(first, 3)}).")
    return header, rows_above, notes


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _holds_values(cells: list[str]) -> bool:
    present = [cell for cell in cells if cell not in MISSING]
    return bool(present) and 2 * sum(map(_is_value, present)) >= len(present)


def _counts_columns(row: list[str]) -> bool:
    """Whether a row is 0, 1, 2, … as pandas names columns, or a run of years."""
    numbers = [int(cell) for cell in row if re.fullmatch("[0-9]{1,5}", cell)]
    if len(numbers) < max(2, len(row) - 2) or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return False
    return 1800 < numbers[0] < 2200 or (numbers[0] == 0 and len(numbers) > 2)
