"""What a table may weigh, the error that says why one cannot be used, and how names stand in messages."""

from collections.abc import Sequence
from typing import Any

MAX_BYTES = 50 * 2**20
MAX_CELLS = 10_000_000  # in the file, and again once text columns have become indicators
MAX_INPUTS = 5_000
MAX_COLUMNS = 16_384  # a spreadsheet's own limit

MAX_UNPACKED_BYTES = 400 * 2**20
WORKBOOK_MEMORY = 1280 * 2**20
WORKBOOK_SECONDS = 60


class DataError(ValueError):
    """A fault in the user's data or choices, as one line of plain text.

    `setting` names the field of `Reading`, `Choices` or `Options` that can mend it, if there is one.
    `sheets` lists a workbook's sheets when the fault is in one of them, since another may do.
    """

    def __init__(self, message: str, setting: str | None = None, sheets: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.setting, self.sheets = setting, tuple(sheets)


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise DataError(f"The file is larger than the limit of {MAX_BYTES // 2**20} MB.")


def check_cells(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise DataError(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise DataError(f"The table has {rows:,} rows of {columns:,} columns; the limit is {MAX_CELLS:,} cells.")


def quoted(text: str) -> str:
    """A user's text as it stands in a message: short, on one line and free of control characters."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return f"'{shown}…'" if len(text) > 60 else f"'{shown}'"


def listed(items: Any, most: int = 8) -> str:
    """The first few names or row numbers, for a message."""
    shown = ", ".join(quoted(item) if isinstance(item, str) else str(item) for item in items[:most])
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown


def rows_named(rows: Any) -> str:
    return f"row {rows[0]}" if len(rows) == 1 else f"rows {listed(rows)}"


def unique_names(names: list[str]) -> list[str]:
    """The names, with repeats numbered as "x (2)"."""
    taken, counts, unique = set(names), dict.fromkeys(names, 0), []
    for name in names:
        counts[name] += 1
        new = name
        if counts[name] > 1:
            while (new := f"{name} ({counts[name]})") in taken:
                counts[name] += 1
            taken.add(new)
        unique.append(new)
    return unique
