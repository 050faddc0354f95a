"""Coefficient paths, labelled at their ends, with a cursor."""

from bokeh.plotting import figure

from ..colours import PAPER
from ..scales import LAMBDA_LABEL, LOG_LAMBDA_LABEL, lambda_ticks
from . import style
from .style import source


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


def lambda_axis(plot: figure) -> figure:
    """Lay λ out as Figure 11.3 does."""
    plot.x_range.update(start=1.015, end=-0.015)
    plot.xaxis.axis_label = LAMBDA_LABEL
    plot.xgrid.visible = False
    style.fixed_ticks(plot.xaxis[0], lambda_ticks())
    return plot


def fitted_paths(label_room: int = 50) -> figure:
    plot = paths(LOG_LAMBDA_LABEL, "standardised coefficient", label_room)
    for axis in plot.axis:
        style.fixed_ticks(axis, {})
    crowd = style.source("crowd", "xs", "ys", "colour")
    plot.multi_line("xs", "ys", source=crowd, color="colour", line_width=1, level="underlay")
    return plot
