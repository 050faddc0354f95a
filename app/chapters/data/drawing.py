"""Fitted against actual values at each λ, and five methods' errors on the same held-out rows."""

import numpy as np

from shrinkage_core import Comparison, PathFit
from shrinkage_core.arrays import Array

from ...figures.axes import Scale
from ...figures.colours import METHODS
from ...framework.update import Update

MOST_POINTS, MOST_NUMBERS = 800, 80_000
STEPS = 999  # along each axis. Points go as whole steps, which are short to send and suit any units


NAMES = {
    "ols": "least\nsquares",
    "ridge": "ridge",
    "lasso": "lasso",
    "enet": "elastic\nnet",
    "subset": "forward\nstepwise",
}


def draw_fitted(update: Update, frames: list[Update], fit: PathFit, X: Array, y: Array) -> None:
    """The actual values are sent once, and the fitted ones with each frame. A long table is sampled."""
    count = min(len(y), MOST_POINTS, MOST_NUMBERS // len(frames))
    rows = np.sort(np.random.default_rng(0).choice(len(y), count, replace=False))
    actual, fitted = y[rows], fit.predict(X[rows])
    scale = Scale.linear(min(actual.min(), fitted.min()), max(actual.max(), fitted.max()))

    def steps(values: Array | float) -> Array:
        return np.rint((np.asarray(values) - scale.start) / scale.span * STEPS).astype(np.int16, order="C")

    for axis in ("x_axis", "y_axis"):
        update.set_ticks("fitted", axis, {float(steps(at)): label for at, label in scale.ticks.items()})
    update.draw("fitted", "rows", x=steps(actual), y=steps(actual))
    for frame, values in zip(frames, steps(fitted.T), strict=True):
        frame.draw("fitted", "rows", y=values)
    update.fill(points=f"{count:,}").case(sampled="yes" if count < len(y) else "no")


def draw_comparison(update: Update, result: Comparison) -> None:
    mse, se = np.array([(one.test_mse, one.test_se) for one in result.contenders]).T
    Scale.linear(0, (mse + se).max()).show(update, "comparison", "y")
    bars = {"y": mse.tolist(), "low": (mse - se).tolist(), "high": (mse + se).tolist()}
    update.draw("comparison", "errors", x=np.arange(len(mse)), colour=[METHODS[method] for method in NAMES], **bars)
