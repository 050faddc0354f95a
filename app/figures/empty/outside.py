"""The arrowheads that stand for marks outside the frame."""

from bokeh.plotting import figure

from .style import source


def add_arrowheads(plot: figure, marks: str, colour: str, size: int = 9) -> None:
    """For the source `marks`. The glyph is named `marks`_arrowhead, so that an update can colour it."""
    outside = source(f"{marks}_outside", "x", "y", "angle")
    heads = plot.scatter("x", "y", source=outside, marker="triangle", angle="angle", size=size, line_color=None)
    heads.glyph.update(name=f"{marks}_arrowhead", fill_color=colour)
