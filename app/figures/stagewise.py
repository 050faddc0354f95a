"""Figures 3.5 and 3.6: forward stagewise and the lasso, against the total size of the coefficients."""

from bokeh.plotting import figure

from .paths import paths
from .style import PAPER, source


def paths_by_size() -> figure:
    """The whole paths are drawn once, and a `veil` fades the part that is still to come."""
    plot = paths("total size Σ|β|", "standardised coefficient", label_room=40)
    veil = plot.vstrip("x0", "x1", source=source("veil", "x0", "x1"), fill_color=PAPER, fill_alpha=0.8, line_color=None)
    others = [renderer for renderer in plot.renderers if renderer is not veil]
    cursor = next(index for index, renderer in enumerate(others) if renderer.data_source.name == "cursor")
    plot.renderers = [*others[:cursor], veil, *others[cursor:]]
    return plot
