"""What is wrong in a lecturer's file, and where."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from types import TracebackType
from typing import Any, Self

from ..framework.errors import UserError

Place = tuple[str | int, ...]  # the keys and positions that lead to a value


@dataclass(frozen=True)
class Fault:
    """An error stops a file from being served. A slip does not, though students may see it; `check` fails on both."""

    file: str
    line: int | None
    message: str
    is_slip: bool = False

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' * bool(self.line)}: {self.message}"


def has_errors(faults: Iterable[Fault]) -> bool:
    return any(not fault.is_slip for fault in faults)


def listing(faults: Iterable[Fault]) -> str:
    """A line for each fault, in the order of the files' lines."""
    return "\n".join(map(str, sorted(dict.fromkeys(faults), key=lambda fault: (fault.file, fault.line or 0))))


def unknown(what: str, name: str, known: Collection[str]) -> UserError:
    if meant := get_close_matches(name.lower(), known, n=1):
        return UserError(f"“{name}” is not {what}. Did you mean “{meant[0]}”?")
    return UserError(f"“{name}” is not {what}." + f" Use one of: {', '.join(known)}." * bool(known))


@dataclass(frozen=True)
class Report:
    """Adds faults at one place in a file. As a context manager, it takes a user error for a fault, and goes on."""

    file: str
    faults: list[Fault]
    lines: dict[Place, int] = field(default_factory=dict)
    ids: dict[Place, str] = field(default_factory=dict)  # of the tables that have one
    unread: set[Place] = field(default_factory=set)  # values whose syntax is at fault, which has been said
    place: Place = ()

    def at(self, *keys: Any) -> Self:
        return replace(self, place=(*self.place, *keys))

    def at_line(self, line: int) -> Self:
        return replace(self, lines={(): line})

    def error(self, message: object) -> None:
        self._add(str(message), is_slip=False)

    def slip(self, message: object) -> None:
        self._add(str(message), is_slip=True)

    def _add(self, message: str, is_slip: bool) -> None:
        if self.place in self.unread:
            return
        words, line = "", self.lines.get(())
        for depth, key in enumerate(self.place, 1):
            here = self.place[:depth]
            line = self.lines.get(here, line)
            name = f" (“{self.ids[here]}”)" if here in self.ids else ""
            words = f"{words[:-2]} {key + 1}{name}: " if isinstance(key, int) else f"{words}{key}: "
        self.faults.append(Fault(self.file, line, words + message, is_slip))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> bool:
        if isinstance(error, UserError):
            self.error(error)
        return isinstance(error, UserError)
