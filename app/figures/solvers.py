"""Figures 5.1 to 5.3: a solver's route across the plane of Figure 11.2, and how fast it closes in."""

from bokeh.plotting import figure

from . import style
from .plane import coefficient_plane
from .style import BACKED_LABEL, BUDGET, MUTED, OLS, PAPER, source

SOLVER_COLOURS = {"descent": style.INPUTS[2], "admm": style.INPUTS[5]}
FINEST_POWER = -4


def solver_plane(solver: str) -> figure:
    colour = SOLVER_COLOURS[solver]
    plot = coefficient_plane()
    plot.multi_line("xs", "ys", source=source("contours", "xs", "ys"), color=MUTED, alpha=0.5, line_width=1)
    plot.patch(
        "x", "y", source=source("region", "x", "y"), color=BUDGET, fill_alpha=0.08, line_alpha=0.6, line_width=1.2
    )
    plot.line("x", "y", source=source("touching", "x", "y"), color=OLS, alpha=0.7, line_width=1.2)
    style.ols_mark(plot)
    style.solution_mark(plot)

    smooth, route = source("smooth", "x", "y"), source("route", "x", "y")
    plot.line("x", "y", source=smooth, color=colour, line_width=1.2, line_dash=[4, 3])
    plot.scatter("x", "y", source=smooth, size=7, fill_color=PAPER, line_color=colour, line_width=1.2)
    plot.line("x", "y", source=route, color=colour, line_width=2.6, line_join="round")
    plot.scatter("x", "y", source=route, size=6, fill_color=colour, line_color=None)
    plot.scatter(
        "x", "y", source=source("start", "x", "y"), marker="square", size=12, fill_color=colour, line_color=PAPER
    )
    plot.scatter("x", "y", source=source("here", "x", "y"), size=17, fill_color=None, line_color=colour, line_width=2.6)
    labels = source("labels", "x", "y", "text", "colour")
    plot.text("x", "y", "text", source=labels, text_color="colour", text_align="center", **BACKED_LABEL)
    return plot


def race(passes: int) -> figure:
    """Heights are powers of ten."""
    plot = style.chart(
        "passes over both inputs",
        "distance from the solution",
        (-0.5, passes + 0.5),
        (FINEST_POWER - 0.55, 1.1),
        min_border_left=76,
    )
    powers = {float(power): f"{10.0**power:g}" for power in range(FINEST_POWER + 1, 2)}
    style.fixed_ticks(plot.yaxis[0], {FINEST_POWER: f"≤{10.0**FINEST_POWER:g}", **powers})
    for solver, marker, dash in [("descent", "circle", []), ("admm", "diamond", [5, 3])]:
        line = source(solver, "x", "y")
        plot.line("x", "y", source=line, color=SOLVER_COLOURS[solver], line_width=2.2, line_dash=dash)
        plot.scatter("x", "y", source=line, marker=marker, size=6, color=SOLVER_COLOURS[solver])
    labels = source("labels", "x", "y", "text", "colour")
    plot.text("x", "y", "text", source=labels, text_color="colour", **BACKED_LABEL)
    return plot
