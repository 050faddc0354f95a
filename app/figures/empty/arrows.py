"""Arrows at the edge that say in words where a mark outside the frame is."""

from bokeh.plotting import figure

from ..arrows import Arrow
from .style import BACKED_LABEL, source


def add_arrows(plot: figure, colour: str) -> None:
    arrows = source("outside", *Arrow._fields)
    plot.text("text_x", "text_y", "text", source=arrows, text_color=colour, text_align="align", **BACKED_LABEL)
    plot.scatter("x", "y", source=arrows, marker="triangle", angle="angle", size=14, color=colour)
