"""Turn one sheet of a workbook into tab-separated text. `workbook.py` runs this file as a process of its own.

The workbook comes on standard input. Standard output gets one line of JSON and then the table. Nothing is imported
from the package, so that it starts quickly.
"""

import contextlib
import csv
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

UNSAVED_FORMULA = re.compile(rb'<f(?<!t="str"><f)\b[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')


def choose_sheet(sheets: Iterator[Any], max_cells: int) -> Any:
    """The first sheet with three rows that hold numbers, or else the fullest."""
    fullest, most = None, -1
    for sheet in sheets:
        size, rows = sheet.height * sheet.width, islice(sheet.iter_rows(), 200) if sheet.width > 1 else ()
        if size > max_cells or sum(any(str(cell).lstrip("-")[:1].isdigit() for cell in row) for row in rows) >= 3:
            return sheet
        fullest, most = (sheet, size) if size > most else (fullest, most)
    return fullest


def has_unsaved_formulas(data: io.BytesIO) -> bool:
    """Programs other than spreadsheets write formulas without their results, and those cells are read as empty."""
    archive = zipfile.ZipFile(data)
    parts = (archive.open(name) for name in archive.namelist() if "worksheets/" in name)
    return any(UNSAVED_FORMULA.search(text) for part in parts for text in iter(partial(part.read, 2**22), b""))


def main(name: str | None, mark: str, memory: int, max_cells: int, max_bytes: int) -> None:
    with contextlib.suppress(ImportError, ValueError):  # Windows has no such limits, and macOS refuses the second
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not write the upload to disk
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    book = CalamineWorkbook.from_filelike(data := io.BytesIO(sys.stdin.buffer.read()))
    sheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
    visible_first = sorted(sheets, key=lambda about: about.visible != SheetVisibleEnum.Visible)
    wanted = [about.name for about in visible_first if name in (None, about.name)]
    sheet = choose_sheet((book.get_sheet_by_name(each, load_merged_cells=False) for each in wanted), max_cells)
    unsaved = data.getvalue().startswith(b"PK") and has_unsaved_formulas(data)
    out = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", newline="")
    found = sheet and {"name": sheet.name, "rows": sheet.height, "columns": sheet.width, "end": sheet.end}
    print(json.dumps({"sheets": [about.name for about in sheets], "sheet": found, "unsaved": unsaved}), file=out)
    if sheet and 0 < sheet.height * sheet.width <= max_cells:
        writer, written = csv.writer(out, delimiter="\t"), 0
        for row in sheet.iter_rows():
            row = [repr(cell).removesuffix(".0").replace(".", mark) if type(cell) is float else cell for cell in row]
            written += writer.writerow(row)
            if written > max_bytes:
                raise MemoryError
    out.flush()


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
