"""The course that this process serves. Outputs and actions find the lecturer's tables and questions through it."""

from typing import Any

_course: Any = None


def use(course: Any) -> None:
    """`course` is a `shrinkage_app.course.Course`, or None for the built-in lesson."""
    global _course
    _course = course


def course() -> Any:
    return _course
