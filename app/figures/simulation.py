"""Figures 6.5 and 6.6: how often each input is kept over many samples, and the errors of lasso and least squares."""

from typing import Any

import numpy as np
from bokeh.plotting import figure

from shrinkage_core import Outcome
from shrinkage_core.arrays import Array

from ..picture import Picture, number
from . import style
from .style import BACKED_LABEL, INK, LABEL, METHODS, MUTED, OLS, OLS_TEXT, PAPER, source

BOX_PLACES = [0, 1, 2.4, 3.4]
LOWEST, HIGHEST = 0.35, 20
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


def draw_simulation(picture: Picture, truth: Array, noise: float, least_squares: Outcome, lasso: Outcome) -> None:
    shares = lasso.kept_share
    picture.ticks("kept", "x_axis", {place: f"x{place + 1}\n{coef:g}" for place, coef in enumerate(truth)})
    fills = [METHODS["lasso"] if coef else PAPER for coef in truth]
    picture.draw(
        "kept", "bars", x=np.arange(8), y=shares, fill=fills, text=[number(100 * share, 0) for share in shares]
    )

    errors = np.array([least_squares.cv_mse, lasso.cv_mse, least_squares.test_mse, lasso.test_mse]) / noise**2
    low, bottom, median, top, high = np.log10(np.percentile(errors, [10, 25, 50, 75, 90], axis=1))
    x = np.array(BOX_PLACES)
    edges = {"left": x - 0.3, "right": x + 0.3, "low": low, "bottom": bottom, "top": top, "high": high}
    picture.draw("errors", "boxes", x=x, median=median, colour=[OLS, METHODS["lasso"]] * 2, **edges)
    picture.draw(
        "errors",
        "labels",
        x=x,
        y=np.minimum(high, np.log10(HIGHEST) - 0.2),
        text=["least\nsquares", "lasso"] * 2,
        colour=[OLS_TEXT, METHODS["lasso"]] * 2,
    )
