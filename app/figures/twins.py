"""Figures 4.5 and 4.6: how each penalty divides one effect between two inputs that are nearly the same."""

from bokeh.plotting import figure

from . import style
from .inline_labels import add_labels, add_zero_tags
from .style import INK, MUTED, PAPER, source

LOWEST, HIGHEST = -1.4, 4.9
FLOOR, CEILING = -0.75, 3.7  # where a bar is cut, leaving room for its arrow, its value and the names
BESIDE = 0.21  # how far each twin's bar stands from the middle of its pair


def twin_bars() -> figure:
    """Three pairs of bars, centred on 0, 1 and 2."""
    plot = style.chart(None, "coefficient", (-0.55, 2.55), (LOWEST, HIGHEST))
    twins = [(-BESIDE, "x₁"), (BESIDE, "x₂")]
    style.fixed_ticks(plot.xaxis[0], {pair + side: name for pair in range(3) for side, name in twins})
    plot.grid.visible = False
    style.zero_lines(plot, "width")
    plot.vbar("x", 0.36, "top", source=source("bars", "x", "top", "colour"), fill_color="colour", line_color=None)
    plot.hspan("y", source=source("truth", "y"), line_color=MUTED, line_width=1.2, line_dash=[4, 4])
    cut = source("cut", "x", "y", "marker", "colour", "text", "text_y")
    plot.scatter("x", "y", source=cut, marker="marker", size=13, fill_color="colour", line_color=None)
    plot.text("x", "text_y", "text", source=cut, text_color="colour", text_align="center", **style.LABEL)
    add_zero_tags(plot)
    add_labels(plot)
    return plot


def twin_splits() -> figure:
    """Three rows of dots, centred on 0, 1 and 2 from the top."""
    plot = style.chart("how their sum is divided", None, (-0.12, 1.12), (2.4, -0.65), min_border_left=4)
    style.fixed_ticks(plot.xaxis[0], {0: "all to x₁", 0.5: "evenly", 1: "all to x₂"})
    plot.yaxis.visible = plot.ygrid.visible = False
    for name in ("lasso", "enet", "ridge"):
        plot.scatter("x", "y", source=source(name, "x", "y"), size=7, color=style.METHODS[name], alpha=0.5)
    here = source("here", "x", "y")
    plot.scatter("x", "y", source=here, size=14, fill_color=PAPER, line_color=INK, line_width=2.5)
    add_labels(plot)
    return plot
