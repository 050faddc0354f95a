"""What a page is made of: a view, figures, the parts that the server computes for them, and actions."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bokeh.embed import json_item
from bokeh.plotting import figure

from .view import View

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Task:
    """A function that the browser can have run.

    Two argument names are filled in by the server. `progress` is a callback for the fraction done, which raises
    once the result is no longer wanted. `desk` is a dict that is this visitor's alone, and is dropped when they leave.
    """

    function: Callable[..., Any]
    arguments: tuple[str, ...]

    @classmethod
    def of(cls, function: Callable[..., Any]) -> "Task":
        return cls(function, tuple(inspect.signature(function).parameters))

    @property
    def fields(self) -> list[str]:
        return [name for name in self.arguments if name not in ("progress", "desk")]

    def values_in(self, view: View) -> dict[str, Any]:
        return {name: getattr(view, name) for name in self.fields}

    @property
    def slow(self) -> bool:
        return "progress" in self.arguments

    @property
    def private(self) -> bool:
        return "desk" in self.arguments


@dataclass(eq=False)
class Page:
    """`name` finds the page's assets: lessons/NAME.md, stages/NAME.html, and any js/NAME/ or css/NAME.css."""

    name: str
    path: str
    title: str
    view: type[View]
    figures: Mapping[str, Callable[[], figure]]
    facts: Callable[[], Mapping[str, Any]] = dict  # values for the stages' template
    parts: dict[str, Task] = field(default_factory=dict)
    actions: dict[str, Task] = field(default_factory=dict)

    def empty_figure(self, name: str) -> dict[str, Any]:
        """A figure's Bokeh document, as the browser's `Figure` takes it."""
        document = dict(json_item(self.figures[name]())["doc"])
        document.pop("defs", None)  # Panel's own models, which no figure uses
        return document

    def part(self, function: Function) -> Function:
        """Compute this whenever one of the view's fields that it takes as arguments changes."""
        self.parts[function.__name__] = Task.of(function)
        return function

    def action(self, function: Function) -> Function:
        """Run this when the browser calls it. Arguments arrive as JSON, and are checked against the annotations.

        An argument `payload: bytes` gets the bytes that the browser sent with the call.
        """
        self.actions[function.__name__] = Task.of(function)
        return function
