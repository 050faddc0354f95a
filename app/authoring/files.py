"""A file as text, or as TOML's tables with the line of each value."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from ..decoding import decode
from ..framework.errors import UserError
from .faults import Place, Report
from .statements import Statement, statements

Table = dict[str, Any]
DECIMAL_COMMAS = re.compile(r"=\s*\[(?=[^]'\"]*\d,\d)(?=[^]'\"]*(\d,\s+-?\d|(?<![\d.])0,[1-9]\d*,\s*-?0,))[^]]*\]")


def read_text(path: Path) -> str:
    try:
        text = decode(path.read_bytes())[0]
    except OSError as error:
        raise UserError(f"it cannot be read ({error.strerror}).") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text or text.startswith("{\\rtf"):
        raise UserError("it is not plain text. Save it as plain text, in UTF-8.")
    return text.replace("\r\n", "\n")


class _Tables:
    """Puts statements together. `repeated` are the headers in double brackets, such as "question.option"."""

    def __init__(self, report: Report, repeated: Collection[str]) -> None:
        self.report, self.repeated = report, repeated
        self.root: Table = {}
        self.table: Table = self.root
        self.place: Place = ()

    def add(self, statement: Statement) -> None:
        if statement.text.lstrip().startswith("["):
            self._add_header(statement)
        elif statement.content is not None:
            self._assign(statement, *statement.content.popitem())
        else:
            if key := re.match(r"[\w-]+(?=\s*=)", statement.text):
                self._assign(statement, key[0], None)
            here = self.report.at(*self.place, *[key[0].lower()] if key else [])
            here.at_line(statement.line).error(f"this is not valid TOML. {statement.cure}")
            self.report.unread.update([here.place] if key else [])

    def _add_header(self, statement: Statement) -> None:
        names, content = [], statement.content
        while isinstance(content, dict) and content:
            name, content = content.popitem()
            names.append(name)
        names = names or re.findall(r"[\w-]+", statement.text.partition("]")[0])
        names[:2] = [name.lower() for name in names[:2]]  # deeper ones name drawn numbers, and N is not n
        header = ".".join(names)
        self._open(names, isinstance(content, list) or header in self.repeated, statement.line)
        here = self.report.at(*self.place).at_line(statement.line)
        if header in self.repeated and not isinstance(content, list):
            here.error(f"write [[{header}]] alone on its line, in double brackets.")
        elif content is None:
            here.error(f"this is not valid TOML. {statement.cure}")

    def _open(self, names: list[str], is_repeated: bool, line: int) -> None:
        self.table, self.place = self.root, ()
        for depth, name in enumerate(names, 1):
            is_new = is_repeated and depth == len(names)
            is_list = is_new or ".".join(names[:depth]) in self.repeated
            inner = self.table.setdefault(name, [] if is_list else {})
            self.place += (name,)
            self.report.lines.setdefault(self.place, line)
            if isinstance(inner, list):
                inner += [{}] if is_new or not inner else []
                self.place, inner = (*self.place, len(inner) - 1), inner[-1]
                self.report.lines.setdefault(self.place, line)
            if not isinstance(inner, dict):
                self.report.at(*self.place).at_line(line).error("it already has a value. Remove one of the two.")
            self.table = inner if isinstance(inner, dict) else {}

    def _forgotten_header(self, key: str) -> list[str] | None:
        """A key that its table already has, or an id where none can be, begins a table whose header was left out."""
        names = [name for name in self.place if isinstance(name, str)]
        if key.lower() in ("id", "ask") and self.repeated and len(names) != 1:
            outermost = min(self.repeated, key=len)
            if not names or (names[0] == outermost and key in self.root[outermost][-1]):
                return [outermost]
        return names if key in self.table and ".".join(names) in self.repeated else None

    def _assign(self, statement: Statement, key: str, value: Any) -> None:
        is_dotted = bool(re.match(r"\s*[\w-]+\s*\.", statement.text))
        if not is_dotted and (names := self._forgotten_header(key)):
            self._open(names, True, statement.line)
            self.report.at(*self.place).error(f"a new {names[-1]} seems to begin. Put [[{'.'.join(names)}]] above it.")
        here = self.report.at(*self.place, key.lower())
        if here.place in here.lines and key not in self.table and "draw" not in self.place:
            here.at_line(statement.line).slip("it is given twice, and only the last counts. Remove one.")
        if DECIMAL_COMMAS.search(statement.text):
            here.at_line(statement.line).slip(
                "a comma separates numbers, so 0,25 is 0 and 25. Write 0.25, and a space after every comma of a list."
            )
        self.report.lines[here.place] = statement.line
        if key.lower() == "id" and value is not None:
            self.report.ids[self.place] = str(value)
        table = self.table
        while is_dotted and isinstance(table.get(key), dict) and isinstance(value, dict) and len(value) == 1:
            table, (key, value) = table[key], value.popitem()
        if key in table:
            here.error("it is given twice. Remove one.")
        table[key] = value


def read_toml(path: Path, report: Report, repeated: Collection[str] = ()) -> Table | None:
    """All that can be read of the file, and None if nothing can. `report` learns the line of each value."""
    with report:
        tables = _Tables(report, repeated)
        for statement in statements(read_text(path)):
            tables.add(statement)
        return tables.root
    return None
