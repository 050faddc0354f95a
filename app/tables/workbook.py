"""Read a workbook in a separate process, under a cap on memory and time.

A few kilobytes of workbook can ask for gigabytes: by unpacking huge, by repeating one long text, or by holding one
far-away cell. The reader then aborts its whole process, so that process must not be the server.
"""

import io
import json
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from shrinkage_core.progress import Progress

from . import limits
from .limits import DataError, listed, quoted

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CLEAR = "Delete any stray cells far from the table, or save the sheet as CSV."
_UNSAVED = "The workbook has formulas with no saved values, which count as empty. Open it in a spreadsheet and save it."
_DAMAGED = "The file is not a workbook that can be read: it may be damaged, or locked with a password."


@dataclass(frozen=True)
class Sheet:
    name: str
    all_names: tuple[str, ...]
    text: bytes  # tab-separated, with the sheet's own row numbers
    unsaved: str  # a warning, if there are formulas with no saved values
    notes: list[str]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheet(data: bytes, name: str | None, mark: str, progress: Progress | None) -> Sheet:
    """The named sheet, or the first that holds a table, with its numbers written with this decimal mark."""
    if data.startswith(_ZIP):
        _check_unpacked_size(data)
    first_line, _, text = _convert(data, name, mark, progress).partition(b"\n")
    about = json.loads(first_line)
    sheet, sheets = about["sheet"], about["sheets"]
    if sheet is None:
        wanted = "sheet of cells" if name is None else f"sheet {quoted(name)}"
        raise DataError(f"The workbook has no {wanted}. Its sheets are {listed(sheets)}.", "sheet", sheets)
    if sheet["rows"] * sheet["columns"] > limits.MAX_CELLS:
        row, column = (index + 1 for index in sheet["end"])
        reaches = f"Sheet {quoted(sheet['name'])} reaches row {row:,} and column {column:,}"
        raise DataError(f"{reaches}; the limit is {limits.MAX_CELLS:,} cells. {_CLEAR}", "sheet", sheets)
    name, unsaved = sheet["name"], _UNSAVED * about["unsaved"]
    if not text:
        others = f"The sheets are {listed(sheets)}."
        raise DataError(f"Sheet {quoted(name)} is empty. {unsaved or others}", "sheet", sheets)
    notes = [f"Read sheet {quoted(name)} of {listed(sheets)}." * (len(sheets) > 1), unsaved]
    return Sheet(name, tuple(sheets), text, unsaved, list(filter(None, notes)))


def _check_unpacked_size(data: bytes) -> None:
    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise DataError(_DAMAGED) from None
    if size > (most := limits.MAX_UNPACKED_BYTES):
        raise DataError(f"The workbook unpacks to {size // 2**20:,} MB; the limit is {most // 2**20} MB.")


def _convert(data: bytes, name: str | None, mark: str, progress: Progress | None) -> bytes:
    request = [name, mark, limits.WORKBOOK_MEMORY, limits.MAX_CELLS, 3 * limits.MAX_BYTES]
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_to_text.py")), json.dumps(request)]
    deadline, pipe = time.monotonic() + limits.WORKBOOK_SECONDS, subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as child, ThreadPoolExecutor(1) as pool:
        talk = pool.submit(child.communicate, data)
        try:
            while not wait([talk], timeout=0.1).done:
                if time.monotonic() > deadline:
                    raise DataError(f"The workbook takes over {limits.WORKBOOK_SECONDS} s to read. Save it as CSV.")
                if progress:
                    progress(0.0)  # the caller's chance to cancel
        finally:
            child.kill()
        output, complaint = talk.result()
    if child.returncode == 0:
        return output
    if child.returncode == 1 and b"MemoryError" not in complaint and b"limit exceeded" not in complaint:
        raise DataError(_DAMAGED)
    most = f"{limits.MAX_CELLS:,} cells, counting empty ones, and {limits.WORKBOOK_MEMORY // 2**20:,} MB of memory"
    raise DataError(f"The sheet is too large once unpacked: the limits are {most}. {_CLEAR}", "sheet")
