"""From bytes or pasted text to a table of named, typed columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from shrinkage_core import Progress

from .cells import Cells, read_cells
from .columns import Column, Indices, Kind, classify
from .formats import DETECTED, SEPARATORS, SPACES, Reading
from .layout import Layout, find_layout
from .limits import DataError, check_bytes, check_cells, listed, quoted, rows_named, unique_names
from .spelling import OTHER_MARK, possible_marks, tidy
from .summaries import summary_rows
from .text import as_utf8
from .workbook import Sheet, is_workbook, read_sheet

PREVIEW_ROWS, PREVIEW_COLUMNS, LONGEST_NAME = 12, 60, 200


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    row_numbers: Indices  # each row's number in the file, from 1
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
                known = listed(self.names, 12)
                raise DataError(f"There is no column {quoted(name)}. The columns are {known}.", setting)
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
    if isinstance(source, str):
        return read_table(source.encode(errors="replace"), replace(reading, encoding=None), progress=progress)
    if not is_workbook(source):
        if reading.sheet is not None:
            raise DataError("This is not a workbook, so it has no sheets.", "sheet")
        return _read(source, None, reading, progress)
    sheet = read_sheet(source, reading.sheet, reading.decimal or ".", progress)
    try:
        return _read(source, sheet, reading, progress)
    except DataError as error:
        raise DataError(f"{error} {sheet.unsaved}".strip(), error.setting, sheet.all_names) from None


def _read(source: bytes, sheet: Sheet | None, reading: Reading, progress: Progress | None) -> Table:
    data, encoding = as_utf8(sheet.text, None) if sheet else as_utf8(source, reading.encoding)
    layout = find_layout(data, "\t" if sheet else reading.separator, reading.header_row)
    mark, doubts = (reading.decimal, {}) if reading.decimal else _decimal_mark(layout, bool(sheet))
    cells = read_cells(data, layout, mark or ".", {"", *map(tidy, reading.missing)}, progress)
    is_late_comma = not mark and "," in map(possible_marks, islice(cells.places, 100_000))
    if is_late_comma or (sheet and mark == "," != reading.decimal):  # a sheet's true numbers then need commas too
        return read_table(source, replace(reading, decimal=","), progress=progress)

    notes = [*(sheet.notes if sheet else []), *[f"The text was read as {encoding}."] * (encoding != "utf-8")]
    notes += layout.notes
    kept = _data_rows(cells, layout, notes)
    check_cells(len(kept), len(layout.names))
    row_numbers, rows = kept + layout.rows_above + 1, slice(len(kept)) if kept[-1] + 1 == len(kept) else kept
    headers, texts, columns = [name[:LONGEST_NAME] for name in layout.names], list(cells.places), []
    names = unique_names([header or f"column{place}" for place, header in enumerate(headers, 1)])
    if renamed := [name for header, name in zip(headers, names, strict=True) if header and name != header]:
        notes.append(f"Repeated column names were numbered: {listed(renamed)}.")
    for at, (header, name) in enumerate(zip(headers, names, strict=True)):
        column = Column(name, Kind.NUMBER, cells.numbers[at, rows], cells.codes[at, rows], texts)
        column = classify(column, header if layout.header_row else None, row_numbers, mark or ".")
        if at in doubts and column.kind == Kind.NUMBER:
            where = f"Row {doubts[at][0]}, column {quoted(name)}: in {quoted(doubts[at][1])}"
            why = "the mark could be decimal or could group thousands. Choose the decimal mark."
            column = replace(column, problem=f"{where} {why}", setting="decimal")
        if column.kind == Kind.EMPTY and sheet and sheet.unsaved:
            column = replace(column, problem=f"Column {quoted(name)} is empty. {sheet.unsaved}")
        if header or column.kind != Kind.EMPTY:
            columns.append(column)
    mark = mark or (None if doubts else "," if layout.separator == ";" else ".")
    found = Reading(sheet.name if sheet else None, layout.header_row, mark, layout.separator, reading.missing, encoding)
    head = layout.head[: max(PREVIEW_ROWS, min(layout.rows_above + 3, 50))]
    top = tuple(tuple(tidy(cell[:LONGEST_NAME]) for cell in row[:PREVIEW_COLUMNS]) for row in head)
    return Table(tuple(columns), row_numbers, found, sheet.all_names if sheet else (), top, tuple(notes))


def _decimal_mark(layout: Layout, is_sheet: bool) -> tuple[str | None, dict[int, tuple[int, str]]]:
    """The mark that the first rows prove; or else, by column, the row and text of a cell such as 1,234."""
    doubts: dict[int, tuple[int, str]] = {}
    for row, texts in enumerate(layout.head[layout.rows_above :], layout.rows_above + 1):
        # A sheet's true numbers arrive with points, which say nothing about numbers typed as text.
        marks = [possible_marks(text) if "," in text or not is_sheet else "" for text in texts]
        if "." in marks or "," in marks:
            return max(OTHER_MARK, key=marks.count), {}
        doubts = {at: (row, texts[at]) for at, both in enumerate(marks) if both} | doubts
    goes_with_points = layout.separator in (",", SPACES) and not any("," in text for _, text in doubts.values())
    return None, {} if goes_with_points else doubts


def _data_rows(cells: Cells, layout: Layout, notes: list[str]) -> Indices:
    """The rows that are not blank, nor summaries, nor remarks below the table."""
    has_number = np.asarray(~np.isnan(cells.numbers).all(axis=0))
    is_filled = has_number if has_number.all() else has_number | (cells.codes.max(axis=0) > 0)
    if not (kept := np.flatnonzero(is_filled)).size:
        raise DataError("The table has a header but no rows of data.", "header_row")
    end = len(kept)
    while end > max(2, len(kept) - 20) and has_number.any() and not has_number[row := kept[end - 1]]:
        if 2 * np.count_nonzero(cells.codes[:, row]) > len(cells.codes) and row == kept[end - 2] + 1:
            break  # a full row that follows on directly is data with a fault in it
        end -= 1
    remarks, summaries = kept[end:], summary_rows(cells, kept[:end])
    kept = np.delete(kept[:end], np.searchsorted(kept, summaries))
    short = np.intersect1d(list(cells.short), kept).astype(int) if cells.short else kept[:0]
    if short.size and layout.separator == SPACES:  # here nothing shows which cell is the absent one
        raise layout.uneven(int(short[0]), cells.short[int(short[0])], "Write NA for an empty cell.")
    for rows, note in [
        (summaries, "Skipped {}, taken as totals or other summaries."),
        (remarks, "Skipped {} below the data, taken as remarks."),
        (kept[0] + np.flatnonzero(~is_filled[kept[0] : kept[-1]]), "Skipped {}, with no values."),
        (short, "The number of cells differs from the header's in {}; the last ones were taken as empty."),
    ]:
        notes += [note.format(rows_named(rows + layout.rows_above + 1))] if rows.size else []
    return kept
