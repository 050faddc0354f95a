"""Where labels go."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from shrinkage_core.arrays import Array

from .colours import INK


class Label(NamedTuple):
    x: float
    y: float
    text: str
    colour: str = INK
    align: str = "center"


def columns(*labels: Label) -> dict[str, list[Any]]:
    """For `Update.draw`."""
    rows = [label._replace(x=round(float(label.x), 3), y=round(float(label.y), 4)) for label in labels]
    return {name: [getattr(row, name) for row in rows] for name in Label._fields}


def spread_labels(heights: Sequence[float] | Array, gap: float) -> Array:
    """The heights nearest to the given ones that are in the same order, and at least `gap` apart."""
    # Compared roughly, so that rounding does not decide which of two level labels is above.
    order, steps = np.argsort(np.round(np.divide(heights, gap or 1), 5), kind="stable"), gap * np.arange(len(heights))
    pools: list[list[float]] = []  # isotonic regression: labels that would cross move as one, to their mean
    for height in (np.asarray(heights)[order] - steps).tolist():
        pools.append([height])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    spread = np.empty(len(heights))
    spread[order] = [fmean(pool) for pool in pools for _ in pool] + steps
    return spread
