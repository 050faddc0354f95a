"""One figure for each step. Three of them have two halves in one frame, so that a phone shows both at once."""

from typing import Any

import numpy as np
from bokeh.core.properties import value
from bokeh.models import ColumnDataSource, LinearAxis, Range1d
from bokeh.plotting import figure

from ...figures.colours import GRID, INK, METHODS, MUTED, OLS, OLS_TEXT, PAPER, RULE
from ...figures.empty import style
from ...figures.empty.labels import add_labels
from ...figures.empty.outside import add_arrowheads
from ...figures.empty.style import BACKED_LABEL, LABEL, source
from ...figures.labels import Label
from . import polynomial
from .kink import BETAS, HALVES
from .line import HOURS
from .plane import LIMITS
from .settings import TALLEST

OUTSIDE_FRAME: dict[str, Any] = {**LABEL, "level": "overlay", "text_align": "center"}
TITLE: dict[str, Any] = {**OUTSIDE_FRAME, "y_offset": -15, "text_font_size": "14px", "text_font_style": "bold"}
MARGINS = {"min_border_top": 28, "min_border_bottom": 44, "min_border_left": 44}


def _ticks(values: Any, shift: float = 0) -> dict[float, str]:
    return {float(at + shift): str(at).replace("-", "−") for at in values}


def _titles(plot: figure, top: float) -> None:
    """Words above the frame, where no mark can cover them."""
    words = source("titles", "x", "text", "colour")
    plot.text("x", top, "text", source=words, text_color="colour", **TITLE)


def _axis_names(plot: figure, bottom: float, names: dict[float, str]) -> None:
    """A name under each half of the horizontal axis."""
    words = ColumnDataSource({"x": list(names), "text": list(names.values())}, name="axis_names")
    plot.text("x", bottom, "text", source=words, text_color=INK, y_offset=33, **OUTSIDE_FRAME)


def _right_axis(plot: figure, low: float, high: float, ticks: Any) -> dict[str, Any]:
    """A vertical axis for the right half. Returns the option that puts a glyph on it."""
    plot.extra_y_ranges = {"right": Range1d(start=low, end=high, name="right_range")}
    axis = LinearAxis(y_range_name="right")
    style.style_axis(axis, "right_axis", None)
    style.fixed_ticks(axis, _ticks(ticks))
    plot.add_layout(axis, "right")
    return {"y_range_name": "right"}


def line() -> figure:
    top = TALLEST + 0.5
    plot = style.chart("x: hours of light each day", "y: height (cm)", (0, 13), (-0.5, top), **MARGINS)
    style.fixed_ticks(plot.xaxis[0], _ticks([0, *HOURS[1::2]]))
    plot.xgrid.visible = False
    squares = source("squares", "left", "right", "y", "fitted", "colour")
    plot.quad("left", "right", "y", "fitted", source=squares, color="colour", fill_alpha=0.16, line_alpha=0.35)
    residuals = source("residuals", "x", "y", "fitted")
    plot.segment("x", "y", "x", "fitted", source=residuals, color=INK, line_width=1.8)
    plot.line("x", "y", source=source("ols", "x", "y"), color=OLS, line_width=3.5)
    plot.line("x", "y", source=source("tilted", "x", "y"), color=INK, line_width=2.5)
    add_labels(plot)
    plot.scatter("x", "y", source=source("points", "x", "y"), size=12, fill_color=INK, line_color=PAPER, line_width=1.5)
    _titles(plot, top)
    return plot


def plane() -> figure:
    """The script lays out the right half, in whatever width a square plane leaves."""
    plot = style.chart(None, "β₂ (water)", (LIMITS.left, 8), LIMITS[2:], **MARGINS)
    for axis in plot.axis:
        style.fixed_ticks(axis, _ticks(range(-2, 5)))
    plot.xaxis.bounds = LIMITS[:2]
    plot.grid.visible = False
    style.zero_lines(plot, "width", "height")
    plot.multi_line("xs", "ys", source=source("contours", "xs", "ys"), color=OLS, alpha=0.35, line_width=1)
    plot.patch("x", "y", source=source("ellipse", "x", "y"), color=OLS, fill_alpha=0.1, line_width=2.5)
    plot.scatter("x", "y", source=source("others", "x", "y"), size=6, fill_color=PAPER, line_color=OLS, line_width=1.3)
    plot.quad(LIMITS.right, 100, LIMITS.top + 1, LIMITS.bottom - 1, color=PAPER)
    add_arrowheads(plot, "others", OLS)
    add_arrowheads(plot, "ols", OLS, 16)
    for name in ("ols_label", "truth_label", "model_label"):
        words = source(name, *Label._fields)
        plot.text("x", "y", "text", source=words, text_color="colour", text_align="align", **BACKED_LABEL)
    style.ols_mark(plot)
    plot.scatter("x", "y", source=source("truth", "x", "y"), marker="x", size=11, color=INK, line_width=2.5)
    model = source("model", "x", "y")
    plot.scatter("x", "y", source=model, marker="diamond", size=19, fill_color=INK, line_color=PAPER)

    right = _right_axis(plot, 1, 19, [5, 10, 15])
    rows = source("rows", "x", "y", "fitted", "marker", "size", "fitted_size")
    plot.segment("x", "y", "x", "fitted", source=rows, color=MUTED, line_width=1.5, **right)
    plot.scatter("x", "y", source=rows, size="size", color=INK, **right)
    plot.scatter(
        "x", "fitted", source=rows, marker="marker", size="fitted_size", fill_color=PAPER, line_color=INK, **right
    )
    _titles(plot, LIMITS.top)
    _axis_names(plot, LIMITS.bottom, {})
    return plot


def curve() -> figure:
    top, places, lambdas = polynomial.HIGHEST_Y, polynomial.LAMBDA_PLACES, polynomial.LAMBDAS.tolist()
    plot = style.chart(None, "y", (-1.08, places[0] + 0.08), (-top, top), **MARGINS | {"min_border_left": 40})
    ticks = {float(places[lambdas.index(lam)]): f"{lam:g}" for lam in (10, 0.001, 0)}
    style.fixed_ticks(plot.xaxis[0], _ticks([-1, 0, 1]) | ticks)
    plot.grid.visible = False
    plot.xaxis.axis_line_color = None
    plot.segment([-1.08, places[-1] - 0.08], -top, [1.08, 3], -top, color=RULE, line_width=2)
    plot.line("x", "y", source=source("truth", "x", "y"), color=MUTED, line_width=1.3, line_dash=[5, 4])
    test = source("test", "x", "y")
    plot.scatter("x", "y", source=test, size=6, fill_color=PAPER, line_color=polynomial.TEST_COLOUR, line_width=1.4)
    plot.line("x", "y", source=source("ols", "x", "y"), color=OLS, line_width=1.2, alpha=0.55)
    plot.line("x", "y", source=source("fit", "x", "y"), line_width=3.5, line_join="round").glyph.name = "fit_look"
    plot.scatter("x", "y", source=source("training", "x", "y"), size=11, fill_color=INK, line_color=PAPER)

    right = _right_axis(plot, polynomial.LOWEST_ERROR, polynomial.HIGHEST_ERROR, range(3))
    plot.segment(places[-1] - 0.08, [0, 1, 2], 3, [0, 1, 2], color=GRID, level="underlay", **right)
    errors = source("errors", "x", "training", "test")
    style.cursor(plot)
    for kind, colour, fill in [("training", INK, INK), ("test", polynomial.TEST_COLOUR, PAPER)]:
        plot.line("x", kind, source=errors, color=colour, line_width=2.5, **right)
        here = source(f"{kind}_error", "dot_x", "dot_y", *Label._fields)
        plot.text("x", "y", "text", source=here, text_color=colour, text_align="align", **BACKED_LABEL, **right)
        plot.scatter("dot_x", "dot_y", source=here, size=10, fill_color=fill, line_color=colour, line_width=2, **right)
    middle = float(places.mean())
    _titles(plot, top)
    plot.text(middle, top, value("error"), text_color=INK, **TITLE)
    _axis_names(plot, -top, {0: "x", middle: "← heavier λ"})
    return plot


def kink() -> figure:
    bottom, top, zeros = -0.33, 1.7, [zero for zero, _ in HALVES.values()]
    plot = style.chart(None, "value to minimise", (BETAS[0], zeros[1] + BETAS[-1] + 0.05), (bottom, top), **MARGINS)
    style.fixed_ticks(plot.xaxis[0], _ticks(range(-1, 3)) | _ticks(range(-1, 3), zeros[1]))
    style.fixed_ticks(plot.yaxis[0], _ticks([0, 1]))
    plot.grid.visible = False
    plot.xaxis.axis_line_color = None
    plot.segment(np.add(zeros, BETAS[0]), bottom, np.add(zeros, BETAS[-1]), bottom, color=RULE, line_width=2)
    plot.vspan(zeros, line_color=RULE, line_width=1)
    plot.multi_line("xs", "ys", source=source("parabolas", "xs", "ys"), color=OLS, line_width=2)
    style.ols_mark(plot)
    under: dict[str, Any] = {"text_align": "center", "y_offset": 19, **BACKED_LABEL}
    plot.text("x", "y", value("b"), source=plot.select_one({"name": "ols"}), text_color=OLS_TEXT, **under)
    for name, (zero, _) in HALVES.items():
        curves, minimum = source(name, "x", "penalty", "total"), source(f"{name}_minimum", "x", "y", "text")
        plot.line("x", "penalty", source=curves, color=METHODS[name], line_width=1.5, line_dash=[5, 4])
        plot.line("x", "total", source=curves, color=METHODS[name], line_width=4, line_join="miter")
        plot.segment("x", "y", "x", bottom, source=minimum, color=INK, line_width=1, line_dash=[2, 3])
        plot.text(zero + BETAS.mean(), top, "text", source=minimum, text_color=METHODS[name], **TITLE)
        plot.scatter("x", "y", source=minimum, size=12, fill_color=INK, line_color=PAPER, line_width=2)
    _axis_names(plot, bottom, {float(zero + BETAS.mean()): "β" for zero in zeros})
    return plot


FIGURES = {"line": line, "plane": plane, "curve": curve, "kink": kink}
