"""The course that is served: its pages in order, their words, tables and questions. docs/course.md gives its folder."""

from functools import cache
from typing import TYPE_CHECKING

from ..framework import current
from ..framework.page import Page
from ..quiz import PAGES
from .course import Course

if TYPE_CHECKING:
    from ..framework.rendering import Shell

__all__ = ["PAGES", "Course", "in_use", "shell"]


@cache
def _built_in() -> Course:
    from .reading import load_course  # a process that was handed its course reads no file

    return load_course(None)


def in_use() -> Course:
    return current.course() or _built_in()


@cache
def shell(page: Page, set_name: str | None = None) -> "Shell":
    """A page of the course in use. On the quiz's, `set_name` is one of its sets. Clear the cache when that changes."""
    from .pages import build  # it brings Bokeh, which a process that only computes can do without

    return build(in_use(), page, set_name)
