"""Figure 11.4: what each rule makes of a least-squares estimate."""

import math

from bokeh.plotting import figure

from . import style
from .plane import EXTENT, coefficient_plane
from .style import LABEL, MUTED, OLS, OLS_TEXT, PAPER, source


def rules() -> figure:
    plot = coefficient_plane("least-squares estimate b", "estimate after the rule")
    plot.min_border_right = 76
    plot.line([-EXTENT, EXTENT], [-EXTENT, EXTENT], color=MUTED, line_width=1, line_dash=[5, 4])
    plot.text([-2.3], [-2.0], ["leave it alone"], angle=math.pi / 4, text_color=MUTED, text_align="center", **LABEL)
    plot.vspan("x", source=source("guides", "x"), line_color=OLS, line_alpha=0.5, line_width=1)
    for name, width in [("chosen", 4), ("rules", 1.8)]:
        lines = source(name, "xs", "ys", "colour")
        plot.multi_line("xs", "ys", source=lines, color="colour", line_width=width, line_join="round")
    style.ols_mark(plot)
    estimates = source("estimates", "x", "y", "colour")
    plot.scatter("x", "y", source=estimates, size=9, fill_color="colour", line_color=PAPER)
    names = source("names", "x", "y", "text")
    plot.text("x", "y", "text", source=names, text_color=OLS_TEXT, x_offset=-30, y_offset=-14, **LABEL)
    style.margin_labels(plot)
    return plot
