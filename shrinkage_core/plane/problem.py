"""Two standardised inputs: minimise (β − b)ᵀG(β − b)/2 + λ·P(β), or the first term alone within a budget."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..penalties import Penalty
from .cells import LARGEST_LAMBDA, ROUNDING, Cell, all_cells, look_up
from .shapes import reach


def correlation_matrix(rho: float) -> Array:
    if not -1 < rho < 1:
        raise ValueError(f"rho must lie strictly between -1 and 1, not {rho}")
    return np.array([[1, rho], [rho, 1]], dtype=float)


@lru_cache(64)
def _cells_of(rho: float, l1_ratio: float) -> list[Cell]:
    """They are the same wherever the least-squares point is."""
    return all_cells(correlation_matrix(rho), l1_ratio)


@dataclass(frozen=True)
class Solution:
    coef: Array
    lam: float
    budget: float  # where the region that just holds `coef` crosses an axis


@dataclass(frozen=True)
class Plane:
    """The inputs' correlation, the lasso share, and the least-squares point b."""

    rho: float
    l1_ratio: float
    ols: tuple[float, float]

    @property
    def _cells(self) -> list[Cell]:
        return _cells_of(float(self.rho), float(self.l1_ratio))

    def excess_rss(self, coef: ArrayLike) -> float:
        """RSS/N above its minimum."""
        miss = np.asarray(coef, dtype=float) - self.ols
        return float(miss @ correlation_matrix(self.rho) @ miss)

    def at_lambda(self, lam: float) -> Solution:
        penalty, coef = Penalty(self.l1_ratio), look_up(self._cells, self.ols, lam)
        return Solution(coef, lam, float(reach(penalty, [1, 0], float(penalty.value(coef)))))

    def at_budget(self, budget: float) -> Solution:
        """The solution within P(β) ≤ P(budget, 0), with the smallest λ that gives it."""
        penalty = Penalty(self.l1_ratio)
        allowed = penalty.value([budget, 0]) * (1 + ROUNDING)

        def fits(lam: float) -> bool:
            return bool(penalty.value(look_up(self._cells, self.ols, lam)) <= allowed)

        low, high = 1 / LARGEST_LAMBDA, LARGEST_LAMBDA
        if fits(0):
            high = 0
        elif not fits(high):
            high = np.inf
        else:
            while high - low > ROUNDING * high:  # the penalty only falls as λ grows
                middle = float(np.sqrt(low * high))
                low, high = (low, middle) if fits(middle) else (middle, high)
        return Solution(look_up(self._cells, self.ols, high), high, budget)
