"""Figures 5.4 to 5.6: least-angle regression, step by step."""

from bokeh.plotting import figure

from . import style
from .paths import paths
from .style import INK, PAPER, source


def correlation_bars() -> figure:
    """Bars are measured against the largest, so the walls at ±λ stay put while λ falls, until they meet at 0."""
    plot = style.chart("correlation with the residual", x_range=(-1.3, 1.3), min_border_left=40)
    plot.grid.visible = False
    plot.yaxis[0].update(axis_line_color=None, major_tick_line_color=None, major_label_text_color=INK)
    for axis in plot.axis:
        style.fixed_ticks(axis, {})
    style.zero_lines(plot, "height")
    bars = source("bars", "y", "share", "colour", "alpha")
    plot.hbar("y", 0.62, "share", source=bars, fill_color="colour", fill_alpha="alpha", line_color="colour")
    plot.vspan("x", source=source("walls", "x"), line_color=INK, line_width=1.5)
    plot.scatter(0, "y", source=source("spent", "y", "colour"), size=11, fill_color="colour", line_color=PAPER)
    active = source("active", "x", "y", "text")
    plot.text("x", "y", "text", source=active, text_color=INK, text_align="center", **style.LABEL)
    return plot


def _by_step(y_label: str, label_room: int) -> figure:
    plot = paths("step", y_label, label_room)
    style.fixed_ticks(plot.xaxis[0], {})
    return plot


def coefficients() -> figure:
    """The `latest` input to enter or leave has a halo along its line, and a `ring` where it is now."""
    plot = _by_step("standardised coefficient", 40)
    latest = source("latest", "xs", "ys", "colour")
    plot.multi_line(
        "xs", "ys", source=latest, color="colour", alpha=0.25, line_width=11, line_join="round", level="underlay"
    )
    plot.scatter(
        "x", "y", source=source("ring", "x", "y", "colour"), size=17, fill_color=None, line_color="colour", line_width=2
    )
    return plot


def falling() -> figure:
    return _by_step("size of correlation with the residual", style.MARGIN)
