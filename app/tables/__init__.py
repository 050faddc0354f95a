"""A user's file, as a table and then as a matrix to fit: `read_table`, then `build_design`.

Every name, cell, note and message is plain text, which whoever shows it must escape.
pandas is imported where it is used, so that the server starts without it.
"""

from .columns import Column, Kind
from .design import Choices, Design, build_design, default_inputs, default_response, reason_to_leave_out
from .layout import SEPARATORS
from .limits import MAX_BYTES, MAX_CELLS, MAX_INPUTS, DataError
from .table import Reading, Table, read_table, table_from_columns

__all__ = [
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_INPUTS",
    "SEPARATORS",
    "Choices",
    "Column",
    "DataError",
    "Design",
    "Kind",
    "Reading",
    "Table",
    "build_design",
    "default_inputs",
    "default_response",
    "read_table",
    "reason_to_leave_out",
    "table_from_columns",
]
