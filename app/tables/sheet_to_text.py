"""Turn one sheet of a workbook into tab-separated text. `workbook.py` runs this file as a process of its own.

The workbook comes on standard input. Standard output gets one line of JSON and then the table. Nothing is imported
from the package, so that it starts quickly.
"""

import contextlib
import csv
import io
import json
import sys
from itertools import islice
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

TOO_MUCH_TEXT = 3


def cap_memory(size: int) -> None:
    with contextlib.suppress(ImportError, ValueError):  # Windows has no such limits, and macOS refuses the second
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not write the upload to disk
        resource.setrlimit(resource.RLIMIT_AS, (size, size))


def holds_a_table(sheet: Any) -> bool:
    if sheet.height < 3 or sheet.width < 2:
        return False
    rows = islice(sheet.iter_rows(), 200)
    return sum(any(isinstance(cell, int | float) or str(cell)[:1].isdigit() for cell in row) for row in rows) >= 3


def choose_sheet(book: CalamineWorkbook, max_cells: int) -> Any:
    """The first visible sheet that holds a table, or else the fullest."""
    fullest = None
    for about in sorted(book.sheets_metadata, key=lambda about: about.visible != SheetVisibleEnum.Visible):
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if sheet.height * sheet.width > max_cells or holds_a_table(sheet):
                return sheet
            if fullest is None or sheet.height * sheet.width > fullest.height * fullest.width:
                fullest = sheet
    return fullest


def main(name: str | None, mark: str, memory: int, max_cells: int, max_bytes: int) -> None:
    cap_memory(memory)
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [about.name for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
    sheet = choose_sheet(book, max_cells) if name is None else None
    if name is not None and name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    out = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", newline="")
    found = sheet and {"name": sheet.name, "rows": sheet.height, "columns": sheet.width, "end": sheet.end}
    print(json.dumps({"sheets": names, "sheet": found}), file=out)
    if sheet and 0 < sheet.height * sheet.width <= max_cells:
        writer, written = csv.writer(out, delimiter="\t"), 0
        for row in sheet.iter_rows():
            if mark != ".":
                row = [repr(cell).replace(".", mark) if isinstance(cell, float) else cell for cell in row]
            written += writer.writerow(row)
            if written > max_bytes:
                sys.exit(TOO_MUCH_TEXT)
    out.flush()


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
