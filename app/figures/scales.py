"""λ runs from 0 to ∞, so axes place it at λ/(1 + λ)."""

import numpy as np
from numpy.typing import ArrayLike

from shrinkage_core.arrays import Array

GAP = "\u00a0" * 10  # SVG would close up ordinary spaces
LAMBDA_LABEL = f"← heavy penalty{GAP}λ{GAP}no penalty →"
LAMBDA_TICKS = {0.0: "0", 0.1: "0.1", 0.3: "0.3", 0.6: "0.6", 1.0: "1", 2.0: "2", 5.0: "5", np.inf: "∞"}


def squash(lam: ArrayLike) -> Array:
    return 1 - 1 / (1 + np.asarray(lam, dtype=float))


def unsquash(position: ArrayLike) -> Array:
    place = np.asarray(position, dtype=float)
    return np.divide(place, 1 - place, out=np.full_like(place, np.inf), where=place < 1)


def lambda_ticks() -> dict[float, str]:
    return {float(squash(lam)): label for lam, label in LAMBDA_TICKS.items()}
