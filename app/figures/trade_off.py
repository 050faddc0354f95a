"""Figures 2.2 and 2.4: the error of a shrunken fit against λ, beside that of least squares."""

from bokeh.models import LinearAxis, Range1d
from bokeh.plotting import figure

from . import style
from .inline_labels import add_labels
from .lambda_stops import lambda_axis
from .style import INK, MUTED, OLS, PAPER, source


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
        plot.line("x", "y", source=source(name, "x", "y"), color=style.METHODS[name], line_width=3, line_dash=dash)
    add_labels(plot)
    _marks(plot, "best", 13)
    return plot
