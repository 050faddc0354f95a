"""Which subsets each search picks, the size criteria, forward stagewise, and what each rule leaves of an estimate."""

from functools import partial

from bokeh.models.renderers.glyph_renderer import GlyphRenderer
from bokeh.plotting import figure

from ...figures.colours import (
    INK,
    METHODS,
    MUTED,
    OLS,
    OLS_TEXT,
    PAPER,
    RULE,
)
from ...figures.empty import style
from ...figures.empty.paths import paths
from ...figures.empty.style import BACKED_LABEL, LABEL, source
from ...figures.scales import EXTENT
from .orthonormal import FIGURES as RULE_FIGURES
from .searching import SEARCH_COLOURS, TITLES

RSS_LABEL = "RSS (no input = 100%)"
PERCENT_TICKS = {float(percent): f"{percent}%" for percent in range(0, 101, 25)}


def _all_subsets() -> figure:
    plot = style.chart("size: the number of inputs in", RSS_LABEL, y_range=(0, 108), min_border_left=58)
    plot.xgrid.visible = False
    style.fixed_ticks(plot.xaxis[0], {})
    style.fixed_ticks(plot.yaxis[0], PERCENT_TICKS)
    plot.scatter("x", "y", source=source("every", "x", "y"), size=5, fill_color=RULE, fill_alpha=0.6, line_color=None)
    return plot


def rss_by_size() -> figure:
    """The searches' lines often coincide, so each is narrower than the one beneath it."""
    plot = _all_subsets()
    style.cursor(plot)
    for search, width, marker, size in [
        ("best", 7, "circle", 17),
        ("forward", 3, "triangle", 12),
        ("backward", 1.6, "inverted_triangle", 12),
    ]:
        colour = SEARCH_COLOURS[search]
        plot.line(
            "x",
            "y",
            source=source(search, "x", "y"),
            color=colour,
            line_width=width,
            line_join="round",
            alpha=0.45 if search == "best" else 1,
            line_dash=[5, 3] if search == "backward" else [],
        )
        here = source(f"{search}_here", "x", "y", "label_x", "label_y", "align")
        plot.scatter(
            "x", "y", source=here, marker=marker, size=size, fill_color=colour, line_color=PAPER, level="annotation"
        )
        look = {"text_color": colour, "text_align": "align", "level": "overlay", **BACKED_LABEL}
        plot.text("label_x", "label_y", {"value": TITLES[search]}, source=here, **look)
    return plot


def membership() -> figure:
    """A panel for each search, with a row for each input and a column for each size."""
    plot = style.chart("size", min_border_top=26, min_border_left=36, min_border_right=4)
    plot.grid.visible = False
    for axis in plot.axis:
        axis.update(axis_line_color=None, major_tick_line_color=None)
        style.fixed_ticks(axis, {})
    plot.yaxis.major_label_text_color = INK
    for name, alpha in [("cells", 0.35), ("chosen", 1)]:
        cells = source(name, "x", "y", "colour")
        plot.rect("x", "y", 0.8, 0.86, source=cells, fill_color="colour", fill_alpha=alpha, line_color=None)
    plot.rect("x", "y", 1.1, "height", source=source("column", "x", "y", "height"), fill_color=None, line_color=INK)
    titles = source("titles", "x", "y", "text", "colour")
    plot.text(
        "x",
        "y",
        "text",
        source=titles,
        text_color="colour",
        text_align="center",
        y_offset=-12,
        level="overlay",
        **LABEL,
    )
    return plot


def candidates() -> figure:
    plot = style.chart(RSS_LABEL, x_range=(0, 100), min_border_left=16, min_border_right=56)
    plot.yaxis.visible = plot.ygrid.visible = False
    style.fixed_ticks(plot.xaxis[0], PERCENT_TICKS)
    bars = source("bars", "y", "rss", "colour", "alpha", "text", "value")
    plot.hbar(
        "y",
        0.72,
        "rss",
        source=bars,
        fill_color="colour",
        fill_alpha=0.25,
        line_color="colour",
        line_alpha="alpha",
        line_width=2,
    )
    plot.text(0, "y", "text", source=bars, text_color=INK, x_offset=7, **LABEL)
    plot.text(
        100, "y", "value", source=bars, text_color=MUTED, text_align="right", x_offset=52, level="overlay", **LABEL
    )
    return plot


def route() -> figure:
    plot = _all_subsets()
    plot.scatter("x", "y", source=source("tried", "x", "y", "colour"), size=7, fill_color="colour", line_color=None)
    plot.multi_line("xs", "ys", source=source("fan", "xs", "ys", "colour"), color="colour", alpha=0.45, line_width=1)
    plot.multi_line("xs", "ys", source=source("route", "xs", "ys", "colour"), color="colour", line_width=2.6)
    style.solution_mark(plot)
    return plot


def criteria() -> figure:
    plot = style.chart("size: the number of inputs in", "error", min_border_right=56)
    plot.xgrid.visible = False
    for axis in plot.axis:
        style.fixed_ticks(axis, {})
    for name, colour, ink, width in [
        ("training", OLS, OLS_TEXT, 1.6),
        ("score", METHODS["subset"], METHODS["subset"], 3),
    ]:
        line, label = source(name, "x", "y", "inside", "marker"), source(f"{name}_label", "x", "y", "text")
        plot.line("x", "y", source=line, color=colour, line_width=width)
        plot.scatter("x", "inside", source=line, marker="marker", size=5 + 1.5 * width, color=colour)
        plot.text("x", "y", "text", source=label, color=ink, x_offset=10, level="overlay", **LABEL)
    plot.scatter("x", "y", source=source("best", "x", "y"), size=21, fill_color=None, line_color=INK, line_width=2.5)
    plot.text("x", "y", "text", source=source("lacking", "x", "y", "text"), color=INK, text_align="right", **LABEL)
    return plot


def paths_by_size() -> figure:
    """The whole paths are drawn once, and a `veil` fades the part that is still to come."""
    plot = paths("total size Σ|β|", "standardised coefficient", label_room=40)
    plot.vstrip("x0", "x1", source=source("veil", "x0", "x1"), fill_color=PAPER, fill_alpha=0.8, line_color=None)
    sources = [it.data_source.name for it in plot.renderers if isinstance(it, GlyphRenderer)]
    plot.renderers.insert(sources.index("cursor"), plot.renderers.pop())  # over the lines, and under the cursor
    return plot


NAMES = ("b₁", "b₂", "b₃", "b₄", "b₅")


def estimates(rule: str) -> figure:
    """Estimate j stands at x = j. The `band` is where an estimate is set to zero."""
    colour = METHODS[rule]
    plot = style.chart(
        x_range=(0.4, len(NAMES) + 0.6), y_range=(-EXTENT, EXTENT), min_border_left=28, min_border_bottom=26
    )
    style.fixed_ticks(plot.xaxis[0], dict(enumerate(NAMES, 1)))
    style.fixed_ticks(plot.yaxis[0], {at: str(at).replace("-", "−") for at in range(-3, 4)})
    plot.grid.visible = False
    style.zero_lines(plot, "width")
    plot.hstrip("y0", "y1", source=source("band", "y0", "y1"), fill_color=MUTED, fill_alpha=0.1, line_color=None)
    plot.segment("x", 0, "x", "y", source=source("stems", "x", "y"), color=OLS, line_width=1.5, line_dash=[3, 3])
    plot.vbar("x", 0.5, "y", source=source("bars", "x", "y"), fill_color=colour, line_color=None)
    style.ols_mark(plot)
    zeros = source("zeros", "x")
    plot.scatter("x", 0, source=zeros, marker="square", size=16, color=INK)
    plot.text("x", 0, {"value": "0"}, source=zeros, text_color=PAPER, text_align="center", **LABEL)
    return plot


FIGURES = {
    "rss": rss_by_size,
    "members": membership,
    "candidates": candidates,
    "route": route,
    "criteria": criteria,
    "stagewise": paths_by_size,
    "lasso": paths_by_size,
    **{figure: partial(estimates, rule) for rule, figure in RULE_FIGURES.items()},
}
