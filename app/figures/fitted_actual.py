"""Figure 7.3: fitted against actual values, at each λ."""

import numpy as np
from bokeh.plotting import figure

from shrinkage_core import PathFit
from shrinkage_core.arrays import Array

from ..picture import Picture
from . import style
from .axes import Scale
from .style import BACKED_LABEL, INK, MUTED, source

MOST_POINTS, MOST_NUMBERS = 800, 80_000
STEPS = 999  # along each axis. Points go as whole steps, which are short to send and suit any units


def fitted_actual() -> figure:
    plot = style.chart("actual", "fitted", (0, STEPS), (0, STEPS), min_border_right=22)
    for axis in plot.axis:
        style.fixed_ticks(axis, {})
    plot.line([0, STEPS], [0, STEPS], color=MUTED, line_dash=[5, 4])
    plot.scatter("x", "y", source=source("rows", "x", "y"), size=6, fill_color=INK, fill_alpha=0.4, line_color=None)
    plot.text([0.93 * STEPS], [0.96 * STEPS], ["a perfect fit"], text_align="right", color=MUTED, **BACKED_LABEL)
    return plot


def draw_fitted(picture: Picture, frames: list[Picture], fit: PathFit, X: Array, y: Array) -> None:
    """Gives the reel its `actual` values and each frame its `fitted` ones. A long table is sampled."""
    count = min(len(y), MOST_POINTS, MOST_NUMBERS // len(frames))
    rows = np.sort(np.random.default_rng(0).choice(len(y), count, replace=False))
    actual, fitted = y[rows], fit.predict(X[rows])
    scale = Scale.linear(min(actual.min(), fitted.min()), max(actual.max(), fitted.max()))

    def steps(values: Array | float) -> Array:
        return np.rint((np.asarray(values) - scale.start) / scale.span * STEPS).astype(np.int16, order="C")

    for axis in ("x_axis", "y_axis"):
        picture.ticks("fitted", axis, {float(steps(at)): label for at, label in scale.ticks.items()})
    picture["reels"]["lam"]["actual"] = steps(actual)
    for frame, values in zip(frames, steps(fitted.T), strict=True):
        frame["fitted"] = values
    picture.text(points=f"{count:,}").case(sampled="yes" if count < len(y) else "no")
