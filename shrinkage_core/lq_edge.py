"""The edge of the Lq region through a point, in few enough points to send one for every λ."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array
from .lq import lq_outline


def lq_edge(q: float, through: ArrayLike, far: float, points: int = 17) -> Array:
    """One eighth of the curve |β₁|^q + |β₂|^q = constant, from the β₁ axis to the diagonal, as 2 × `points`.

    The rest is its mirror images. As q nears 0 the region grows spikes of any length, so these are cut off at `far`.
    At q = 0 the region is a point, the two axes or the whole plane, for no, one or two non-zeros.
    """
    q, size = checks.number("q", q, 0, 4), np.abs(checks.finite_numbers("through", through, (2,)))
    far, points = checks.number("far", far, 0), checks.whole_number("points", points, 2)
    if q == 0 or not size.any():
        kept = np.count_nonzero(size)
        return far * np.linspace([float(kept > 0), 0], [float(kept == 2)] * 2, points).T
    level = (size**q).sum()
    if q >= 1:
        return lq_outline(q, level ** (1 / q), 2 * (points - 1))[:, :points]
    with np.errstate(over="ignore"):
        diagonal, tip = (level / 2) ** (1 / q), level ** (1 / q)
    x = diagonal + (min(tip, max(far, diagonal)) - diagonal) * np.linspace(1, 0, points) ** 2
    return np.array([x, np.maximum(level - x**q, 0) ** (1 / q)])
