"""Figures 3.7 to 3.9: a row of least-squares estimates, and what one rule leaves of each."""

from bokeh.plotting import figure

from . import style
from .plane import EXTENT
from .style import INK, LABEL, MUTED, OLS, PAPER, source

NAMES = ("b₁", "b₂", "b₃", "b₄", "b₅")


def estimates(rule: str) -> figure:
    """Estimate j stands at x = j. The `band` is where an estimate is set to zero."""
    colour = style.METHODS[rule]
    plot = style.chart(
        x_range=(0.4, len(NAMES) + 0.6), y_range=(-EXTENT, EXTENT), min_border_left=28, min_border_bottom=26
    )
    style.fixed_ticks(plot.xaxis[0], dict(enumerate(NAMES, 1)))
    style.fixed_ticks(plot.yaxis[0], {at: str(at).replace("-", "−") for at in range(-3, 4)})
    plot.grid.visible = False
    style.zero_lines(plot, "width")
    plot.hstrip("y0", "y1", source=source("band", "y0", "y1"), fill_color=MUTED, fill_alpha=0.1, line_color=None)
    plot.segment("x", 0, "x", "y", source=source("stems", "x", "y"), color=OLS, line_width=1.5, line_dash=[3, 3])
    plot.vbar("x", 0.5, "y", source=source("bars", "x", "y"), fill_color=colour, line_color=None)
    style.ols_mark(plot)
    zeros = source("zeros", "x")
    plot.scatter("x", 0, source=zeros, marker="square", size=16, color=INK)
    plot.text("x", 0, {"value": "0"}, source=zeros, text_color=PAPER, text_align="center", **LABEL)
    return plot
