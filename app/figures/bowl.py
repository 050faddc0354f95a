"""Figure 11.1: the RSS bowl and the penalty's prism. The browser's camera projects them."""

from typing import Any

from bokeh.palettes import interp_palette
from bokeh.plotting import figure
from bokeh.transform import linear_cmap

from . import style
from .plane import EXTENT
from .style import BACKED_LABEL, BUDGET, INK, OLS, OLS_TEXT, RULE, source

BOWL_SHADES = interp_palette(("#c85f08", "#f5a24d", "#fff1dd"), 96)


def bowl() -> figure:
    plot = style.chart(x_range=(-EXTENT, EXTENT), y_range=(-EXTENT, EXTENT))
    plot.update(min_border_left=0, min_border_right=0, min_border_top=0, min_border_bottom=0)
    plot.axis.visible = plot.grid.visible = False

    def lines(name: str, colour: str, width: float, **options: Any) -> None:
        plot.multi_line("xs", "ys", source=source(name, "xs", "ys"), color=colour, line_width=width, **options)

    def walls(name: str) -> None:
        faces = source(name, "xs", "ys", "alpha")
        plot.patches("xs", "ys", source=faces, color=BUDGET, fill_alpha="alpha", line_alpha=0.55, line_join="round")

    plot.patch("x", "y", source=source("floor", "x", "y"), fill_color="#f5f6f8", line_color="#dcdfe4")
    lines("axes", RULE, 1)
    plot.patch("x", "y", source=source("region", "x", "y"), color=BUDGET, fill_alpha=0.2, line_width=1.5)
    walls("far_walls")
    shade = linear_cmap("light", BOWL_SHADES, 0, 1)
    facets = source("facets", "xs", "ys", "light")
    plot.patches("xs", "ys", source=facets, fill_color=shade, fill_alpha=0.72, line_color=None, name="surface")
    lines("contours", OLS_TEXT, 1, alpha=0.35)
    lines("touching", OLS, 2.5)
    walls("near_walls")
    lines("meeting", style.BUDGET_TEXT, 3)
    lines("plumb", INK, 1, line_dash=[3, 3])
    style.ols_mark(plot)
    style.solution_mark(plot)
    labels = source("labels", "x", "y", "text", "colour")
    plot.text("x", "y", "text", source=labels, text_color="colour", text_align="center", **BACKED_LABEL)
    return plot
