"""Taking values out of a TOML table, with messages for the person who wrote it."""

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from ..framework.errors import UserError
from .formulas import Formula, unknown

REQUIRED: Any = object()


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put `place` before the message of any refusal."""
    try:
        yield
    except UserError as refusal:
        raise UserError(f"{place}: {refusal}") from None


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < math.inf


class Entry:
    """One table. Keys may be in any letter case."""

    def __init__(self, table: dict[str, Any]) -> None:
        self._table = {key.lower(): value for key, value in table.items()}

    def __contains__(self, key: str) -> bool:
        return key in self._table

    def allow(self, what: str, keys: Collection[str]) -> None:
        for key in self._table:
            if key not in keys:
                raise unknown(f"a key of {what}", key, keys)

    def get(self, key: str, kind: Any, described: str, default: Any = REQUIRED) -> Any:
        if key not in self._table:
            if default is REQUIRED:
                raise UserError(f"{key} is missing.")
            return default
        if not isinstance(self._table[key], kind):
            raise UserError(f"{key} must be {described}.")
        return self._table[key]

    def text(self, key: str, default: Any = REQUIRED) -> str:
        """Numbers count as text, since an option may well be just 3."""
        value = self.get(key, str | int | float, "text in quotes", default)
        if isinstance(value, bool):
            raise UserError(f"{key} must be text in quotes.")
        if key in self and not str(value).strip():
            raise UserError(f"{key} is empty.")
        return str(value).strip()

    def number(self, key: str, default: Any = REQUIRED) -> float:
        if not is_number(value := self.get(key, object, "", default)):
            raise UserError(f"{key} must be a number, without quotes.")
        return float(value)

    def formula(self, key: str, names: Collection[str], default: Any = REQUIRED) -> Formula:
        text = self.text(key, default)
        with within(key):
            return Formula(text, names)

    def tables(self, key: str, header: str) -> list["Entry"]:
        described = f"written as [[{header}]], in double brackets"
        tables = self.get(key, list, described, [])
        if not all(isinstance(table, dict) for table in tables):
            raise UserError(f"{key} must be {described}.")
        return [Entry(table) for table in tables]
