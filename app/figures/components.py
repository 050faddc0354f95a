"""Figures 4.1 and 4.2: what ridge keeps of each principal component, and its degrees of freedom."""

from bokeh.plotting import figure

from . import style
from .inline_labels import add_labels
from .lambda_stops import lambda_axis
from .style import METHODS, OLS, PAPER, source


def shares() -> figure:
    plot = style.chart("variance along each component", "share of least squares kept", y_range=(0, 1.12))
    style.fixed_ticks(plot.xaxis[0], {})
    style.fixed_ticks(plot.yaxis[0], {0: "0", 0.25: "¼", 0.5: "½", 0.75: "¾", 1: "1"})
    plot.grid.visible = False
    whole = plot.vbar("x", 0.8, 1, source=source("whole", "x"), fill_color=OLS, fill_alpha=0.12, line_color=None)
    kept = plot.vbar("x", 0.8, "top", source=source("kept", "x", "top"), fill_color=METHODS["ridge"], line_color=None)
    whole.glyph.name, kept.glyph.name = "whole_bars", "kept_bars"
    plot.hspan([1], line_color=OLS, line_width=2)
    add_labels(plot)
    return plot


def freedom() -> figure:
    plot = lambda_axis(style.chart(None, "effective degrees of freedom"))
    plot.hspan("y", source=source("rank", "y"), line_color=OLS, line_width=2)
    plot.line("x", "y", source=source("curve", "x", "y"), color=METHODS["ridge"], line_width=3)
    style.cursor(plot)
    add_labels(plot)
    here = source("here", "x", "y")
    plot.scatter("x", "y", source=here, size=12, fill_color=METHODS["ridge"], line_color=PAPER, line_width=1.5)
    return plot
