"""How estimates scatter from sample to sample, and their error against λ."""

from bokeh.models import LinearAxis, Range1d
from bokeh.plotting import figure

from ...figures.colours import INK, METHODS, MUTED, OLS, PAPER
from ...figures.empty import style
from ...figures.empty.labels import add_labels, add_zero_tags
from ...figures.empty.paths import lambda_axis
from ...figures.empty.style import source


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


def _errors(y_label: str) -> figure:
    plot = lambda_axis(style.chart(None, y_label))
    plot.hspan("y", source=source("ols", "y"), line_color=OLS, line_width=2)
    return plot


def _marks(plot: figure, name: str, size: int) -> None:
    marks = source(name, "x", "y", "colour")
    plot.scatter("x", "y", source=marks, size=size, fill_color="colour", line_color=PAPER, line_width=1.5)


def trade_off() -> figure:
    """The right-hand axis reads the same heights with the noise added, which makes the total the test error."""
    plot = _errors("bias² + variance")
    plot.min_border_right = style.AXIS_MARGIN
    plot.extra_y_ranges = {"test": Range1d(start=0, end=1, name="test_range")}
    test_axis = LinearAxis(y_range_name="test")
    style.style_axis(test_axis, "test_axis", "test error")
    plot.add_layout(test_axis, "right")
    plot.line("x", "y", source=source("bias", "x", "y"), color=INK, line_width=1.6, line_dash=[6, 4])
    plot.line("x", "y", source=source("variance", "x", "y"), color=MUTED, line_width=1.6)
    plot.line("x", "y", source=source("total", "x", "y"), line_width=3.5).glyph.name = "total_look"
    style.cursor(plot)
    add_labels(plot)
    _marks(plot, "here", 11)
    return plot


def contest() -> figure:
    plot = _errors("test error")
    plot.hspan("y", source=source("noise", "y"), line_color=MUTED, line_width=1.5, line_dash=[2, 3])
    for name, dash in [("ridge", [8, 3]), ("lasso", [])]:
        plot.line("x", "y", source=source(name, "x", "y"), color=METHODS[name], line_width=3, line_dash=dash)
    add_labels(plot)
    _marks(plot, "best", 13)
    return plot


FIGURES = {
    "clouds": clouds,
    "trade-off": trade_off,
    "spreads": spreads,
    "contest": contest,
}
