"""The settings that the simulated experiments share."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..arrays import Array
from ..datasets import TIBSHIRANI_TRUTH

Truth = Literal["sparse", "dense"] | ArrayLike

# Examples 1 and 2 of Tibshirani (1996): a few large effects, and many small ones.
TRUTHS = {"sparse": TIBSHIRANI_TRUTH, "dense": (0.85,) * 8}
MOST_INPUTS = 50


def true_coefficients(truth: Truth) -> Array:
    if isinstance(truth, str):
        return np.array(TRUTHS[checks.one_of("truth", truth, TRUTHS)])
    coef = checks.finite_numbers("truth", truth)
    if coef.ndim != 1 or not 1 <= len(coef) <= MOST_INPUTS:
        raise ValueError(f"truth must list between 1 and {MOST_INPUTS} coefficients, but has shape {coef.shape}")
    return coef


def check_correlation(correlation: float) -> float:
    return checks.number("correlation", correlation, -0.999, 0.999)
