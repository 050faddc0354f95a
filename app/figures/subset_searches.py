"""Figures 3.1 to 3.4: how well subsets fit, and which of them each search picks."""

from bokeh.plotting import figure

from . import style
from .style import BACKED_LABEL, INK, LABEL, MUTED, PAPER, RULE, source

SEARCH_COLOURS = {"best": style.METHODS["subset"], "forward": style.INPUTS[2], "backward": style.INPUTS[6]}
RSS_LABEL = "RSS, as a share of the empty model’s"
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
        here = source(f"{search}_here", "x", "y")
        plot.scatter(
            "x", "y", source=here, marker=marker, size=size, fill_color=colour, line_color=PAPER, level="annotation"
        )
    labels = source("labels", "x", "y", "text", "colour", "align")
    plot.text("x", "y", "text", source=labels, text_color="colour", text_align="align", level="overlay", **BACKED_LABEL)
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
