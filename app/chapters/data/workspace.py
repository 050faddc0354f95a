"""What the server holds for one visitor: their file, and the last table and model made from it. It is all in memory."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock
from typing import TYPE_CHECKING, Generic, TypeVar
from weakref import WeakSet

from shrinkage_core import Progress

from ...framework.errors import UserError
from ...framework.session import Session

if TYPE_CHECKING:
    from ...modelling import Model
    from ...tables import Table

ROOM = 1 << 30  # bytes, for all the visitors of one process
FULL = "The server has no room for a table of this size just now. Try a smaller one, or again in a few minutes."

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
                self.kept = kept = key, make()
            return kept[1]
        finally:
            self._lock.release()

    @property
    def value(self) -> Value | None:
        return kept[1] if (kept := self.kept) else None


@dataclass(frozen=True)
class Unread:
    """Why a file could not be read in some way."""

    message: str
    sheets: tuple[str, ...]
    mendable: bool  # by reading it in another way


@dataclass(eq=False)
class Workspace:
    arriving: tuple[str, list[bytes]] = ("", [])  # an upload's token, and its pieces so far
    file: tuple[str, bytes] = ("", b"")
    table: "Latest[Table | Unread]" = field(default_factory=Latest)
    model: "Latest[tuple[str, Model]]" = field(default_factory=Latest)  # with the token that the page knows it by
    download: bytes = b""

    @property
    def size(self) -> int:
        table, model = self.table.value, self.model.value
        return (
            sum(map(len, [*self.arriving[1], self.file[1], self.download]))
            + (0 if table is None or isinstance(table, Unread) else table_size(table))
            + (model[1].design.X.nbytes + model[1].path.coef.nbytes if model else 0)
        )

    def fitted(self, token: str | None) -> "Model":
        if (model := self.model.value) is None or model[0] != token:
            raise UserError("The model is being fitted again. Try once it is drawn.")
        return model[1]


def table_size(table: "Table") -> int:
    """Roughly: a number and a code for each cell, and a Python string for each text."""
    return 12 * len(table.columns) * len(table.row_numbers) + 80 * len(table.columns[0].texts)


_workspaces: WeakSet[Workspace] = WeakSet()  # each lives as long as its visitor's session holds it
_lock = Lock()


def workspace(session: Session) -> Workspace:
    with _lock:
        _workspaces.add(space := session.get(Workspace))
    return space


def held() -> int:
    with _lock:
        spaces = list(_workspaces)
    return sum(space.size for space in spaces)


def check_room(size: int) -> None:
    if held() + size > ROOM:
        raise UserError(FULL)
