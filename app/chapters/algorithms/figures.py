"""A solver's route across the plane, how fast it closes in, and least-angle regression by step."""

from functools import partial

from bokeh.plotting import figure

from ...figures.colours import BUDGET, INK, MUTED, OLS, PAPER
from ...figures.empty import style
from ...figures.empty.arrows import add_arrows
from ...figures.empty.labels import add_labels
from ...figures.empty.paths import paths
from ...figures.empty.plane import coefficient_plane
from ...figures.empty.style import source
from .race import FINEST_POWER, SOLVER_COLOURS
from .settings import MOST_PASSES

CORRELATION = "xᵀr/N, in units of y"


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
    add_labels(plot)
    add_arrows(plot, colour)
    return plot


def race(passes: int) -> figure:
    """Heights are powers of ten."""
    plot = style.chart(
        "passes over both inputs",
        "distance from the solution",
        (-0.5, passes + 0.5),
        (FINEST_POWER - 0.55, 1.3),
        min_border_left=76,
    )
    powers = {float(power): f"{10.0**power:g}" for power in range(FINEST_POWER + 1, 2)}
    style.fixed_ticks(plot.yaxis[0], {FINEST_POWER: f"≤{10.0**FINEST_POWER:g}", **powers})
    for solver, marker, dash in [("descent", "circle", []), ("admm", "diamond", [5, 3])]:
        line = source(solver, "x", "y")
        plot.line("x", "y", source=line, color=SOLVER_COLOURS[solver], line_width=2.2, line_dash=dash)
        plot.scatter("x", "y", source=line, marker=marker, size=6, color=SOLVER_COLOURS[solver])
    add_labels(plot)
    return plot


def correlation_bars() -> figure:
    """Bars are measured against the largest, so the walls at ±λ stay put while λ falls, until they meet at 0."""
    plot = style.chart(CORRELATION, x_range=(-1.3, 1.3), min_border_left=40)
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
    return _by_step(f"size of {CORRELATION}", style.MARGIN)


FIGURES = {
    "descent": partial(solver_plane, "descent"),
    "admm": partial(solver_plane, "admm"),
    "race": partial(race, MOST_PASSES),
    "correlations": correlation_bars,
    "lar-paths": coefficients,
    "falling": falling,
}
