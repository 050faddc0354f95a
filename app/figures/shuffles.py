"""Figure 6.3: the error curves of many shuffles, and the two λ that each chose."""

import numpy as np
from bokeh.plotting import figure

from shrinkage_core.arrays import Array, Indices

from ..picture import Picture
from . import style
from .axes import Scale, lambda_scale, rounded
from .validation import choice_marks, error_chart


def shuffles() -> figure:
    plot = error_chart()
    plot.multi_line("xs", "ys", source=style.source("curves", "xs", "ys"), color=style.MUTED, alpha=0.45, line_width=1)
    choice_marks(plot, size=9)
    return plot


def draw_shuffles(picture: Picture, lambdas: Array, curves: Array, best: Indices, simplest: Indices) -> None:
    """`curves` is shuffles × fits. The axes close in on the floor of the valley, where the choices are made."""
    places, across = lambda_scale(lambdas)
    each = np.arange(len(curves))
    low, high = curves.min(), curves[each, simplest].max()
    up = Scale.linear(low - 0.15 * (high - low), high + 0.6 * (high - low))
    across.show(picture, "shuffles", "x")
    up.show(picture, "shuffles", "y")
    picture.draw("shuffles", "curves", xs=[places] * len(curves), ys=rounded(curves, up.span))
    for source, chosen in [("min", best), ("1se", simplest)]:
        picture.draw("shuffles", source, x=places[chosen], y=curves[each, chosen])
    middle = np.clip([np.median(places[best]), np.median(places[simplest])], across.at(0.8), across.at(0.2))
    picture.draw(
        "shuffles",
        "labels",
        x=middle,
        y=[up.at(0.05), high + 0.05 * up.span],
        text=["minimum", "one standard error"],
        align=["center"] * 2,
    )
