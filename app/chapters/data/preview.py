"""The table as it was read, and what the page needs to offer its columns."""

import codecs
from dataclasses import dataclass
from typing import Any

from shrinkage_core import Progress

from ... import tables
from ...framework.operations import output
from ...framework.session import Session
from ...framework.update import Cell, Update
from ...tables import ENCODINGS, SEPARATOR_NAMES, Table
from .choices import usual_choices
from .settings import DECIMAL_MARKS, OWN, TABLE, refusing
from .source import ready_table, table_of
from .workspace import workspace

FIRST_ROWS, LAST_ROWS = 5, 3


@dataclass(frozen=True)
class OfferedColumn:
    name: str
    kind: str
    reason: str | None  # why it is not an input unless it is asked for
    usual: bool
    role: str | None  # "weights", "groups" or "categories", where a course says so


@dataclass(frozen=True)
class Found:
    """How the file was read, in the words of the controls."""

    sheet: str | None
    header: int | None
    decimal: str
    separator: str | None
    encoding: str | None


@dataclass(frozen=True)
class Previewed:
    columns: list[OfferedColumn]
    response: int  # the usual one's position
    top: tuple[tuple[str, ...], ...]
    sheets: tuple[str, ...]
    found: Found


@output(per_session=True, slow=True, also_reads=TABLE)
def previewed(session: Session, progress: Progress, /, **values: Any) -> Update[Previewed]:
    with refusing():
        table = table_of(workspace(session), values, progress)
    choices = usual_choices(table, values["data"])
    usual = set(choices.inputs or tables.default_inputs(table, choices.response))
    roles = {choices.weights: "weights", choices.groups: "groups"} | dict.fromkeys(choices.categorical, "categories")
    columns = [
        OfferedColumn(column.name, column.kind.value, reason, column.name in usual or not reason, role)
        for column in table.columns
        for reason in [tables.reason_to_leave_out(column)]
        for role in [roles.get(column.name)]
    ]
    update = Update(
        Previewed(columns, table.names.index(choices.response) + 1, table.top_rows, table.sheets, _found(table))
    )
    rows: list[list[Cell]] = [[str(row), *cells] for row, cells in table.preview(FIRST_ROWS, last=LAST_ROWS).items()]
    shown = len(rows[0]) - 1
    if len(table.row_numbers) > len(rows):
        rows.insert(FIRST_ROWS, ["⋮", *[""] * shown])
    update.table("preview", ["Row", *table.names[:shown]], rows)
    update.fill(all_rows=f"{len(table.row_numbers):,}", all_columns=f"{len(columns):,}", shown_columns=str(shown))
    update.fill(credit="" if values["data"] == OWN else ready_table(values["data"])[1])
    return update.case(read="yes", cut="yes" if shown < len(columns) else "no")


def _found(table: Table) -> Found:
    reading = table.reading
    encodings = {codecs.lookup(codec).name: label for label, codec in ENCODINGS.items()}
    return Found(
        sheet=reading.sheet,
        header=reading.header_row,
        decimal=next((name for name, mark in DECIMAL_MARKS.items() if mark == reading.decimal), "in doubt"),
        separator=next((name for name, mark in SEPARATOR_NAMES.items() if mark == reading.separator), None),
        encoding=reading.encoding and encodings.get(codecs.lookup(reading.encoding).name, reading.encoding.upper()),
    )
