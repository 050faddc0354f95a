"""Cross-validation, other shuffles, the refit, and the simulation."""

from typing import Any

import numpy as np
from bokeh.plotting import figure

from ...figures.colours import INK, METHODS, MUTED, OLS, PAPER
from ...figures.empty import style
from ...figures.empty.paths import fitted_paths
from ...figures.empty.style import BACKED_LABEL, LABEL, source
from ...figures.empty.validation import choice_marks, error_chart, validation
from .many_samples import HIGHEST, LOWEST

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


def shuffles() -> figure:
    plot = error_chart()
    plot.multi_line("xs", "ys", source=style.source("curves", "xs", "ys"), color=MUTED, alpha=0.45, line_width=1)
    choice_marks(plot, size=9)
    return plot


ABOVE: dict[str, Any] = BACKED_LABEL | {"text_baseline": "bottom", "y_offset": -3, "text_line_height": 1}


def kept_shares() -> figure:
    plot = style.chart("input, and its true coefficient", "kept in", (-0.6, 7.6), (0, 1.08), min_border_bottom=62)
    plot.xgrid.visible = False
    style.fixed_ticks(plot.xaxis[0], {})
    style.fixed_ticks(plot.yaxis[0], {share / 100: f"{share}%" for share in range(0, 101, 25)})
    bars = source("bars", "x", "y", "fill", "text")
    plot.vbar("x", 0.7, "y", source=bars, fill_color="fill", line_color=METHODS["lasso"], line_width=2)
    plot.text("x", "y", "text", source=bars, y_offset=-10, text_align="center", color=INK, **LABEL)
    return plot


def error_boxes() -> figure:
    plot = style.chart(
        None, "MSE, in units of σ²", (-0.6, 4), (np.log10(LOWEST), np.log10(HIGHEST)), min_border_bottom=62
    )
    plot.xgrid.visible = False
    style.fixed_ticks(plot.xaxis[0], {0.5: "cross-validated\nerror", 2.9: "true error\non new rows"})
    style.fixed_ticks(plot.yaxis[0], {float(np.log10(at)): f"{at:g}" for at in (0.5, 1, 2, 5, 10, 20)})
    plot.hspan([0], line_color=MUTED, line_dash=[4, 3])
    plot.text([3.95], [0], ["noise alone"], y_offset=11, text_align="right", color=MUTED, **LABEL)
    boxes = source("boxes", "x", "left", "right", "low", "bottom", "median", "top", "high", "colour")
    plot.segment("x", "low", "x", "high", source=boxes, color="colour", line_width=1.5)
    plot.quad("left", "right", "top", "bottom", source=boxes, fill_color=PAPER, line_color="colour", line_width=2)
    plot.segment("left", "median", "right", "median", source=boxes, color="colour", line_width=4)
    labels = source("labels", "x", "y", "text", "colour")
    plot.text("x", "y", "text", source=labels, text_align="center", color="colour", **ABOVE)
    return plot


FIGURES = {
    "validation": validation,
    "paths": fitted_paths,
    "shuffles": shuffles,
    "estimates": estimates,
    "kept": kept_shares,
    "errors": error_boxes,
}
