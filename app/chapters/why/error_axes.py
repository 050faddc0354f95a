"""The axes that the chapter's two error figures share."""

from dataclasses import dataclass

import numpy as np

from shrinkage_core.arrays import Array

from ...figures import scales
from ...figures.outside import Limits
from ...figures.scales import STOPS
from ...framework.update import Update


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

    def exits(self, curves: list[Array], top: float) -> dict[str, Array]:
        """An arrowhead for each curve that leaves through the top of the frame."""
        places = [self.climb(curve, top)[0] for curve in curves if curve[-1] > top]
        return Limits(-1, 2, 0, top).arrowheads(places, [2 * top] * len(places))
