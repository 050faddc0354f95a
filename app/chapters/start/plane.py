"""Figure 10.2: twelve rows with two inputs, and the plane of all the models that could be fitted to them."""

from dataclasses import dataclass

import numpy as np

from shrinkage_core.arrays import Array
from shrinkage_core.plane.problem import correlation_matrix
from shrinkage_core.plane.shapes import unit_contour

from ...figures.outside import Limits
from ...framework.numbers import number
from ...framework.operations import output
from ...framework.update import Update
from .settings import COEFFICIENTS

ROWS, NOISE, MEAN_HEIGHT, TRUTH = 12, 1.5, 10, np.array([1.2, 0.8])
OTHER_SAMPLES = 60
LIMITS = Limits(*np.tile(np.add(COEFFICIENTS, [-0.2, 0.2]), 2).tolist())
CONTOUR_RADII = np.arange(1, 10) * 0.6


@dataclass(frozen=True)
class Sample:
    X: Array
    y: Array
    intercept: float
    ols: Array
    least_rss: float
    contour: Array  # where the RSS is r² above its least is ols + r times this
    limits: list[float]


def inputs(rho: float) -> Array:
    """Standardised, with exactly this correlation, and in order of the true mean of y."""
    draws = np.random.default_rng(3).uniform(size=(ROWS, 2))
    uncorrelated = np.linalg.qr(draws - draws.mean(axis=0))[0] * np.sqrt(ROWS)
    X = uncorrelated @ np.linalg.cholesky(correlation_matrix(rho)).T
    return np.asarray(X[np.argsort(X @ TRUTH)])


@output()
def plane(rho: float, seed: int) -> Update[Sample]:
    X = inputs(rho)
    # The other samples keep their noise, so that only the large dot moves with a new sample.
    noise = np.vstack(
        [
            np.random.default_rng(seed).standard_normal(ROWS),
            np.random.default_rng([0, 1]).standard_normal((OTHER_SAMPLES, ROWS)),
        ]
    )
    ys = MEAN_HEIGHT + X @ TRUTH + NOISE * noise
    estimates = np.linalg.lstsq(X, ys.T)[0]  # centred inputs leave the intercept at the mean of y
    y, ols = ys[0], estimates[:, 0]
    least_rss = float(np.sum((y - y.mean() - X @ ols) ** 2))
    update = Update(Sample(X, y, float(y.mean()), ols, least_rss, unit_contour(X.T @ X), list(LIMITS)))

    rings = ols[:, None, None] + unit_contour(X.T @ X / ROWS)[:, None, ::2] * CONTOUR_RADII[:, None]
    update.draw("plane", "contours", xs=list(rings[0].round(3)), ys=list(rings[1].round(3)))
    update.draw("plane", "truth", x=TRUTH[:1], y=TRUTH[1:])
    LIMITS.draw(update, "plane", "ols", *estimates[:, :1])
    LIMITS.draw(update, "plane", "others", *estimates[:, 1:])
    return update.fill(least_rss=number(least_rss, 1), ols1=number(ols[0]), ols2=number(ols[1]))
