"""What is drawn in the plane of two coefficients: RSS contours, budget regions, and where zeros happen."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..penalties import Penalty

_QUARTER = np.linspace(0, np.pi / 2, 36, endpoint=False)
_COS, _SIN = np.cos(_QUARTER), np.sin(_QUARTER)
# Once round the unit circle and back to the start, by quarter turns so that the axes are hit exactly.
DIRECTIONS: Array = np.array([np.r_[_COS, -_SIN, -_COS, _SIN, 1], np.r_[_SIN, _COS, -_SIN, -_COS, 0]]) + 0.0

FAR = 7.0  # beyond any coefficient, or correlation with y, that a least-squares point in [−3, 3]² can give


def unit_contour(gram: Array) -> Array:
    """The ellipse dᵀGd = 1. The contour where RSS/N is r² above its minimum is b + r times this."""
    spread, axes = np.linalg.eigh(gram)
    return (axes / np.sqrt(spread)) @ axes.T @ DIRECTIONS


def reach(penalty: Penalty, direction: ArrayLike, level: float) -> Array:
    """The r at which P(r·direction) = level."""
    linear, square = penalty.terms(direction)
    if level == 0:
        return np.zeros_like(linear)
    return np.asarray(2 * level / (linear + np.sqrt(linear**2 + 4 * square * level)))


def region_outline(penalty: Penalty, budget: float) -> Array:
    """The edge of the region P(β) ≤ P(budget, 0)."""
    return DIRECTIONS * reach(penalty, DIRECTIONS, float(penalty.value([budget, 0])))


# β is the solution for b = β + λ·G⁻¹·(a subgradient of P at β). Where a coefficient is zero, its part of the
# subgradient can be anything in [−α, α], so a whole area of least-squares points b shares that zero.
# Both functions give [which coefficient is zero][polygon][x or y][corner][power of the held quantity].


def zero_zones_at_lambda(gram: Array, l1_ratio: float) -> Array:
    """With λ held, each zero has one bent band."""
    survivor = np.array([-FAR, 0, 0, FAR, FAR, 0, 0, -FAR])
    survivor_sign = np.array([-1, -1, 1, 1, 1, 1, -1, -1])
    side = np.repeat([1, -1], 4)
    coef = np.array([np.zeros(8), survivor])
    subgradient = l1_ratio * np.array([side, survivor_sign]) + (1 - l1_ratio) * coef
    band = np.stack([coef, np.linalg.solve(gram, subgradient)], axis=-1)
    return np.array([[band], [band[::-1]]])


def zero_zones_at_budget(gram: Array, l1_ratio: float) -> Array:
    """With the budget held, each zero has two wedges, one behind each of its corners."""
    lam = np.array([0, 1, 1]) * FAR / max(l1_ratio, 1e-3)
    corner = np.array([[0, 0, 0], [1, 1, 1]])
    constant = lam * np.linalg.solve(gram, l1_ratio * np.array([[0, 1, -1], [1, 1, 1]]))
    per_budget = corner + lam * np.linalg.solve(gram, (1 - l1_ratio) * corner)
    wedge = np.stack([constant, per_budget], axis=-1)
    return np.array([[wedge, -wedge], [wedge[::-1], -wedge[::-1]]])
