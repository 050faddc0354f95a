"""A visitor's file arrives in pieces. It takes the place of the table in use only once it has been read as a table."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import numpy as np

from shrinkage_core import Progress

from ... import tables
from ...framework.errors import UserError
from ...framework.operations import action
from ...framework.session import Session
from ...tables import Column, DataError, Reading, Table
from ...tables.limits import check_bytes, listed
from .settings import DataSettings, refusing
from .source import read_file, reading_of
from .workspace import GROWTH, Arriving, Workspace, admitting, check_room, workspace


@dataclass(frozen=True)
class Opened:
    columns: str  # a mark that is the same for tables whose columns have the same names


@dataclass(frozen=True)
class Refused:
    refusal: str
    mendable: bool  # by reading the file in another way
    sheets: tuple[str, ...]


@action(per_session=True, takes_bytes=True)
def receive(session: Session, payload: bytes, /, upload: str, size: int, offset: int) -> None:
    """Take one piece of a file of `size` bytes. The first piece books the room for all that the file will become."""
    space = workspace(session)
    if offset == 0:
        with refusing(), admitting:
            space.arriving = None
            check_bytes(size)
            check_room(GROWTH * size)
            space.arriving = Arriving(upload, size)
    file = space.arriving
    if not file or file.upload != upload or offset != file.content.tell() or offset + len(payload) > file.size:
        abandon(session, upload)
        raise UserError("Part of the file went astray. Choose it again.")
    file.content.write(payload)


@action(per_session=True)
def abandon(session: Session, /, upload: str) -> None:
    space = workspace(session)
    if (file := space.arriving) and file.upload == upload:
        space.arriving = None


@action(per_session=True, slow=True, takes_bytes=True)
def open_upload(
    session: Session,
    progress: Progress,
    payload: bytes,
    /,
    upload: str,
    size: int,
    offset: int,
    reading: dict[str, Any],
) -> Opened | Refused:
    """Take the last piece, and read the file with these settings. Nothing is kept of one that is refused."""
    try:
        receive(session, payload, upload, size, offset)
        return _open(workspace(session), upload, reading_of(DataSettings.from_browser(reading).to_browser()), progress)
    except DataError as error:
        return Refused(str(error), bool(error.setting) or len(error.sheets) > 1, error.sheets)
    finally:
        abandon(session, upload)


def _open(space: Workspace, upload: str, reading: Reading, progress: Progress) -> Opened:
    if not (file := space.arriving) or file.upload != upload:
        raise UserError("Another file has taken this one’s place.")
    content = file.content.getvalue()
    _check_fittable(table := read_file(content, reading, progress))
    progress(1)  # the last chance to cancel
    space.file, space.table.kept = (upload, content), ((upload, reading), table)
    return Opened(sha256(repr(table.names).encode()).hexdigest())


def _check_fittable(table: Table) -> None:
    """Any text can be read as rows and columns. A table that no choice of columns could fit is not worth a swap."""
    if len(table.columns) < 2:
        message = f"Only one column was found, {listed(table.names)}. A fit needs a response and an input."
        raise DataError(message, "separator", table.sheets)
    if len(table.row_numbers) < 2:
        raise DataError("Only one row of data was found. A fit needs at least two.", "header_row", table.sheets)
    if not any(map(_could_be_response, table.columns)):
        message = "No column holds numbers or two categories, so there is nothing to predict."
        raise DataError(message, "separator", table.sheets)


def _could_be_response(column: Column) -> bool:
    if column.kind != tables.Kind.CATEGORY:
        return column.kind in (tables.Kind.NUMBER, tables.Kind.ROW_NUMBER)
    rows = np.flatnonzero(~column.missing)
    return len(column.distinct(rows)[1]) <= 2 < len(rows)
