"""A result in a few lines, as plain text and as HTML for a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

_LONGEST_NAME = 40


def shown(value: float) -> str:
    """Four significant digits, or all those before the point. Only an exact zero is written 0."""
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value + 0:.4g}"


@dataclass(frozen=True)
class Summary:
    """A title, a table whose rows each begin with a name, and a closing note."""

    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""

    def text(self) -> str:
        table = [["", *self.head], *([_shortened(name), *cells] for name, *cells in self.rows)]
        first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
        lines = ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip() for name, *cells in table]
        return "\n".join([self.title, *lines, self.note]).rstrip()

    def html(self) -> str:
        head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in self.head)
        body = "".join(
            f'<tr><th scope="row">{escape(name)}</th>{"".join(f"<td>{escape(cell)}</td>" for cell in cells)}</tr>'
            for name, *cells in self.rows
        )
        # The classes keep a notebook from typesetting a name that has dollar signs in it.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(self.title)}</b></p>'
            f"<table><thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table>"
            f"<p>{escape(self.note)}</p></div>"
        )


class Summarised:
    """Prints as its summary. A dataclass that inherits this needs `repr=False`."""

    def _summary(self) -> Summary:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._summary().text()

    def _repr_html_(self) -> str:
        return self._summary().html()


def _shortened(name: str) -> str:
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
