"""The table that the settings name: one that is ready, such as a teaching set, or the visitor's own file."""

import re
from contextlib import nullcontext
from functools import cache

from shrinkage_core import Progress

from ... import tables
from ...framework.errors import UserError
from ...tables import SEPARATOR_NAMES, Reading, Table
from ..data_sets import course_tables, dataset
from . import memory
from .settings import DECIMAL_MARKS, OWN, Values
from .workspace import Workspace, check_room, table_size

NOT_HERE = "Your table has not reached the server."


def ready_table(data: str) -> tuple[Table, str]:
    """A table that all visitors share, and its credit. Its numbers reach the figures without pandas."""
    return (own.table, own.rows.credit) if (own := course_tables().get(data)) else _teaching_table(data)


@cache
def _teaching_table(data: str) -> tuple[Table, str]:
    rows = dataset(data)
    columns = dict(zip(rows.names, rows.X.T, strict=True)) | {rows.response: rows.y}
    return tables.table_from_columns(columns), rows.credit


def table_of(space: Workspace, values: Values, progress: Progress) -> Table:
    if values["data"] != OWN:
        return ready_table(values["data"])[0]
    (upload, content), reading = space.file, reading_of(values)
    if upload != values["upload"]:
        raise UserError(NOT_HERE)
    return space.table.get((upload, reading), lambda: read_file(content, reading, progress), progress)


def reading_of(values: Values) -> Reading:
    return Reading(
        sheet=values["sheet"],
        header_row=values["header"],
        decimal=DECIMAL_MARKS.get(values["decimal"]),
        separator=SEPARATOR_NAMES.get(values["separator"]),
        missing=tuple(filter(None, map(str.strip, re.split(r";|,\s", values["missing"] or "")))),
        encoding=None if values["encoding"] == "auto" else values["encoding"],
    )


def read_file(content: bytes, reading: Reading, progress: Progress) -> Table:
    """Read within the memory's budgets. The file has been admitted already."""
    from ...tables.workbook import is_workbook

    packed = is_workbook(content)
    turn = memory.workbooks.take(1, progress) if packed else nullcontext()
    with turn, memory.working(memory.to_read(len(content), packed), progress):
        table = tables.read_table(content, reading, progress=progress)
        if (unforeseen := table_size(table) - 2 * len(content)) > 0:
            check_room(unforeseen)
        return table
