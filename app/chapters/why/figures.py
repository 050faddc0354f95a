"""How estimates scatter from sample to sample, and their error against λ."""

from typing import Any

from bokeh.plotting import figure

from ...figures.colours import INK, METHODS, MUTED, OLS, PAPER
from ...figures.empty import style
from ...figures.empty.labels import add_labels, add_zero_tags
from ...figures.empty.outside import add_arrowheads
from ...figures.empty.paths import lambda_axis
from ...figures.empty.style import source


def _chart(x_label: str | None, y_label: str, **options: Any) -> figure:
    """With a line above the frame that names the settings. In a square box, the frame is still square."""
    margins = {"min_border_top": 24, "min_border_bottom": 44, "min_border_left": 48, "min_border_right": 20}
    plot = style.chart(x_label, y_label, (0, 1), (0, 1), **margins | options)
    look: dict[str, Any] = {**style.LABEL, "text_font_size": "12px", "text_color": MUTED, "text_align": "center"}
    plot.text("x", "y", "text", source=source("settings", "x", "y", "text"), y_offset=-13, level="overlay", **look)
    return plot


def _dots(plot: figure, name: str, size: float, **look: Any) -> None:
    """Marks in the method's colour, which the update gives to `name`_look and `name`_arrowhead."""
    look = {"line_color": PAPER, "line_width": 1.5, **look}
    plot.scatter("x", "y", source=source(name, "x", "y"), size=size, **look).glyph.name = f"{name}_look"
    add_arrowheads(plot, name, INK, round(size + 3))


def clouds() -> figure:
    plot = _chart("β₁", "β₂")
    plot.grid.visible = False
    style.zero_lines(plot, "width", "height")
    rings = source("ols_cloud", "x", "y")
    plot.scatter("x", "y", source=rings, size=7, fill_color=None, line_color=OLS, line_width=1.3)
    add_arrowheads(plot, "ols_cloud", OLS)
    _dots(plot, "cloud", 6, line_color=None, fill_alpha=0.55)
    truth = source("truth", "x", "y")
    plot.vspan("x", source=truth, line_color=INK, line_width=1, line_dash=[4, 4])
    plot.hspan("y", source=truth, line_color=INK, line_width=1, line_dash=[4, 4])
    plot.line("x", "y", source=source("bias", "x", "y"), color=INK, line_width=3)
    add_labels(plot)
    add_labels(plot, "cloud_label")
    style.ols_mark(plot)
    add_arrowheads(plot, "ols", OLS, 18)
    _dots(plot, "sample", 15, line_width=2)
    centre = source("centre", "x", "y")
    plot.scatter("x", "y", source=centre, marker="diamond", size=15, fill_color=PAPER, line_color=INK, line_width=2)
    return plot


def spreads() -> figure:
    """For each input, the range that a method's estimates cover, and one sample's estimate."""
    plot = _chart(None, "coefficient", min_border_bottom=28, min_border_right=style.MARGIN)
    style.fixed_ticks(plot.xaxis[0], {at: f"x{digit}" for at, digit in enumerate("₁₂₃₄₅₆₇₈", 1)})
    plot.xgrid.visible = False
    style.zero_lines(plot, "width")
    for method in ("ols", "shrunken"):
        ranges = source(f"{method}_ranges", "x", "low", "high")
        bars = plot.vbar("x", 0.26, "high", "low", source=ranges, fill_color=OLS, fill_alpha=0.25, line_color=None)
        bars.glyph.name = f"{method}_look"
        add_arrowheads(plot, f"{method}_ranges", OLS, 8)
    plot.segment("left", "y", "right", "y", source=source("truth", "left", "right", "y"), color=INK, line_width=2)
    _dots(plot, "kept", 11, marker="square")
    add_zero_tags(plot)
    plot.scatter("x", "y", source=source("ols", "x", "y"), size=11, fill_color=OLS, line_color=PAPER)
    add_arrowheads(plot, "ols", OLS, 14)
    add_labels(plot)
    return plot


def _errors(y_label: str) -> figure:
    plot = lambda_axis(_chart(None, y_label, min_border_right=style.MARGIN))
    plot.hspan("y", source=source("ols", "y"), line_color=OLS, line_width=2)
    return plot


def trade_off() -> figure:
    plot = _errors("error")
    plot.line("x", "y", source=source("bias", "x", "y"), color=INK, line_width=2, line_dash=[6, 4])
    plot.line("x", "y", source=source("variance", "x", "y"), color=MUTED, line_width=2)
    plot.line("x", "y", source=source("total", "x", "y"), line_width=4).glyph.name = "total_look"
    style.cursor(plot)
    for name in ("bias", "total"):
        add_arrowheads(plot, name, INK)
    for name in ("ols", "variance", "bias", "total"):
        add_labels(plot, f"{name}_label")
    _dots(plot, "here", 13)
    return plot


def contest() -> figure:
    plot = _errors("test error")
    plot.hspan("y", source=source("noise", "y"), line_color=MUTED, line_width=1.5, line_dash=[2, 3])
    for name, dash in [("ridge", [8, 3]), ("lasso", [])]:
        plot.line("x", "y", source=source(name, "x", "y"), color=METHODS[name], line_width=3, line_dash=dash)
        add_arrowheads(plot, name, METHODS[name], 11)
    add_labels(plot)
    best = source("best", "x", "y", "colour")
    plot.scatter("x", "y", source=best, size=13, fill_color="colour", line_color=PAPER, line_width=1.5)
    return plot


FIGURES = {"clouds": clouds, "trade-off": trade_off, "spreads": spreads, "contest": contest}
