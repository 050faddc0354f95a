"""Figure 12.1: the first two coefficients, sample by sample."""

import numpy as np

from shrinkage_core import BiasVariance
from shrinkage_core.arrays import Array

from ...figures.colours import METHODS, OLS_TEXT
from ...figures.labels import Label, columns
from ...figures.outside import Limits
from ...framework.numbers import number
from ...framework.update import Update
from .experiment import NAMES, reach

DOTS = 100  # of the samples, the first of which is "this sample"
FEW_ROWS = 20  # with fewer, the same error of prediction comes with a far wider cloud of coefficients
NO_DIFFERENCE = 0.005


def draw_clouds(update: Update, frames: list[Update], result: BiasVariance, penalty: str) -> None:
    truth, ols, colour = result.truth[:2], result.least_squares[:2, :DOTS].round(2), METHODS[penalty]
    half = reach(result, max(1, FEW_ROWS / len(result.X)))
    left, right, bottom, top = limits = Limits(*(truth[:, None] + [-half, half]).ravel())
    update.set("clouds", "x_range", start=left, end=right).set("clouds", "y_range", start=bottom, end=top)
    for glyph in ("cloud_look", "cloud_arrowhead", "sample_look", "sample_arrowhead"):
        update.set("clouds", glyph, fill_color=colour)
    names = [
        Label(right, top - 0.07 * half, "least squares ○", OLS_TEXT, "right"),
        Label(truth[0] - 0.03 * half, bottom + 0.09 * half, "true β₁", align="right"),
        Label(right - 0.05 * half, truth[1] + 0.08 * half, "true β₂", align="right"),
    ]
    update.draw("clouds", "truth", x=truth[:1], y=truth[1:]).draw("clouds", "labels", **columns(*names))
    name = Label(right, top - 0.22 * half, f"{NAMES[penalty]} ●", colour, "right")
    update.draw("clouds", "cloud_label", **columns(name))
    limits.draw(update, "clouds", "ols_cloud", *ols)
    limits.draw(update, "clouds", "ols", *ols[:, :1])

    clouds, centres = result.estimates[:2, :, :DOTS].round(2), result.mean_estimate[:2].round(3)
    for index, frame in enumerate(frames):
        limits.draw(frame, "clouds", "cloud", *clouds[:, index])
        limits.draw(frame, "clouds", "sample", *clouds[:, index, :1])
        x, y = np.column_stack([truth, centres[:, index]])
        frame.draw("clouds", "centre", x=x[1:], y=y[1:]).draw("clouds", "bias", x=x, y=y)


def _distances(estimates: Array, truth: Array) -> dict[str, Array]:
    """In the figure's plane. The samples run along the last axis."""
    misses = estimates - truth.reshape(2, *[1] * (estimates.ndim - 1))
    centre = misses.mean(axis=-1, keepdims=True)
    points = {"offset": centre, "spread": misses - centre, "miss": misses}
    return {name: np.hypot(*it).mean(axis=-1).round(9) for name, it in points.items()}


def describe_clouds(update: Update, frames: list[Update], result: BiasVariance, penalty: str) -> None:
    ols, shrunken = (_distances(it[:2], result.truth[:2]) for it in (result.least_squares, result.estimates))
    update.fill(ols_spread=number(float(ols["spread"])), ols_miss=number(float(ols["miss"])))
    for index, frame in enumerate(frames):
        frame.fill(**{name: number(values[index]) for name, values in shrunken.items()})
        nearer = ols["miss"] - shrunken["miss"][index]
        frame.case(lands="same" if abs(nearer) < NO_DIFFERENCE else "nearer" if nearer > 0 else "further")
