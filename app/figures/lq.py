"""Figures 4.3 and 4.4: Figures 11.2 and 11.3 for a penalty whose solution can jump."""

from bokeh.models.renderers.glyph_renderer import GlyphRenderer
from bokeh.plotting import figure

from .lambda_stops import lambda_axis
from .paths import paths
from .plane import plane
from .scales import LAMBDA_LABEL
from .style import INK, PAPER, source


def lq_plane() -> figure:
    plot = plane()
    ends = plot.scatter("x", "y", source=source("jumps", "x", "y"), marker="diamond", size=10)
    ends.glyph.update(fill_color=PAPER, line_color=INK)
    plot.renderers.insert(-3, plot.renderers.pop())  # beneath the two dots and the labels
    [ring] = (it for it in plot.renderers if isinstance(it, GlyphRenderer) and it.data_source.name == "other_solution")
    ring.glyph.update(size=19, fill_color=None, line_width=1.5)  # it often lies right under the solution
    return plot


def lq_paths() -> figure:
    plot = lambda_axis(paths(LAMBDA_LABEL, label_room=32))
    plot.y_range.update(start=-3.6, end=3.6)
    return plot
