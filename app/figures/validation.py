"""A fit's error against λ, and cross-validation's two choices."""

import numpy as np

from shrinkage_core import PathFit
from shrinkage_core.arrays import Array

from ..framework.numbers import significant
from ..framework.update import Update
from .axes import Scale, lambda_scale, rounded


def lambda_frames(fit: PathFit) -> list[Update]:
    """A frame for each λ, which says where it stands among cross-validation's choices."""
    frames = []
    for index, (lam, kept, error) in enumerate(zip(fit.lambdas, fit.nonzero, fit.mse, strict=True)):
        frame = Update().fill(lam=significant(lam, 3), kept=f"{kept:,}", error=significant(error))
        frames.append(frame.case(place=_place(index, fit.index_min_mse, fit.index_1se)))
    return frames


def _place(index: int, best: int | None, simplest: int | None) -> str:
    if best is None or simplest is None:
        return "unscored"
    if index in (best, simplest):
        return "both" if best == simplest else "min" if index == best else "1se"
    return "light" if index < best else "between" if index < simplest else "heavy"


def mark_exits(update: Update, name: str, places: Array, curves: Array, up: Scale) -> None:
    """An arrowhead wherever one of the curves (curves × fits) crosses the top of the frame."""
    curve, before = np.nonzero(np.diff(curves > up.end))
    first, second = curves[curve, before], curves[curve, before + 1]
    x = places[before] + (up.end - first) / (second - first) * np.diff(places)[before]
    update.draw(name, "exits", x=x.tolist(), y=[up.at(0.985)] * len(x))


def draw_validation(
    update: Update,
    frames: list[Update],
    fit: PathFit,
    name: str = "validation",
    axis: tuple[Array, Scale] | None = None,
) -> None:
    """Without cross-validation, the training error alone. An `axis` in place of λ's must descend, as that does."""
    places, across = axis or lambda_scale(fit.lambdas)
    se = np.zeros(len(places)) if fit.se is None else fit.se
    low, high = (fit.mse - se).min(), (fit.mse + se).max()
    high = min(high, 2 * (fit.mse + se)[-1])  # errors that explode at a light penalty would flatten the rest
    up = Scale.linear(low - 0.22 * (high - low), high)
    up = Scale(up.start, up.end, {at: label for at, label in up.ticks.items() if at >= 0})
    across.show(update, name, "x")
    up.show(update, name, "y")
    counted = {
        int(np.abs(places - at).argmin())
        for at in np.linspace(places[0], places[-1], 8 if fit.nonzero.max() < 100 else 5)
    }
    update.set_ticks(name, "top_axis", {places[index]: str(fit.nonzero[index]) for index in counted})
    update.set(name, "y_axis", axis_label="training MSE" if fit.se is None else "cross-validated MSE")
    update.draw(name, "curve", x=places.tolist(), y=rounded(fit.mse, up.span))
    update.draw(
        name, "bars", x=places.tolist(), low=rounded(fit.mse - se, up.span), high=rounded(fit.mse + se, up.span)
    )
    mark_exits(update, name, places, fit.mse[None], up)
    for frame, place in zip(frames, places, strict=True):
        frame.cursor(name, place)

    best, simplest = fit.index_min_mse, fit.index_1se
    if best is None or simplest is None:
        update.draw(name, "min", x=[], y=[]).draw(name, "1se", x=[], y=[]).draw(name, "guides", xs=[], ys=[])
        update.draw(name, "labels", x=[], y=[], text=[], align=[])
        return
    xs, ys, limit = places[[best, simplest]].tolist(), fit.mse[[best, simplest]].tolist(), fit.mse[best] + se[best]
    update.draw(name, "min", x=xs[:1], y=ys[:1]).draw(name, "1se", x=xs[1:], y=ys[1:])
    update.draw(
        name,
        "guides",
        xs=[[x, x] for x in xs] + [[across.start, xs[0]]],
        ys=[[up.start, y] for y in ys] + [[limit] * 2],
    )
    on_right = [xs[0] > across.at(0.75), xs[1] > across.at(0.45)]  # each label goes where it has room
    update.draw(
        name,
        "labels",
        x=[x + (-0.015 if right else 0.015) * across.span for x, right in zip(xs, on_right, strict=True)],
        y=[up.at(0.125), up.at(0.04)],
        text=["minimum", "one standard error"],
        align=["left" if right else "right" for right in on_right],
    )
