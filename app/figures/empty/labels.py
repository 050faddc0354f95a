"""Words set among a figure's marks, on a patch of paper so that lines beneath do not cross them out."""

from bokeh.core.properties import value
from bokeh.plotting import figure

from ..colours import INK, PAPER
from ..labels import Label
from .style import BACKED_LABEL, LABEL, source


def add_labels(plot: figure, name: str = "labels") -> None:
    words = source(name, *Label._fields)
    plot.text("x", "y", "text", source=words, text_color="colour", text_align="align", **BACKED_LABEL)


def add_zero_tags(plot: figure) -> None:
    """The source `zeros` puts the tables' dark tag at each exact zero along the horizontal axis."""
    zeros = source("zeros", "x")
    plot.scatter("x", 0, source=zeros, marker="square", size=15, color=INK, line_width=3, line_join="round")
    plot.text("x", 0, value("0"), source=zeros, text_color=PAPER, text_align="center", **LABEL)
