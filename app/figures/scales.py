"""λ runs from 0 to ∞, so axes place it at λ/(1 + λ)."""

import numpy as np
from numpy.typing import ArrayLike

from shrinkage_core.arrays import Array

EXTENT = 3.4  # of the plane of two coefficients, each way from 0
GAP = "\u00a0" * 10  # SVG would close up ordinary spaces
LAMBDA_LABEL = f"← heavy penalty{GAP}λ{GAP}no penalty →"
LOG_LAMBDA_LABEL = "← heavier       λ       lighter →"
LAMBDA_TICKS = {0.0: "0", 0.1: "0.1", 0.3: "0.3", 0.6: "0.6", 1.0: "1", 2.0: "2", 5.0: "5", np.inf: "∞"}
# Round values of λ, for which frames are sent.
STOPS = np.r_[
    np.arange(0, 10) / 100,
    np.arange(10, 20, 2) / 100,
    np.arange(20, 100, 5) / 100,
    np.arange(10, 20) / 10,
    [2, 2.2, 2.4, 2.6, 2.8, 3, 3.5, 4, 4.5, 5, 6, 8, 10, 15, 25, 50, np.inf],
]


def squash(lam: ArrayLike) -> Array:
    return 1 - 1 / (1 + np.asarray(lam, dtype=float))


def unsquash(position: ArrayLike) -> Array:
    place = np.asarray(position, dtype=float)
    return np.divide(place, 1 - place, out=np.full_like(place, np.inf), where=place < 1)


def lambda_ticks() -> dict[float, str]:
    return {float(squash(lam)): label for lam, label in LAMBDA_TICKS.items()}
