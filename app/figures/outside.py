"""A mark that would leave the frame becomes an arrowhead at the edge, pointing to where it is."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from shrinkage_core.arrays import Array

from ..framework.update import Update

INSET = 0.015  # of the frame, so that the whole arrowhead shows


class Limits(NamedTuple):
    """What a figure's axes cover."""

    left: float
    right: float
    bottom: float
    top: float

    def holds(self, x: ArrayLike, y: ArrayLike) -> np.ndarray:
        x, y = np.asarray(x), np.asarray(y)
        return np.asarray((self.left <= x) & (x <= self.right) & (self.bottom <= y) & (y <= self.top))

    def arrowheads(self, x: ArrayLike, y: ArrayLike) -> dict[str, Array]:
        """The columns of an arrowhead for each of these points that is outside."""
        outside = ~self.holds(x, y)
        x, y = np.asarray(x, dtype=float)[outside], np.asarray(y, dtype=float)[outside]
        width, height = self.right - self.left, self.top - self.bottom
        across, up = x - x.clip(self.left, self.right), y - y.clip(self.bottom, self.top)
        return {
            "x": x.clip(self.left + INSET * width, self.right - INSET * width).round(3),
            "y": y.clip(self.bottom + INSET * height, self.top - INSET * height).round(3),
            "angle": np.arctan2(-across / width, up / height).round(2),
        }

    def draw(self, update: Update, figure: str, source: str, x: ArrayLike, y: ArrayLike) -> None:
        """Draw the points that are inside in `source`, and the others in `source`_outside."""
        inside = self.holds(x, y)
        update.draw(figure, source, x=np.asarray(x)[inside], y=np.asarray(y)[inside])
        update.draw(figure, f"{source}_outside", **self.arrowheads(x, y))
