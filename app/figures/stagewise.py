"""Figures 3.5 and 3.6: forward stagewise and the lasso, against the total size of the coefficients."""

from bokeh.models.renderers.glyph_renderer import GlyphRenderer
from bokeh.plotting import figure

from .paths import paths
from .style import PAPER, source


def paths_by_size() -> figure:
    """The whole paths are drawn once, and a `veil` fades the part that is still to come."""
    plot = paths("total size Σ|β|", "standardised coefficient", label_room=40)
    plot.vstrip("x0", "x1", source=source("veil", "x0", "x1"), fill_color=PAPER, fill_alpha=0.8, line_color=None)
    sources = [it.data_source.name for it in plot.renderers if isinstance(it, GlyphRenderer)]
    plot.renderers.insert(sources.index("cursor"), plot.renderers.pop())  # over the lines, and under the cursor
    return plot
