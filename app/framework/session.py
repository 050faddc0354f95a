"""What is kept for one visitor, for as long as their connection lasts."""

from typing import Any, TypeVar

State = TypeVar("State")


class Session:
    def __init__(self) -> None:
        self._states: dict[type, Any] = {}

    def get(self, kind: type[State]) -> State:
        """This session's one object of the class, made when it is first asked for."""
        return self._states.get(kind) or self._states.setdefault(kind, kind())

    def close(self) -> None:
        self._states.clear()
