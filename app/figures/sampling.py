"""Figures 2.1 and 2.3: how estimates scatter round the truth from sample to sample."""

from bokeh.plotting import figure

from . import style
from .inline_labels import add_labels, add_zero_tags
from .style import INK, OLS, PAPER, source


def clouds() -> figure:
    plot = style.chart("β₁", "β₂")
    plot.grid.visible = False
    style.zero_lines(plot, "width", "height")
    plot.scatter(
        "x", "y", source=source("ols_cloud", "x", "y"), size=6, fill_color=None, line_color=OLS, line_width=1.2
    )
    dots = plot.scatter("x", "y", source=source("cloud", "x", "y"), size=5.5, line_color=None, fill_alpha=0.55)
    dots.glyph.name = "cloud_look"
    truth = source("truth", "x", "y")
    plot.vspan("x", source=truth, line_color=INK, line_width=1, line_dash=[4, 4])
    plot.hspan("y", source=truth, line_color=INK, line_width=1, line_dash=[4, 4])
    plot.line("x", "y", source=source("bias", "x", "y"), color=INK, line_width=3)
    add_labels(plot)
    style.ols_mark(plot)
    sample = source("sample", "x", "y", "colour")
    plot.scatter("x", "y", source=sample, size=14, fill_color="colour", line_color=PAPER, line_width=2)
    centre = source("centre", "x", "y")
    plot.scatter("x", "y", source=centre, marker="diamond", size=15, fill_color=PAPER, line_color=INK, line_width=2)
    return plot


def spreads() -> figure:
    """For each input, the range that a method's estimates cover, and one sample's estimate."""
    plot = style.chart(None, "coefficient", (0.4, 8.6), min_border_bottom=28)
    style.fixed_ticks(plot.xaxis[0], {at: f"x{digit}" for at, digit in enumerate("₁₂₃₄₅₆₇₈", 1)})
    plot.xgrid.visible = False
    style.zero_lines(plot, "width")
    for method in ("ols", "shrunken"):
        ranges = source(f"{method}_ranges", "x", "low", "high")
        bars = plot.vbar("x", 0.26, "high", "low", source=ranges, fill_color=OLS, fill_alpha=0.25, line_color=None)
        bars.glyph.name = f"{method}_look"
    plot.segment("left", "y", "right", "y", source=source("truth", "left", "right", "y"), color=INK, line_width=2)
    kept = plot.scatter("x", "y", source=source("kept", "x", "y"), marker="square", size=10, line_color=PAPER)
    kept.glyph.name = "kept_look"
    add_zero_tags(plot)
    plot.scatter("x", "y", source=source("ols", "x", "y"), size=11, fill_color=OLS, line_color=PAPER)
    add_labels(plot)
    return plot
