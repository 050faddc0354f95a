"""The landscape that a solver walks in the plane of two coefficients: RSS and penalty together."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..penalties import Penalty
from .problem import Plane, correlation_matrix
from .shapes import DIRECTIONS, unit_contour


def objective_contours(plane: Plane, lam: float, heights: ArrayLike) -> Array:
    """Closed curves (2 × heights × points) on which the objective is each of `heights` above its minimum."""
    gram, penalty = correlation_matrix(plane.rho), Penalty(plane.l1_ratio)
    lowest, heights = plane.at_lambda(lam).coef, np.asarray(heights, dtype=float)[:, None]

    # Evenly spaced rays suit a round contour, and the ellipse's own rays a long thin one.
    rays = np.hstack([DIRECTIONS[:, :-1:4], unit_contour(gram)[:, 1::3]])
    rays = rays[:, np.argsort(np.arctan2(rays[1], rays[0]))]
    rays = np.hstack([rays, rays[:, :1]])
    curvature, slope = (rays * (gram @ rays)).sum(axis=0), (lowest - plane.ols) @ gram @ rays
    least_penalty = penalty.value(lowest)

    def point(distance: Array) -> Array:
        return lowest[:, None, None] + distance * rays[:, None]

    # From its minimum the objective climbs along every ray, at least as fast as its curvature alone would take it.
    far = np.sqrt(2 * heights / curvature)
    near = np.zeros_like(far)
    for _ in range(14):  # finer than any screen
        middle = (near + far) / 2
        rise = middle * (slope + middle * curvature / 2) + lam * (penalty.value(point(middle)) - least_penalty)
        near, far = np.where(rise < heights, middle, near), np.where(rise < heights, far, middle)
    return point((near + far) / 2)


def partial_residual_correlations(gram: Array, correlations: Array, coef: Array) -> Array:
    """Each input's correlation with its partial residual (y less the other inputs' fit), for each column of `coef`."""
    return correlations[:, None] - (gram - np.diag(np.diag(gram))) @ coef
