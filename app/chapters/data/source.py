"""From an upload or a teaching data set to a table, and the preview of how it was read."""

import re
from dataclasses import dataclass
from functools import cache
from hashlib import sha256

from shrinkage_core import Progress

from ... import tables
from ...framework.errors import UserError
from ...framework.operations import action, output
from ...framework.session import Session
from ...framework.update import Update
from ...tables import SEPARATOR_NAMES, DataError, Reading, Table
from ...tables.limits import check_bytes
from ..data_sets import dataset
from .settings import DECIMAL_MARKS, OWN, DataSettings
from .workspace import Unread, Workspace, check_room, table_size, workspace

PREVIEW_ROWS = 8
_CONTROLS = {"header_row": "header", "categorical": "categories"}


@dataclass(frozen=True)
class Lost:
    """The details of an output whose upload the server does not have, as after a lost connection."""

    lost: bool = True


def explained(error: DataError) -> str:
    """The message, and which control can mend it."""
    control = DataSettings.fields().get(_CONTROLS.get(error.setting or "", error.setting or ""))
    return f"{error} (See “{control.label}”.)" if control else str(error)


@action(per_session=True, takes_bytes=True)
def receive(session: Session, payload: bytes, /, upload: str, size: int, offset: int) -> None:
    """Take one piece of a file of `size` bytes. The table in use stays until the whole of the new one has been read."""
    space = workspace(session)
    token, pieces = (upload, []) if offset == 0 else space.arriving
    if token == upload:
        space.arriving = "", []  # and so it stays, if this piece is refused
    try:
        check_bytes(max(size, offset + len(payload)))
    except DataError as error:
        raise UserError(str(error)) from None
    if token != upload or offset != sum(map(len, pieces)) or offset + len(payload) > size:
        raise UserError("Part of the file went astray. Choose it again.")
    check_room(size)
    space.arriving = token, [*pieces, payload]


@action(per_session=True)
def abandon(session: Session, /, upload: str) -> None:
    if (space := workspace(session)).arriving[0] == upload:
        space.arriving = "", []


@action(per_session=True, slow=True, takes_bytes=True)
def open_upload(
    session: Session, progress: Progress, payload: bytes, /, upload: str, size: int, offset: int
) -> str | None:
    """Take the last piece, and read the file. Returns a mark that is the same for tables with the same columns."""
    receive(session, payload, upload, size, offset)
    space = workspace(session)
    file = upload, b"".join(space.arriving[1])
    abandon(session, upload)
    table = _read(file[1], Reading(), progress)
    if isinstance(table, Unread) and not table.mendable:
        raise UserError(table.message)
    progress(1)  # the last chance to cancel
    space.file, space.table.kept = file, ((upload, Reading()), table)
    return None if isinstance(table, Unread) else sha256(repr(table.names).encode()).hexdigest()


def _read(data: bytes, reading: Reading, progress: Progress) -> Table | Unread:
    try:
        table = tables.read_table(data, reading, progress=progress)
    except DataError as error:
        return Unread(explained(error), error.sheets, bool(error.setting) or len(error.sheets) > 1)
    check_room(len(data) + table_size(table))
    return table


@cache
def _teaching_table(data: str) -> Table:
    rows = dataset(data)
    return tables.table_from_columns(dict(zip(rows.names, rows.X.T, strict=True)) | {rows.response: rows.y})


def reading_of(sheet: str | None, header: int | None, decimal: str, separator: str, missing: str | None) -> Reading:
    words = tuple(filter(None, map(str.strip, re.split(r";|,\s", missing or ""))))
    return Reading(sheet, header, DECIMAL_MARKS.get(decimal), SEPARATOR_NAMES.get(separator), words)


def table_of(
    space: Workspace, data: str, upload: str | None, how: Reading, progress: Progress
) -> Table | Unread | None:
    """None if the server does not have this upload, as after a lost connection."""
    if data != OWN:
        return _teaching_table(data)
    token, content = space.file
    if token != upload:
        return None
    return space.table.get((upload, how), lambda: _read(content, how, progress), progress)


@output(per_session=True, slow=True)
def reading(
    session: Session,
    progress: Progress,
    /,
    data: str,
    upload: str | None,
    sheet: str | None,
    header: int | None,
    decimal: str,
    separator: str,
    missing: str | None,
) -> Update:
    """What the page needs to show the table and to offer its columns."""
    table = table_of(workspace(session), data, upload, reading_of(sheet, header, decimal, separator, missing), progress)
    if table is None:
        return Update(Lost())
    if isinstance(table, Unread):
        return Update({"fault": table.message, "sheets": table.sheets})
    response, found = tables.default_response(table), table.reading
    usual, cells = set(tables.default_inputs(table, response)), table.preview(PREVIEW_ROWS)
    return Update(
        {
            "columns": [
                {
                    "name": column.name,
                    "kind": column.kind.value,
                    "reason": reason,
                    "usual": column.name in usual or not reason,
                }
                for column in table.columns
                for reason in [tables.reason_to_leave_out(column)]
            ],
            "response": table.names.index(response) + 1,
            "rows": len(table.row_numbers),
            "preview": [[str(number), *row] for number, row in cells.items()],
            "top": table.top_rows,
            "sheets": table.sheets,
            "found": {
                "sheet": found.sheet,
                "header": found.header_row,
                "decimal": next((name for name, mark in DECIMAL_MARKS.items() if mark == found.decimal), "in doubt"),
                "separator": next((name for name, mark in SEPARATOR_NAMES.items() if mark == found.separator), None),
            },
            "credit": "" if data == OWN else dataset(data).credit,
        }
    )
