"""From bytes or pasted text to a table of named, typed columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shrinkage_core.progress import Progress

from .cells import Cells, missing_words, read_cells
from .columns import Column, Kind, classify
from .formats import DETECTED, SEPARATORS, SPACES, Reading
from .layout import Layout, find_layout, judge_decimal_mark
from .limits import DataError, check_bytes, check_cells, listed, quoted, unique_names
from .rows import data_rows
from .spelling import OTHER_MARK, find_decimal_mark, tidy
from .text import as_utf8
from .workbook import Sheet, is_workbook, read_sheet

PREVIEW_ROWS, PREVIEW_COLUMNS, LONGEST_NAME = 12, 60, 200


def column_names(headers: list[str]) -> list[str]:
    """Headers as names: an empty one becomes "column3", after its position."""
    return unique_names([header[:LONGEST_NAME] or f"column{place}" for place, header in enumerate(headers, 1)])


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    row_numbers: NDArray[np.intp]  # each row's number in the file, from 1
    reading: Reading = DETECTED  # how it was read, with nothing left to find
    sheets: tuple[str, ...] = ()
    top_rows: tuple[tuple[str, ...], ...] = ()  # the top left of the file as it stands, for choosing the header row
    notes: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def find(self, names: Iterable[str], setting: str | None = None) -> list[Column]:
        """The columns with these names, in any letter case, or at these positions from 1."""
        exact = {column.name: column for column in self.columns}
        loose = {str(place): column for place, column in enumerate(self.columns, 1)}
        loose |= {column.name.casefold(): column for column in reversed(self.columns)}
        found = []
        for name in names:
            if not (column := exact.get(name) or loose.get(tidy(name).casefold())):
                raise DataError(
                    f"There is no column {quoted(name)}. The columns are {listed(self.names, 12)}.", setting
                )
            found.append(column)
        return found

    def preview(self, rows: int = PREVIEW_ROWS, columns: int = PREVIEW_COLUMNS, last: int = 3) -> dict[int, list[str]]:
        """The first and the last rows as they were understood, by their numbers in the file."""
        every, shown = range(len(self.row_numbers)), self.columns[:columns]
        places = [*every[:rows], *every[max(0, len(every) - last) :]]
        return {int(self.row_numbers[at]): [column.text(at)[:LONGEST_NAME] for column in shown] for at in places}


def table_from_columns(columns: Mapping[str, ArrayLike]) -> Table:
    """A table of numbers that needs no reading, such as a teaching data set."""
    made = tuple(Column(name, Kind.NUMBER, np.asarray(values, dtype=float)) for name, values in columns.items())
    return Table(made, np.arange(1, len(made[0].numbers) + 1))


def read_table(source: bytes | str, reading: Reading = DETECTED, *, progress: Progress | None = None) -> Table:
    """Read a file's bytes, or pasted text. A fault in one column raises nothing until that column is used."""
    check_bytes(len(source))
    if reading.decimal not in (None, *OTHER_MARK):
        raise DataError("The decimal mark must be '.' or ','.", "decimal")
    if reading.separator not in (None, *SEPARATORS):
        raise DataError(f"Cells can be separated by {', '.join(SEPARATORS.values())}.", "separator")
    if isinstance(source, bytes) and is_workbook(source):
        sheet = read_sheet(source, reading.sheet, reading.decimal or ".", progress)
        try:
            return _read_rows(source, sheet, reading, progress)
        except DataError as error:
            error.sheets = sheet.all_names
            raise
    if reading.sheet is not None:
        raise DataError("This is not a workbook, so it has no sheets.", "sheet")
    return _read_rows(source, None, reading, progress)


def _read_rows(source: bytes | str, sheet: Sheet | None, reading: Reading, progress: Progress | None) -> Table:
    data, encoding = as_utf8(sheet.text.decode() if sheet else source, reading.encoding)
    if isinstance(source, str):
        check_bytes(len(data))
    layout = find_layout(data, "\t" if sheet else reading.separator, reading.header_row)

    proved, doubtful = (reading.decimal, None) if reading.decimal else judge_decimal_mark(layout, bool(sheet))
    mark = proved or "."
    again = replace(reading, decimal=",")
    if sheet and mark == "," and not reading.decimal:
        return read_table(source, again, progress=progress)
    cells = read_cells(data, layout, mark, missing_words(reading.missing), progress)
    if not proved and find_decimal_mark(text for text in cells.texts[:100_000] if "," in text)[0] == ",":
        return read_table(source, again, progress=progress)  # the first decimal comma came after the first rows

    table = _assemble(cells, layout, mark, sheet)
    if not proved and layout.separator == ";":
        mark = ","  # which no cell shows, but which goes with semicolons
    found = Reading(sheet.name if sheet else None, layout.header_row, mark, layout.separator, reading.missing, encoding)
    if encoding != "utf-8":
        table = replace(table, notes=(f"The text was read as {encoding}.", *table.notes))
    return _with_doubt(replace(table, reading=found), layout) if doubtful else replace(table, reading=found)


def _assemble(cells: Cells, layout: Layout, mark: str, sheet: Sheet | None) -> Table:
    notes = list(layout.notes)
    if sheet and len(sheet.all_names) > 1:
        notes.insert(0, f"Read sheet {quoted(sheet.name)} of {listed(sheet.all_names)}.")
    kept = data_rows(cells, layout, notes)
    row_numbers = kept + layout.rows_above + 1
    check_cells(len(kept), len(layout.names))
    rows: Any = slice(len(kept)) if kept[-1] + 1 == len(kept) else kept

    columns = []
    headers = [name[:LONGEST_NAME] for name in layout.names]
    names = column_names(headers)
    for header, name, numbers, codes in zip(headers, names, cells.numbers, cells.codes, strict=True):
        codes = codes[rows]
        column = Column(name, Kind.NUMBER, numbers[rows], codes if codes.any() else None, cells.texts)
        column = classify(column, header if layout.header_row else None, row_numbers, mark)
        if header or column.kind != Kind.EMPTY:
            columns.append(column)
    if renamed := [name for header, name in zip(headers, names, strict=True) if header and name != header]:
        notes.append(f"Repeated column names were numbered: {listed(renamed)}.")
    top = layout.head[: max(PREVIEW_ROWS, min(layout.rows_above + 3, 50))]
    return Table(
        columns=tuple(columns),
        row_numbers=row_numbers,
        sheets=sheet.all_names if sheet else (),
        top_rows=tuple(tuple(tidy(cell[:LONGEST_NAME]) for cell in row[:PREVIEW_COLUMNS]) for row in top),
        notes=tuple(notes),
    )


def _with_doubt(table: Table, layout: Layout) -> Table:
    """Deal with cells such as 1,234 or 1.234, when no other cell shows which mark is the decimal one."""
    doubts: dict[int, tuple[int, str]] = {}
    for row, texts in enumerate(layout.head[layout.rows_above :], layout.rows_above + 1):
        for at, text in enumerate(texts):
            if at not in doubts and ("," in text or not table.sheets) and find_decimal_mark([text])[1]:
                doubts[at] = row, text
    # Separators of commas or spaces go with decimal points.
    if layout.separator in (",", SPACES) and not any("," in text for _, text in doubts.values()):
        return table
    names = column_names(layout.names)
    problems = {
        names[at]: f"Row {row}, column {quoted(names[at])}: in {quoted(text.strip())} the mark could be decimal or "
        "could group thousands. Choose the decimal mark."
        for at, (row, text) in doubts.items()
        if at < len(names)
    }
    columns = tuple(
        replace(column, problem=problems[column.name], setting="decimal")
        if column.name in problems and column.kind == Kind.NUMBER
        else column
        for column in table.columns
    )
    return replace(table, columns=columns, reading=replace(table.reading, decimal=None))
