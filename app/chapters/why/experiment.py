"""The experiment behind all of this chapter's figures, and the axes that its two error figures share."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from shrinkage_core import BiasVariance, bias_variance
from shrinkage_core.arrays import Array

from ...figures import scales
from ...figures.scales import STOPS
from ...framework.update import Update

Truth = Literal["sparse", "dense"]
SAMPLES = 200


def experiment(l1_ratio: float, rows: int, noise: float, rho: float, truth: Truth, seed: int) -> BiasVariance:
    return bias_variance(
        l1_ratio=l1_ratio,
        lambdas=STOPS,
        rows=rows,
        noise=noise,
        correlation=rho,
        truth=truth,
        samples=SAMPLES,
        seed=seed,
    )


@dataclass(frozen=True)
class ErrorAxes:
    """They follow from least squares' error alone, which no slider changes."""

    least_squares: float

    @property
    def top(self) -> float:
        return 2 * self.least_squares

    @property
    def places(self) -> int:
        """Decimals enough to tell two errors apart."""
        return 2 if self.least_squares >= 1 else 3

    @property
    def _middle_lambda(self) -> float:
        """Where there is little error to remove, all that is of interest happens at small λ."""
        return 1 if self.least_squares >= 1 else 0.2

    @property
    def x(self) -> Array:
        return scales.squash(STOPS / self._middle_lambda)

    def set_ticks(self, update: Update, figure: str) -> None:
        labels = {
            float(scales.squash(lam)): f"{lam * self._middle_lambda:g}".replace("inf", "∞")
            for lam in scales.LAMBDA_TICKS
        }
        update.set_ticks(figure, "x_axis", labels)

    def climb(self, curve: Array, height: float) -> tuple[float, float]:
        """Where a curve passes `height` on its final climb, or its end if it never gets there."""
        below = np.flatnonzero(curve <= height)[-1]
        pair = slice(below, below + 2)
        return float(np.interp(height, curve[pair], self.x[pair])), min(height, float(curve[-1]))
