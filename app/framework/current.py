"""The course that this process serves. Outputs and actions find the lecturer's tables and questions through it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_served: Any = None
_tried: ContextVar[Any] = ContextVar("course", default=None)


def use(course: Any) -> None:
    """`course` is a `shrinkage_app.course.Course`, or None for the built-in lesson."""
    global _served
    _served = course


@contextmanager
def trying(course: Any) -> Iterator[None]:
    """For this thread alone, so that an edited course can be checked while visitors are served the last good one."""
    token = _tried.set(course)
    try:
        yield
    finally:
        _tried.reset(token)


def course() -> Any:
    return _tried.get() or _served
