"""Ridge by principal component, the Lq family, twin inputs, and the Bayesian view."""

from bokeh.models.renderers.glyph_renderer import GlyphRenderer
from bokeh.plotting import figure

from ...figures.colours import BUDGET, INK, METHODS, MUTED, OLS, PAPER
from ...figures.empty import style
from ...figures.empty.arrows import add_arrows
from ...figures.empty.labels import add_labels, add_zero_tags
from ...figures.empty.paths import lambda_axis, paths
from ...figures.empty.plane import coefficient_plane, plane
from ...figures.empty.style import source
from ...figures.labels import Label
from ...figures.scales import EXTENT, LAMBDA_LABEL
from .bayes import SHARES, TALLEST, WIDEST
from .twin_inputs import BESIDE, HIGHEST, LOWEST


def _add_name(plot: figure, layer: str) -> None:
    """A label with a source of its own, so that it can appear with its layer."""
    name = source(f"{layer}_name", *Label._fields)
    plot.text("x", "y", "text", source=name, text_color="colour", text_align="align", **style.BACKED_LABEL)


def shares() -> figure:
    plot = style.chart("variance along each component", "share of least squares kept", y_range=(0, 1.12))
    style.fixed_ticks(plot.xaxis[0], {})
    style.fixed_ticks(plot.yaxis[0], {0: "0", 0.25: "¼", 0.5: "½", 0.75: "¾", 1: "1"})
    plot.grid.visible = False
    whole = plot.vbar("x", 0.8, 1, source=source("whole", "x"), fill_color=OLS, fill_alpha=0.12, line_color=None)
    kept = plot.vbar("x", 0.8, "top", source=source("kept", "x", "top"), fill_color=METHODS["ridge"], line_color=None)
    whole.glyph.name, kept.glyph.name = "whole_bars", "kept_bars"
    plot.hspan([1], line_color=OLS, line_width=2)
    add_labels(plot)
    return plot


def freedom() -> figure:
    plot = lambda_axis(style.chart(None, "effective degrees of freedom"))
    plot.hspan("y", source=source("rank", "y"), line_color=OLS, line_width=2)
    plot.line("x", "y", source=source("curve", "x", "y"), color=METHODS["ridge"], line_width=3)
    style.cursor(plot)
    add_labels(plot)
    here = source("here", "x", "y")
    plot.scatter("x", "y", source=here, size=12, fill_color=METHODS["ridge"], line_color=PAPER, line_width=1.5)
    return plot


def lq_plane() -> figure:
    plot = plane()
    ends = plot.scatter("x", "y", source=source("jumps", "x", "y"), marker="diamond", size=10)
    ends.glyph.update(fill_color=PAPER, line_color=INK)
    plot.renderers.insert(-3, plot.renderers.pop())  # beneath the two dots and the labels
    [ring] = (it for it in plot.renderers if isinstance(it, GlyphRenderer) and it.data_source.name == "other_solution")
    ring.glyph.update(size=19, fill_color=None, line_width=1.5)  # it often lies right under the solution
    _add_name(plot, "other")
    add_arrows(plot, INK)
    return plot


def lq_paths() -> figure:
    plot = lambda_axis(paths(LAMBDA_LABEL, label_room=32))
    plot.y_range.update(start=-EXTENT, end=EXTENT)
    add_arrows(plot, INK)
    return plot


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
    _add_name(plot, "truth")
    add_labels(plot)
    return plot


def twin_splits() -> figure:
    """Three rows of dots, centred on 0, 1 and 2 from the top."""
    plot = style.chart("how their sum is divided", None, (-0.12, 1.12), (2.4, -0.65), min_border_left=4)
    style.fixed_ticks(plot.xaxis[0], {0: "all to x₁", 0.5: "evenly", 1: "all to x₂"})
    plot.yaxis.visible = plot.ygrid.visible = False
    for name in ("lasso", "enet", "ridge"):
        plot.scatter("x", "y", source=source(name, "x", "y"), size=7, color=METHODS[name], alpha=0.5)
    here = source("here", "x", "y")
    plot.scatter("x", "y", source=here, size=14, fill_color=PAPER, line_color=INK, line_width=2.5)
    add_labels(plot)
    return plot


def priors() -> figure:
    plot = style.chart("a coefficient, β", "prior density", (-WIDEST, WIDEST), (-0.02, TALLEST))
    style.fixed_ticks(plot.xaxis[0], {at: str(at).replace("-", "−") for at in range(-WIDEST, WIDEST + 1)})
    plot.grid.visible = False
    style.zero_lines(plot, "height")
    for name in reversed(SHARES):
        curve = source(name, "x", "y")
        plot.varea("x", 0, "y", source=curve, fill_color=METHODS[name], fill_alpha=0.08)
        plot.line("x", "y", source=curve, color=METHODS[name], line_width=3, line_join="round")
    add_labels(plot)
    add_arrows(plot, INK)
    return plot


def posterior() -> figure:
    plot = coefficient_plane()
    for layer, colour in [("likelihood", OLS), ("prior", BUDGET), ("posterior", INK)]:
        plot.patches("xs", "ys", source=source(layer, "xs", "ys"), color=colour, fill_alpha=0.12, line_width=1.3)
    for layer in ("likelihood", "prior", "posterior", "mode", "mean"):
        _add_name(plot, layer)
    style.ols_mark(plot)
    style.solution_mark(plot, "mode")
    plot.scatter("x", "y", source=source("mean", "x", "y"), marker="x", size=17, color=INK, line_width=2.2)
    return plot


FIGURES = {
    "shares": shares,
    "freedom": freedom,
    "lq-plane": lq_plane,
    "lq-paths": lq_paths,
    "twin-bars": twin_bars,
    "twin-splits": twin_splits,
    "priors": priors,
    "posterior": posterior,
}
