"""Figures 11.1 to 11.4. The browser's camera projects the bowl and the prism."""

import math
from typing import Any

from bokeh.palettes import interp_palette
from bokeh.plotting import figure
from bokeh.transform import linear_cmap

from ...figures.colours import (
    BUDGET,
    BUDGET_TEXT,
    INK,
    MUTED,
    OLS,
    OLS_TEXT,
    PAPER,
    RULE,
)
from ...figures.empty import style
from ...figures.empty.paths import lambda_axis, paths
from ...figures.empty.plane import coefficient_plane, plane
from ...figures.empty.style import BACKED_LABEL, LABEL, source
from ...figures.scales import EXTENT, LAMBDA_LABEL

BOWL_SHADES = interp_palette(("#e57a12", "#f8bd7c", "#fff4e4"), 96)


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
    plot.patches("xs", "ys", source=source("surface", "xs", "ys", "light"), fill_color=shade, line_color=None)
    lines("contours", OLS_TEXT, 1, alpha=0.35)
    lines("touching", OLS, 2.5)
    walls("near_walls")
    plot.patches("xs", "ys", source=source("inside", "xs", "ys"), fill_color=BUDGET, fill_alpha=0.45, line_color=None)
    lines("meeting", BUDGET_TEXT, 2.5, line_cap="round")
    lines("plumb", INK, 1, line_dash=[3, 3])
    style.ols_mark(plot)
    style.solution_mark(plot)
    labels = source("labels", "x", "y", "text", "colour")
    plot.text("x", "y", "text", source=labels, text_color="colour", text_align="center", **BACKED_LABEL)
    return plot


def six_paths() -> figure:
    plot = lambda_axis(paths(LAMBDA_LABEL))
    plot.y_range.update(start=-3.6, end=3.6)
    return plot


def rules() -> figure:
    plot = coefficient_plane("least-squares estimate b", "estimate after the rule")
    plot.min_border_right = 76
    plot.line([-EXTENT, EXTENT], [-EXTENT, EXTENT], color=MUTED, line_width=1, line_dash=[5, 4])
    plot.text([-2.3], [-2.0], ["no change"], angle=math.pi / 4, text_color=MUTED, text_align="center", **LABEL)
    plot.vspan("x", source=source("guides", "x"), line_color=OLS, line_alpha=0.5, line_width=1)
    for name, width in [("chosen", 4), ("rules", 1.8)]:
        lines = source(name, "xs", "ys", "colour")
        plot.multi_line("xs", "ys", source=lines, color="colour", line_width=width, line_join="round")
    style.ols_mark(plot)
    estimates = source("estimates", "x", "y", "colour")
    plot.scatter("x", "y", source=estimates, size=9, fill_color="colour", line_color=PAPER)
    names = source("names", "x", "y", "text")
    plot.text("x", "y", "text", source=names, text_color=OLS_TEXT, x_offset=-30, y_offset=-14, **LABEL)
    style.margin_labels(plot)
    return plot


FIGURES = {"bowl": bowl, "plane": plane, "paths": six_paths, "rules": rules}
