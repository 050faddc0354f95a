"""Least squares for nearly collinear inputs, on the rows themselves: G has lost twice as many digits as they have."""

import numpy as np

from ..arrays import Array
from ..precision import COLLINEAR
from .problems import DEFAULT_TOLERANCE


def is_too_large(coef: Array, largest_correlation: float) -> bool:
    """Whether merely rounding these standardised coefficients could break their optimality conditions."""
    return bool(np.finfo(float).eps * np.abs(coef).sum() > DEFAULT_TOLERANCE / 4 * largest_correlation)


def finish_least_squares(factor: Array, coef: Array) -> Array:
    """The least-squares fit nearest to `coef`, leaving out only directions too thin for floating point to follow."""
    inputs, response = factor[:, :-1], factor[:, -1]
    residual = response - inputs @ coef
    if residual @ residual < 1e-18:
        return coef
    left, spread, right = np.linalg.svd(inputs, full_matrices=False)
    gains, largest_correlation = residual @ left, np.abs(response @ inputs).max()
    for rank in range(np.count_nonzero(spread > COLLINEAR), 0, -1):
        if np.linalg.norm(gains[:rank]) < 1e-9:  # nothing to gain, so keep its exact zeros
            break
        finished = coef + (gains[:rank] / spread[:rank]) @ right[:rank] * inputs.any(axis=0)
        if not is_too_large(finished, largest_correlation):
            return finished
    return coef
