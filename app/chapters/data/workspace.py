"""What the server holds for one visitor: their file, and the last table and model made from it. It is all in memory."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING, Generic, TypeVar
from weakref import WeakSet

from shrinkage_core import Progress

from ...framework.errors import UserError
from ...framework.session import Session
from . import memory

if TYPE_CHECKING:
    from ...modelling import Model
    from ...tables import Design, Table

FULL = "The server has no room for a table of this size just now. Try a smaller one, or again in a few minutes."
GROWTH = 4  # a file, its table and its design together, for each byte of the file

Value = TypeVar("Value")


class Latest(Generic[Value]):
    """The last thing made. Of two tasks that want the same, one makes it and the other waits, and can be cancelled."""

    def __init__(self) -> None:
        self._lock = Lock()
        self.kept: tuple[Hashable, Value] | None = None

    def get(self, key: Hashable, make: Callable[[], Value], progress: Progress) -> Value:
        while not self._lock.acquire(timeout=0.05):
            progress(0)
        try:
            if (kept := self.kept) is None or kept[0] != key:
                self.kept = kept = None  # never two at once
                self.kept = kept = key, make()
            return kept[1]
        finally:
            self._lock.release()

    @property
    def value(self) -> Value | None:
        return kept[1] if (kept := self.kept) else None


@dataclass(eq=False)
class Arriving:
    upload: str
    size: int
    content: BytesIO = field(default_factory=BytesIO)


@dataclass(eq=False)
class Workspace:
    arriving: Arriving | None = None
    file: tuple[str, bytes] = ("", b"")  # with its `upload`
    table: "Latest[Table]" = field(default_factory=Latest)
    design: "Latest[Design]" = field(default_factory=Latest)
    model: "Latest[Model]" = field(default_factory=Latest)
    download: bytes = b""

    @property
    def size(self) -> int:
        """What it holds, and what it has been promised for a file that has yet to become a model."""
        arriving, table, design, model = self.arriving, self.table.value, self.design.value, self.model.value
        made = table_size(table) + design_size(design) + (model.path.coef.nbytes if model else 0)
        promised = GROWTH * arriving.size if arriving else 0
        return max(len(self.file[1]) + made, GROWTH * len(self.file[1])) + promised + len(self.download)


def table_size(table: "Table | None") -> int:
    """Roughly: a number and a code for each cell, and a Python string for each text."""
    return (12 * len(table.columns) + 8) * len(table.row_numbers) + 80 * len(table.columns[0].texts) if table else 0


def design_size(design: "Design | None") -> int:
    return design.X.nbytes + 2 * design.y.nbytes if design else 0


_workspaces: WeakSet[Workspace] = WeakSet()  # each lives as long as its visitor's session holds it
_listing, admitting = Lock(), Lock()


def workspace(session: Session) -> Workspace:
    with _listing:
        _workspaces.add(space := session.get(Workspace))
    return space


def held() -> int:
    with _listing:
        spaces = list(_workspaces)
    return sum(space.size for space in spaces)


def check_room(size: int) -> None:
    """Large things leave a tenth of the room, so that they cannot shut out a class's small tables."""
    if held() + size > memory.KEPT * (1 if size <= memory.SMALL else 0.9):
        raise UserError(FULL)
