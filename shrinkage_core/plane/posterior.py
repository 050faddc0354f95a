"""The Bayesian reading of the plane: the posterior's density is proportional to exp(−objective / noise).

`noise` is σ²/N. The RSS then gives the likelihood, and the penalty a prior: for lasso a Laplace prior of scale
noise/λ, and for ridge a Gaussian prior of variance noise/λ. The posterior's mode is the penalised fit.
"""

from functools import cache

import numpy as np
from numpy.polynomial.legendre import leggauss
from numpy.typing import ArrayLike

from .. import checks
from ..arrays import Array
from ..penalties import Penalty
from .problem import Plane, correlation_matrix

_TAIL = 25  # the integral leaves out densities below exp(−25) of the mode's
_gauss_legendre = cache(leggauss)


def prior_density(penalty: str, coef: ArrayLike, lam: float, noise: float) -> Array:
    """One coefficient's density under the prior of "lasso" (Laplace) or "ridge" (Gaussian), for a finite λ."""
    rate, size = checks.number("lam", lam, 0) / checks.number("noise", noise, 1e-12), np.abs(np.asarray(coef, float))
    if checks.one_of("penalty", penalty, ("lasso", "ridge")) == "lasso":
        return rate / 2 * np.exp(-rate * size)
    return np.sqrt(rate / (2 * np.pi)) * np.exp(-rate * size**2 / 2)


def prior_reach(penalty: str, fall: ArrayLike, lam: float, noise: float) -> Array:
    """How far from 0 that density is its peak divided by `fall`, for λ above 0."""
    level = np.log(np.asarray(fall, float)) * noise / lam
    return level if checks.one_of("penalty", penalty, ("lasso", "ridge")) == "lasso" else np.sqrt(2 * level)


def posterior_mean(plane: Plane, lam: float, noise: float) -> Array:
    """The mean of the two coefficients under the posterior, by Gauss–Legendre quadrature."""
    lam, noise = checks.number("lam", lam, 0, finite=False), checks.number("noise", noise, 1e-12)
    rho, share = checks.number("rho", plane.rho, -0.999, 0.999), plane.l1_ratio
    gram, mode = correlation_matrix(rho), plane.at_lambda(lam).coef
    if lam in (0, np.inf) or share == 0:  # a Gaussian, or a single point
        return mode

    # From the mode the objective rises at least by its curvature and, at a zero, by the threshold's margin too.
    height, correlations = _TAIL * noise, gram @ (plane.ols - mode)
    reach = np.sqrt(2 * height * np.diag(np.linalg.inv(gram + lam * (1 - share) * np.eye(2))))
    margin = np.where(mode == 0, lam * share - np.abs(correlations), 0)
    reach = height / np.maximum(height / reach, margin)

    count = max(40, int(22 / np.sqrt(1 - rho**2)))  # a narrow valley needs a finer grid
    (first, first_weights), (second, second_weights) = (_nodes(*it, count) for it in zip(mode, reach, strict=True))
    coef = np.array(np.meshgrid(first, second, indexing="ij")).reshape(2, -1)
    miss = coef - np.array(plane.ols)[:, None]
    objective = (miss * (gram @ miss)).sum(axis=0) / 2 + lam * Penalty(share).value(coef)
    mass = np.outer(first_weights, second_weights).ravel() * np.exp((objective.min() - objective) / noise)
    return coef @ mass / mass.sum()


def _nodes(centre: float, reach: float, count: int) -> tuple[Array, Array]:
    """Nodes and weights for centre ± reach, in two pieces so that neither holds the kink at 0."""
    ends = np.array([centre - reach, 0 if abs(centre) < reach else centre, centre + reach])
    (nodes, weights), half = _gauss_legendre(count), np.diff(ends)[:, None] / 2
    return (ends[:-1, None] + half * (nodes + 1)).ravel(), (half * weights).ravel()
