"""A fit's error and paths, fitted against actual values, and five methods' errors."""

from functools import partial

from bokeh.plotting import figure

from ...figures.colours import (
    INK,
    MUTED,
    PAPER,
)
from ...figures.empty import style
from ...figures.empty.paths import fitted_paths
from ...figures.empty.style import BACKED_LABEL, source
from ...figures.empty.validation import validation
from .drawing import NAMES, STEPS


def fitted_actual() -> figure:
    plot = style.chart("actual", "fitted", (0, STEPS), (0, STEPS), min_border_right=22)
    for axis in plot.axis:
        style.fixed_ticks(axis, {})
    plot.line([0, STEPS], [0, STEPS], color=MUTED, line_dash=[5, 4])
    plot.scatter("x", "y", source=source("rows", "x", "y"), size=6, fill_color=INK, fill_alpha=0.4, line_color=None)
    plot.text([0.93 * STEPS], [0.96 * STEPS], ["a perfect fit"], text_align="right", color=MUTED, **BACKED_LABEL)
    return plot


def comparison() -> figure:
    plot = style.chart(None, "held-out MSE", (-0.5, len(NAMES) - 0.5))
    plot.xgrid.visible = False
    style.fixed_ticks(plot.xaxis[0], dict(enumerate(NAMES.values())))
    style.fixed_ticks(plot.yaxis[0], {})
    errors = source("errors", "x", "y", "low", "high", "colour")
    plot.segment("x", "low", "x", "high", source=errors, color="colour", line_width=2.5)
    plot.scatter("x", "y", source=errors, size=15, fill_color="colour", line_color=PAPER, line_width=2)
    return plot


FIGURES = {
    "validation": validation,
    "paths": partial(fitted_paths, label_room=122),
    "fitted": fitted_actual,
    "comparison": comparison,
}
