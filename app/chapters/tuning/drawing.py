"""Named lines, many shuffles' error curves, and the truth beside three estimates of it."""

from collections.abc import Mapping, Sequence

import numpy as np

from shrinkage_core.arrays import Array, Indices

from ...figures.axes import Scale, lambda_scale, rounded
from ...figures.labels import spread_labels
from ...figures.validation import mark_exits
from ...framework.update import Update


def draw_named_lines(
    update: Update, figure: str, x: Array, lines: Mapping[str, tuple[str, Array] | None], up: Scale, right: float
) -> None:
    """Each source gets a (label, curve), or nothing. The label stands at x = `right`, by the curve's nearest end."""
    drawn = {source: line for source, line in lines.items() if line}
    end, gap = np.abs(x - right).argmin(), 0.075 * up.span
    heights = spread_labels([curve[end] for _, curve in drawn.values()], gap)
    heights += max(up.at(0.03) - heights.min(), 0) - max(heights.max() - up.at(0.98), 0)
    for source in lines:
        update.draw(figure, source, xs=[], ys=[], x=[], y=[], text=[])
    for (source, (label, curve)), height in zip(drawn.items(), heights.tolist(), strict=True):
        update.draw(figure, source, xs=[x], ys=[rounded(curve, up.span)], x=[right], y=[height], text=[label])


def draw_shuffles(update: Update, lambdas: Array, curves: Array, best: Indices, simplest: Indices) -> None:
    """`curves` is shuffles × fits. The axes close in on the floor of the valley, where the choices are made."""
    places, across = lambda_scale(lambdas)
    each = np.arange(len(curves))
    low, high = curves.min(), curves[each, simplest].max()
    up = Scale.linear(low - 0.15 * (high - low), high + 0.6 * (high - low))
    across.show(update, "shuffles", "x")
    up.show(update, "shuffles", "y")
    update.draw("shuffles", "curves", xs=[places] * len(curves), ys=rounded(curves, up.span))
    mark_exits(update, "shuffles", places, curves, up)
    for source, chosen in [("min", best), ("1se", simplest)]:
        update.draw("shuffles", source, x=places[chosen], y=curves[each, chosen])
    middle = np.clip([np.median(places[best]), np.median(places[simplest])], across.at(0.8), across.at(0.2))
    update.draw(
        "shuffles",
        "labels",
        x=middle,
        y=[up.at(0.05), high + 0.05 * up.span],
        text=["minimum", "one standard error"],
        align=["center"] * 2,
    )


def draw_estimates(update: Update, names: Sequence[str], truth: Array | None, **estimates: Array) -> None:
    """`estimates` are ols, shrunk and refit. The names must be our own, as they go on an axis."""
    places = np.arange(len(names), dtype=float)
    heights = np.concatenate([[0], *estimates.values(), [] if truth is None else truth])
    Scale(-0.6, len(names) - 0.4, dict(zip(places, names, strict=True))).show(update, "estimates", "x")
    Scale.linear(heights.min(), heights.max(), 0.06).show(update, "estimates", "y")
    known = places[:0] if truth is None else places
    update.draw("estimates", "truth", left=known - 0.4, right=known + 0.4, y=known if truth is None else truth)
    for name, shift in [("ols", -0.25), ("shrunk", 0), ("refit", 0.25)]:
        update.draw("estimates", name, x=places + shift, y=estimates[name])
