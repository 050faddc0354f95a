"""Figure 6.4: for each input, the truth and three estimates of it side by side."""

from collections.abc import Sequence

import numpy as np
from bokeh.plotting import figure

from shrinkage_core.arrays import Array

from ..picture import Picture
from . import style
from .axes import Scale
from .style import INK, MUTED, OLS, PAPER, source

MARKS = [("ols", OLS, "circle", OLS), ("shrunk", INK, "circle", INK), ("refit", OLS, "square", PAPER)]


def estimates() -> figure:
    plot = style.chart("input", "standardised coefficient")
    plot.xgrid.visible = False
    for axis in plot.axis:
        style.fixed_ticks(axis, {})
    style.zero_lines(plot, "width")
    plot.segment("left", "y", "right", "y", source=source("truth", "left", "right", "y"), color=MUTED, line_width=3)
    for name, colour, marker, fill in MARKS:
        points = source(name, "x", "y")
        plot.segment("x", 0, "x", "y", source=points, color=colour, alpha=0.4, line_width=1.5)
        plot.scatter("x", "y", source=points, marker=marker, size=9, color=colour, fill_color=fill, line_width=2)
    return plot


def draw_estimates(picture: Picture, names: Sequence[str], truth: Array | None, **estimates: Array) -> None:
    """`estimates` are ols, shrunk and refit. The names must be our own, as they go on an axis."""
    places = np.arange(len(names), dtype=float)
    heights = np.concatenate([[0], *estimates.values(), [] if truth is None else truth])
    Scale(-0.6, len(names) - 0.4, dict(zip(places, names, strict=True))).show(picture, "estimates", "x")
    Scale.linear(heights.min(), heights.max(), 0.06).show(picture, "estimates", "y")
    known = places[:0] if truth is None else places
    picture.draw("estimates", "truth", left=known - 0.4, right=known + 0.4, y=known if truth is None else truth)
    for name, shift in [("ols", -0.25), ("shrunk", 0), ("refit", 0.25)]:
        picture.draw("estimates", name, x=places + shift, y=estimates[name])
