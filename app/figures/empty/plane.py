"""Figure 11.2: RSS ellipses and the budget region, seen from above."""

from bokeh.plotting import figure

from ..colours import BUDGET, INK, MUTED, OLS, PAPER
from ..scales import EXTENT
from . import style
from .style import BACKED_LABEL, source


def coefficient_plane(x_label: str = "β₁", y_label: str = "β₂") -> figure:
    """Empty axes for two coefficients."""
    plot = style.chart(x_label, y_label, (-EXTENT, EXTENT), (-EXTENT, EXTENT))
    for axis in plot.axis:
        style.fixed_ticks(axis, {at: str(at).replace("-", "−") for at in range(-3, 4)})
    plot.grid.visible = False
    style.zero_lines(plot, "width", "height")
    return plot


def plane() -> figure:
    plot = coefficient_plane()
    plot.patches(
        "xs", "ys", source=source("zones", "xs", "ys", "colour"), fill_color="colour", fill_alpha=0.13, line_color=None
    )
    plot.patch("x", "y", source=source("region", "x", "y"), color=BUDGET, fill_alpha=0.2, line_width=2)
    plot.line("x", "y", source=source("other_region", "x", "y"), color=BUDGET, line_width=1.5, line_dash=[5, 4])
    plot.multi_line("xs", "ys", source=source("contours", "xs", "ys"), color=OLS, alpha=0.45, line_width=1)
    plot.patch("x", "y", source=source("touching", "x", "y"), color=OLS, fill_alpha=0.07, line_width=2.5)
    plot.line("x", "y", source=source("other_trail", "x", "y"), color=MUTED, line_width=1.2, line_dash=[5, 4])
    plot.line("x", "y", source=source("trail", "x", "y"), color=INK, line_width=1.5, line_dash=[2, 3])
    other = source("other_solution", "x", "y")
    plot.scatter("x", "y", source=other, size=10, fill_color=PAPER, line_color=INK, line_width=2)
    style.ols_mark(plot)
    style.solution_mark(plot)
    labels = source("labels", "x", "y", "text", "colour", "align")
    plot.text("x", "y", "text", source=labels, text_color="colour", text_align="align", **BACKED_LABEL)
    return plot
