"""The cross-validation plot: error against λ with its error bars, the two choices, and the non-zeros along the top."""

import numpy as np
from bokeh.models import LinearAxis
from bokeh.plotting import figure

from shrinkage_core import PathFit

from ..picture import Picture
from . import style
from .axes import Scale, lambda_scale, rounded
from .style import BACKED_LABEL, INK, MUTED, PAPER, RULE, source

LAMBDA_LABEL = "← heavier       λ       lighter →"


def error_chart(**options: int) -> figure:
    plot = style.chart(LAMBDA_LABEL, "cross-validated MSE", min_border_right=22, **options)  # type: ignore[arg-type]
    plot.xgrid.visible = False
    for axis in plot.axis:
        style.fixed_ticks(axis, {})
    return plot


def choice_marks(plot: figure, size: int = 12) -> None:
    """A disc for the minimum and a hollow square for one standard error, with words beside them."""
    plot.scatter("x", "y", source=source("min", "x", "y"), size=size, fill_color=INK, line_color=PAPER)
    plot.scatter(
        "x",
        "y",
        source=source("1se", "x", "y"),
        marker="square",
        size=size - 2,
        color=INK,
        fill_color=PAPER,
        line_width=2,
    )
    labels = source("labels", "x", "y", "text", "align")
    plot.text("x", "y", "text", source=labels, text_align="align", color=INK, **BACKED_LABEL)


def validation() -> figure:
    plot = error_chart(min_border_top=46)
    plot.add_layout(top := LinearAxis(), "above")
    style.style_axis(top, "top_axis", "coefficients that are not zero")
    style.fixed_ticks(top, {})
    plot.segment("x", "low", "x", "high", source=source("bars", "x", "low", "high"), color=RULE, line_width=1.2)
    curve = source("curve", "x", "y")
    plot.line("x", "y", source=curve, color=MUTED, line_width=1.5)
    plot.scatter("x", "y", source=curve, size=3.5, fill_color=INK, line_color=None)
    plot.multi_line("xs", "ys", source=source("guides", "xs", "ys"), color=INK, line_width=1, line_dash=[4, 3])
    style.cursor(plot)
    choice_marks(plot)
    return plot


def draw_validation(picture: Picture, frames: list[Picture], fit: PathFit, name: str = "validation") -> None:
    """Without cross-validation, the training error alone."""
    places, across = lambda_scale(fit.lambdas)
    se = np.zeros(len(places)) if fit.se is None else fit.se
    low, high = (fit.mse - se).min(), (fit.mse + se).max()
    high = min(high, 2 * (fit.mse + se)[-1])  # errors that explode at a light penalty would flatten the rest
    up = Scale.linear(low - 0.22 * (high - low), high)
    up = Scale(up.start, up.end, {at: label for at, label in up.ticks.items() if at >= 0})
    across.show(picture, name, "x")
    up.show(picture, name, "y")
    counted = {
        int(np.abs(places - at).argmin())
        for at in np.linspace(places[0], places[-1], 8 if fit.nonzero.max() < 100 else 5)
    }
    picture.ticks(name, "top_axis", {places[index]: str(fit.nonzero[index]) for index in counted})
    picture.set(name, "y_axis", axis_label="training MSE" if fit.se is None else "cross-validated MSE")
    picture.draw(name, "curve", x=places, y=rounded(fit.mse, up.span))
    picture.draw(name, "bars", x=places, low=rounded(fit.mse - se, up.span), high=rounded(fit.mse + se, up.span))
    for frame, place in zip(frames, places, strict=True):
        frame.cursor(name, place)

    best, simplest = fit.index_min_mse, fit.index_1se
    if best is None or simplest is None:
        picture.draw(name, "min", x=[], y=[]).draw(name, "1se", x=[], y=[]).draw(name, "guides", xs=[], ys=[])
        picture.draw(name, "labels", x=[], y=[], text=[], align=[])
        return
    xs, ys, limit = places[[best, simplest]].tolist(), fit.mse[[best, simplest]].tolist(), fit.mse[best] + se[best]
    picture.draw(name, "min", x=xs[:1], y=ys[:1]).draw(name, "1se", x=xs[1:], y=ys[1:])
    picture.draw(
        name,
        "guides",
        xs=[[x, x] for x in xs] + [[across.start, xs[0]]],
        ys=[[up.start, y] for y in ys] + [[limit] * 2],
    )
    on_right = [xs[0] > across.at(0.75), xs[1] > across.at(0.45)]  # each label goes where it has room
    picture.draw(
        name,
        "labels",
        x=[x + (-0.015 if right else 0.015) * across.span for x, right in zip(xs, on_right, strict=True)],
        y=[up.at(0.125), up.at(0.04)],
        text=["minimum", "one standard error"],
        align=["left" if right else "right" for right in on_right],
    )
