"""The folds, other shuffles, the refit, a change of units, leakage, and the simulation."""

from typing import Any

from bokeh.plotting import figure

from ...figures.colours import INK, INPUTS, METHODS, MUTED, OLS, PAPER, RULE
from ...figures.empty import style
from ...figures.empty.paths import fitted_paths
from ...figures.empty.style import BACKED_LABEL, LABEL, source
from ...figures.empty.validation import choice_marks, error_chart, validation
from ...figures.scales import LOG_LAMBDA_LABEL
from .settings import MOST_SCREENED

MARKS = [("ols", OLS, "circle", OLS), ("shrunk", INK, "diamond", INK), ("refit", OLS, "square", PAPER)]


def _named_line(plot: figure, name: str, colour: str, **look: Any) -> None:
    """A line and its label share a source, so they are hidden together."""
    line = source(name, "xs", "ys", "x", "y", "text")
    plot.multi_line("xs", "ys", source=line, color=colour, **look)
    plot.text("x", "y", "text", source=line, color=colour, x_offset=6, level="overlay", **LABEL)


def folds() -> figure:
    plot = style.chart(LOG_LAMBDA_LABEL, "mean squared error", min_border_right=62, min_border_top=4)
    plot.xgrid.visible = False
    plot.yaxis[0].axis_line_color = None
    for axis in plot.axis:
        style.fixed_ticks(axis, {})
    tiles = source("tiles", "x", "y", "width", "height", "text", "fill", "ink")
    plot.rect("x", "y", "width", "height", source=tiles, fill_color="fill", line_color=None)
    for words in (tiles, source("names", "x", "y", "text", "ink")):
        plot.text("x", "y", "text", source=words, color="ink", text_align="center", **LABEL)
    plot.multi_line("xs", "ys", source=source("earlier", "xs", "ys"), color=RULE, line_width=1.3)
    _named_line(plot, "training", MUTED, line_width=2, line_dash=[5, 4])
    _named_line(plot, "newest", INK, line_width=1.6)
    _named_line(plot, "average", METHODS["lasso"], line_width=4)
    style.solution_mark(plot, "least")
    return plot


def units() -> figure:
    plot = style.chart("input", "standardised coefficient", (-0.6, 5.6), (-2.5, 3.7))
    plot.xgrid.visible = False
    style.fixed_ticks(plot.xaxis[0], {})
    style.fixed_ticks(plot.yaxis[0], {at: str(at).replace("-", "−") for at in range(-2, 4)})
    style.zero_lines(plot, "width")
    for name, fill in [("raw", METHODS["lasso"]), ("standardised", PAPER)]:
        bars = source(name, "x", "y", "text")
        plot.vbar("x", 0.32, "y", source=bars, fill_color=fill, line_color=METHODS["lasso"], line_width=2)
        plot.text("x", 0, "text", source=bars, color=INK, text_align="center", y_offset=-10, **LABEL)
    return plot


def leakage() -> figure:
    plot = style.chart(
        "inputs chosen, of 1,000", "mean squared error", (-0.3, MOST_SCREENED + 0.1), min_border_right=70
    )
    plot.xgrid.visible = False
    style.fixed_ticks(plot.xaxis[0], {count: str(count) for count in range(0, MOST_SCREENED + 1, 5)})
    style.fixed_ticks(plot.yaxis[0], {})
    plot.hspan([1], line_color=MUTED, line_dash=[2, 3])
    plot.text([MOST_SCREENED], [1], ["best possible"], y_offset=9, text_align="right", color=MUTED, **LABEL)
    _named_line(plot, "true", MUTED, line_width=2, line_dash=[6, 4])
    _named_line(plot, "honest", INK, line_width=3)
    _named_line(plot, "leaky", INPUTS[1], line_width=3)
    style.cursor(plot)
    return plot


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
    plot = style.chart(
        "input, and its true coefficient", "samples that keep it", (-0.6, 7.6), (0, 1.12), min_border_bottom=62
    )
    plot.xgrid.visible = False
    style.fixed_ticks(plot.xaxis[0], {})
    style.fixed_ticks(plot.yaxis[0], {share / 100: f"{share}%" for share in range(0, 101, 25)})
    bars = source("bars", "x", "y", "fill", "text")
    plot.vbar("x", 0.7, "y", source=bars, fill_color="fill", line_color=METHODS["lasso"], line_width=2)
    plot.text("x", "y", "text", source=bars, y_offset=-10, text_align="center", color=INK, **LABEL)
    return plot


def error_boxes() -> figure:
    plot = style.chart(None, "MSE ÷ σ²", (-0.6, 4))
    plot.xgrid.visible = False
    style.fixed_ticks(plot.xaxis[0], {0.5: "cross-validated\nerror", 2.9: "true error\non new rows"})
    style.fixed_ticks(plot.yaxis[0], {})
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
    "folds": folds,
    "validation": validation,
    "paths": fitted_paths,
    "shuffles": shuffles,
    "estimates": estimates,
    "units": units,
    "leakage": leakage,
    "kept": kept_shares,
    "errors": error_boxes,
}
