"""Coefficient paths, labelled at their ends, with a cursor. Figure 11.3 is this over λ from ∞ to 0."""

from collections.abc import Sequence

import numpy as np
from bokeh.plotting import figure

from shrinkage_core.arrays import Array

from . import scales, style
from .style import PAPER, source


def spread_labels(heights: Sequence[float] | Array, gap: float) -> Array:
    """Heights near the given ones, in the same order, at least `gap` apart."""
    from scipy.optimize import isotonic_regression

    order, steps = np.argsort(heights), gap * np.arange(len(heights))
    spread = np.empty(len(heights))
    spread[order] = isotonic_regression(np.asarray(heights)[order] - steps).x + steps
    return spread


def paths(x_label: str, y_label: str = "coefficient", label_room: int = 80) -> figure:
    """Sources: `strong` (solid) and `weak` (dashed) lines, `entries`, `here` on the cursor, and end `labels`."""
    plot = style.chart(x_label, y_label, min_border_right=label_room)
    plot.xgrid.visible = False
    style.zero_lines(plot, "width")
    plot.multi_line(
        "xs", "ys", source=source("weak", "xs", "ys", "colour"), color="colour", line_width=1.6, line_dash=[5, 3]
    )
    plot.multi_line("xs", "ys", source=source("strong", "xs", "ys", "colour"), color="colour", line_width=2.6)
    entries = source("entries", "x", "y", "colour")
    plot.scatter(
        "x", "y", source=entries, marker="diamond", size=11, fill_color=PAPER, line_color="colour", line_width=1.5
    )
    style.cursor(plot)
    plot.scatter("x", "y", source=source("here", "x", "y", "colour"), size=10, fill_color="colour", line_color=PAPER)
    style.margin_labels(plot)
    return plot


def lesson_paths() -> figure:
    plot = paths(scales.LAMBDA_LABEL)
    plot.x_range.update(start=1.015, end=-0.015)
    plot.y_range.update(start=-3.6, end=3.6)
    style.fixed_ticks(plot.xaxis[0], scales.lambda_ticks())
    return plot
