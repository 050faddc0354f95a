"""What the server tells a page to show. The browser copies a picture into the figures and the text, and no more."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

Cell = str | tuple[str, str]  # text, or text and its CSS class


def _column(values: Any) -> Any:
    """Single precision is finer than any screen, and half the bytes."""
    if isinstance(values, np.ndarray):
        return np.ascontiguousarray(values, dtype=np.float32) if values.dtype.kind in "fiu" else values.tolist()
    return [_column(value) if isinstance(value, np.ndarray) else value for value in values]


def number(value: float, places: int = 2) -> str:
    """0 for an exact zero only, and a true minus sign. The browser's numbers.js writes the same."""
    if value == 0:
        return "0"
    if np.isinf(value):
        return "∞"
    if abs(value) < 1e-12:
        return "≈0"
    size = float(f"{abs(value):.0e}")
    text = f"{abs(value):.{places}f}"
    if float(text) == 0:
        text = np.format_float_positional(size) if size >= 1e-4 else np.format_float_scientific(size, None, trim="-")
    elif abs(value) >= 1e6:
        text = f"{abs(value):.2e}".replace("e+", "e")
    return ("−" if value < 0 else "") + text.replace("e-0", "e-").replace("e0", "e").replace("-", "−")


def coefficient(value: float, places: int = 2) -> Cell:
    """A table cell in which an exact zero is marked."""
    return ("0", "zero") if value == 0 else number(value, places)


class Picture(dict[str, Any]):
    """Each method returns the picture, so that calls chain. All text stays text in the page."""

    def __init__(self) -> None:
        super().__init__(picture=True)

    def _put(self, kind: str, key: str, value: Any) -> Self:
        self.setdefault(kind, {})[key] = value
        return self

    def draw(self, figure: str, source: str, **columns: Any) -> Self:
        """Replace the data of a figure's source. NaN breaks a line."""
        return self._put("sources", f"{figure}/{source}", {name: _column(data) for name, data in columns.items()})

    def set(self, figure: str, model: str, **properties: Any) -> Self:
        """Change a named Bokeh model, such as x_range, y_range, x_axis or y_axis."""
        return self._put("models", f"{figure}/{model}", properties)

    def ticks(self, figure: str, axis: str, labels: Mapping[float, str]) -> Self:
        """Put these ticks on an axis that `style.fixed_ticks` prepared. Bokeh would typeset $$…$$: no users' text."""
        return self._put("ticks", f"{figure}/{axis}", [[float(at), label] for at, label in labels.items()])

    def cursor(self, figure: str, x: float) -> Self:
        """Where a figure's cursor stands. In a reel's frames, this also lets the visitor drag it."""
        return self._put("cursors", figure, float(x))

    def text(self, **slots: str) -> Self:
        """Fill the elements marked data-slot."""
        self.setdefault("text", {}).update(slots)
        return self

    def case(self, **groups: str) -> Self:
        """Of the elements marked data-case="group:value", show only those with this value."""
        self.setdefault("cases", {}).update(groups)
        return self

    def table(self, name: str, head: Sequence[Cell], rows: Sequence[Sequence[Cell]]) -> Self:
        """Fill the table marked data-table. Each row's first cell is its heading."""
        return self._put("tables", name, {"head": head, "rows": rows})

    def reel(self, field: str, values: Sequence[float], frames: Sequence["Picture"], start: int = 0) -> Self:
        """One frame for each (ascending) value of a field, so that moving it never waits for the server.

        The frame with the nearest value shows; `start` does while the field is None.
        """
        wire = ["inf" if value == np.inf else float(value) for value in values]
        return self._put("reels", field, {"values": wire, "frames": frames, "start": int(start)})
