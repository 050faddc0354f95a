"""What Python tells a page to show. The browser copies an update into the figures and the text, and no more."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Self

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeVar

from .numbers import number

Cell = str | tuple[str, str]  # text, or text and its CSS class
Details = TypeVar("Details", default=Any)


def coefficient(value: float, places: int = 2) -> Cell:
    """A table cell in which an exact zero is marked."""
    return ("0", "zero") if value == 0 else number(value, places)


@dataclass(frozen=True)
class Table:
    """Each row's first cell is its heading."""

    head: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Listing:
    """The words of a long table of numbers. They are sent once, and each frame sends only its `Listed` numbers."""

    head: Sequence[str]
    names: Sequence[str]
    classes: Mapping[int, str]  # the CSS class of some names, by position
    places: int | None = None  # decimal places, or None for four digits


@dataclass(frozen=True, eq=False)
class Listed:
    values: NDArray[np.floating]  # rows × columns; NaN is blank
    rows: NDArray[np.intp] | None = None  # which of the listing's names these are, if not all of them


@dataclass(frozen=True)
class Frames:
    """An update for each (ascending) value of a setting. The nearest shows; `start` does while the setting is None."""

    values: Sequence[float | str]
    updates: "Sequence[Update[Any]]"
    start: int


def _column(values: Any) -> Any:
    """Single precision is finer than any screen, and half the bytes."""
    if not isinstance(values, np.ndarray):
        return [_column(value) if isinstance(value, np.ndarray) else value for value in values]
    if values.dtype.kind not in "fiu":
        return values.tolist()
    return np.ascontiguousarray(values, dtype=np.float32 if values.dtype.kind == "f" else np.int32)


@dataclass(eq=False)
class Update(Generic[Details]):
    """Each method returns the update, so that calls chain. All text stays text in the page.

    `details` are for a chapter's own script, where it has one to draw from them; give them a dataclass of their own.
    The keys of `sources`, `models` and `ticks` are "figure/name".
    """

    details: Details | None = None
    sources: dict[str, dict[str, Any]] = field(default_factory=dict)
    models: dict[str, dict[str, Any]] = field(default_factory=dict)
    ticks: dict[str, list[tuple[float, str]]] = field(default_factory=dict)
    cursors: dict[str, float] = field(default_factory=dict)
    text: dict[str, str] = field(default_factory=dict)
    cases: dict[str, str] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    listings: dict[str, Listing] = field(default_factory=dict)
    listed: dict[str, Listed] = field(default_factory=dict)
    frames: dict[str, Frames] = field(default_factory=dict)

    def draw(self, figure: str, source: str, **columns: Any) -> Self:
        """Replace these columns of a figure's source. NaN breaks a line."""
        self.sources[f"{figure}/{source}"] = {name: _column(data) for name, data in columns.items()}
        return self

    def set(self, figure: str, model: str, **properties: Any) -> Self:
        """Change a named Bokeh model, such as x_range, y_range, x_axis or y_axis."""
        self.models.setdefault(f"{figure}/{model}", {}).update(properties)
        return self

    def set_ticks(self, figure: str, axis: str, labels: Mapping[float, str]) -> Self:
        """Put these ticks on an axis that `style.fixed_ticks` prepared. Bokeh would typeset $$…$$: no users' text."""
        self.ticks[f"{figure}/{axis}"] = [(float(at), label) for at, label in labels.items()]
        return self

    def cursor(self, figure: str, x: float) -> Self:
        """Where a figure's cursor stands. In frames, this also lets the visitor drag it."""
        self.cursors[figure] = float(x)
        return self

    def fill(self, **slots: str) -> Self:
        """Fill the elements marked data-slot."""
        self.text.update(slots)
        return self

    def case(self, **groups: str) -> Self:
        """Of the elements marked data-case="group:value", show only those with this value."""
        self.cases.update(groups)
        return self

    def table(self, name: str, head: Sequence[Cell], rows: Sequence[Sequence[Cell]]) -> Self:
        """Fill the table marked data-table."""
        self.tables[name] = Table(head, rows)
        return self

    def add_frames(
        self, setting: str, values: Sequence[float], frames: "Sequence[Update[Any]]", start: int = 0
    ) -> Self:
        """One frame for each value of a setting, so that moving it never waits for Python."""
        self.frames[setting] = Frames(["inf" if it == np.inf else float(it) for it in values], frames, int(start))
        return self
