"""The cross-validation plot: error against λ with its error bars, the two choices, and the non-zeros along the top."""

from bokeh.models import LinearAxis
from bokeh.plotting import figure

from ..colours import INK, MUTED, PAPER, RULE
from ..scales import LOG_LAMBDA_LABEL
from . import style
from .style import BACKED_LABEL, source


def error_chart(**options: int) -> figure:
    plot = style.chart(LOG_LAMBDA_LABEL, "cross-validated MSE", min_border_right=22, **options)  # type: ignore[arg-type]
    plot.xgrid.visible = False
    for axis in plot.axis:
        style.fixed_ticks(axis, {})
    plot.scatter("x", "y", source=source("exits", "x", "y"), marker="triangle", size=8, color=MUTED)
    return plot


def choice_marks(plot: figure, size: int = 12) -> None:
    """A disc for the minimum and a hollow square for one standard error, with words beside them."""
    plot.scatter("x", "y", source=source("min", "x", "y"), size=size, fill_color=INK, line_color=PAPER)
    plot.scatter(
        "x",
        "y",
        source=source("1se", "x", "y"),
        marker="square",
        size=size - 2,
        color=INK,
        fill_color=PAPER,
        line_width=2,
    )
    labels = source("labels", "x", "y", "text", "align")
    plot.text("x", "y", "text", source=labels, text_align="align", color=INK, **BACKED_LABEL)


def validation() -> figure:
    plot = error_chart(min_border_top=46)
    plot.add_layout(top := LinearAxis(), "above")
    style.style_axis(top, "top_axis", "coefficients that are not zero")
    style.fixed_ticks(top, {})
    plot.segment("x", "low", "x", "high", source=source("bars", "x", "low", "high"), color=RULE, line_width=1.2)
    curve = source("curve", "x", "y")
    plot.line("x", "y", source=curve, color=MUTED, line_width=1.5)
    plot.scatter("x", "y", source=curve, size=3.5, fill_color=INK, line_color=None)
    plot.multi_line("xs", "ys", source=source("guides", "xs", "ys"), color=INK, line_width=1, line_dash=[4, 3])
    style.cursor(plot)
    choice_marks(plot)
    return plot
