"""A user's file, as a table and then as a matrix to fit: `read_table`, then `build_design`.

Every name, cell, note and message is plain text, which whoever shows it must escape. NumPy is imported with the first
name that needs it, and pandas where it is used, so that `--help` and the server start without them.
"""

# ruff: noqa: F401
from importlib import import_module
from typing import TYPE_CHECKING

from .formats import ENCODINGS, SEPARATOR_NAMES, SEPARATORS, Reading
from .limits import MAX_BYTES, MAX_CELLS, MAX_INPUTS, DataError

if TYPE_CHECKING:
    from .choices import Choices, default_groups, default_inputs, default_response, reason_to_leave_out
    from .columns import Column, Kind
    from .design import Design, build_design
    from .table import Table, read_table, table_from_columns
else:

    def __getattr__(name: str) -> object:
        for module in ("table", "choices", "design"):
            if name in (names := vars(import_module(f".{module}", __name__))):
                return names[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
