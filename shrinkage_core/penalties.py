"""The elastic-net penalty, and the three rules that shrink a single estimate.

Everything in this package minimises

    RSS / (2N) + λ · (α·‖β‖₁ + (1 − α)/2 · ‖β‖₂²)

where α, the lasso share, is called `l1_ratio`.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array


def soft_threshold(estimate: ArrayLike, cut: ArrayLike) -> Array:
    """Lasso's rule: move towards zero by `cut`, and stop there."""
    estimate, cut = np.asarray(estimate, dtype=float), np.asarray(cut, dtype=float)
    return estimate - np.clip(estimate, -cut, cut)


def hard_threshold(estimate: ArrayLike, cut: ArrayLike) -> Array:
    """Best subset's rule: keep an estimate whole if it is larger than `cut`, and drop it otherwise."""
    estimate = np.asarray(estimate, dtype=float)
    return np.where(np.abs(estimate) > np.asarray(cut), estimate, 0.0)


@dataclass(frozen=True)
class Penalty:
    """P(β) = α·‖β‖₁ + (1 − α)/2 · ‖β‖₂²: lasso at α = 1, ridge at α = 0."""

    l1_ratio: float

    def terms(self, coef: ArrayLike) -> tuple[Array, Array]:
        """The lasso part and the ridge part of P. The inputs run along the first axis."""
        size = np.abs(np.asarray(coef, dtype=float))
        return self.l1_ratio * size.sum(axis=0), (1 - self.l1_ratio) / 2 * (size**2).sum(axis=0)

    def value(self, coef: ArrayLike) -> Array:
        lasso_part, ridge_part = self.terms(coef)
        return lasso_part + ridge_part

    def shrink(self, estimate: ArrayLike, lam: float) -> Array:
        """The β that minimises (β − estimate)²/2 + λ·P(β): the whole fit, when the inputs are orthonormal."""
        return soft_threshold(estimate, lam * self.l1_ratio) / (1 + lam * (1 - self.l1_ratio))
