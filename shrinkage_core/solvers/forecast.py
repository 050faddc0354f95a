"""Which inputs will enter next, and how soon.

An input enters when its residual correlation reaches its threshold, λ·l1. The strong rule (Tibshirani et al., 2012)
assumes a limit on how fast the ratio of the two can move. Here each ratio is taken to keep its recent trend, plus a
margin, which gives far fewer candidates.

Distances along the path are in log λ.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Mask

_MARGIN = 0.9  # in typical trends of the inputs that are near their thresholds
_FADING = 0.75  # the share of a trend that is expected to last
_TIED = 1e-7  # a ratio that stays this near 1 belongs to a copy of active inputs, which can only follow them


class Forecast(NamedTuple):
    """Both are problems × inputs."""

    ratio: Array
    trend: Array  # its rise over a unit of distance

    def after(self, distance: Array, earlier: Array, ratio: Array) -> "Forecast":
        """With each problem's ratios as they are now, and as they were some distance back."""
        trend = (ratio - earlier) / distance[:, None]
        trend[distance <= 0] = self.trend[distance <= 0]
        return Forecast(ratio, trend)

    def distances(self, certain: Mask) -> Array:
        """How far each input is likely to be from entering. It is −∞ for those that are `certain` to be needed."""
        gap, pace = np.maximum(1 - np.abs(self.ratio), 0), np.abs(self.trend)
        nearness = np.square(np.square(self.ratio**2))
        nearness[certain] = 0
        margin = _MARGIN * (np.vecdot(pace, nearness) / (nearness.sum(axis=1) + 1e-300))[:, None] + 1e-99
        distance = gap / np.maximum(_FADING * self.trend * np.sign(self.ratio) + margin, margin / 2)
        distance[gap + pace < _TIED] = 1e300
        distance *= 1 + 1e-12 * np.arange(distance.shape[1])  # of equal inputs, the first
        distance[certain] = -np.inf
        return distance
