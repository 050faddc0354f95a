"""A stack of elastic-net problems in standard form, and the conditions that their solutions meet.

Inputs and response have unit variance, and the units have moved into the penalty. Each problem minimises

    βᵀGβ/2 − cᵀβ + λ · Σ ( l1ⱼ·|βⱼ| + l2ⱼ·βⱼ²/2 )

where G holds the correlations among the inputs, and c their correlations with the response.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Array, Indices
from ..table import reciprocal
from .gram import Gram, StoredGram

DEFAULT_TOLERANCE = 1e-6
ROUNDING = 1e-13  # a correlation or standardised coefficient this small is rounding error


class ConvergenceError(ArithmeticError):
    """A fit could not be brought to meet its optimality conditions, so none is returned."""


@dataclass(frozen=True, eq=False)
class Problems:
    gram: Gram
    correlations: Array  # problems × inputs
    mean: Array  # problems × (inputs + 1), in the data's units, the response last
    scale: Array  # likewise
    l1_ratio: float = 1.0
    standardize: bool = True

    @classmethod
    def from_covariance(cls, covariance: Array, mean: Array, l1_ratio: float, standardize: bool = True) -> "Problems":
        """From 1/N covariance matrices of the inputs and, last, the response."""
        scale = np.sqrt(np.diagonal(covariance, axis1=1, axis2=2))
        inverse = reciprocal(scale)
        unit = covariance * inverse[:, :, None]
        unit *= inverse[:, None, :]
        return cls(StoredGram(unit[:, :-1, :-1]), unit[:, -1, :-1], mean, scale, l1_ratio, standardize)

    def take(self, which: Indices) -> "Problems":
        mean, scale = self.mean[which], self.scale[which]
        return replace(self, gram=self.gram.take(which), correlations=self.correlations[which], mean=mean, scale=scale)

    @cached_property
    def exposure(self) -> Array:
        """How large a standardised coefficient of 1 looks to the penalty."""
        scale = self.scale[:, :-1]
        return np.ones(scale.shape) if self.standardize else 1 / np.where(scale > 0, scale, 1)

    @cached_property
    def l1(self) -> Array:
        return self.l1_ratio * self.exposure / np.where(self.scale[:, -1:] > 0, self.scale[:, -1:], 1)

    @cached_property
    def l2(self) -> Array:
        return (1 - self.l1_ratio) * self.exposure**2

    @cached_property
    def lambda_max(self) -> Array:
        """The smallest λ at which every coefficient is zero. Ridge has none."""
        size = np.abs(self.correlations)
        return (size * (size > ROUNDING) / self.l1).max(axis=1)

    def residual_correlations(self, coef: Array, chosen: Indices | None = None) -> Array:
        """Each input's correlation with the residual, c − Gβ, for β of shape problems × fits × inputs."""
        explained = self.gram.times(coef, chosen)
        return np.subtract(self.correlations[:, None], explained, out=explained)

    def tolerance(self, rel_tol: float) -> Array:
        """How far each input may miss its condition: `rel_tol` of the largest correlation with the response.

        It is measured both standardised and in the penalty's units, so that no input hides behind its scale.
        """
        size = np.abs(self.correlations)
        in_penalty_units = (size / self.exposure).max(axis=1, keepdims=True) * self.exposure
        return np.maximum(rel_tol * np.minimum(size.max(axis=1, keepdims=True), in_penalty_units), 2 * ROUNDING)

    @property
    def units(self) -> Array:
        """A standardised coefficient of 1, in the data's units."""
        return self.scale[:, -1:] * reciprocal(self.scale[:, :-1])


def violation(coef: Array, residual_correlations: Array, l1: Array | float, l2: Array | float) -> Array:
    """How far each coefficient is from optimal, under the penalty Σ l1·|β| + l2·β²/2.

    At the optimum the residual correlation equals the penalty's slope: l1·sign(β) + l2·β, or within ±l1 at zero.
    """
    return np.where(
        coef == 0, np.abs(residual_correlations) - l1, np.abs(residual_correlations - l2 * coef - np.copysign(l1, coef))
    )


@dataclass(frozen=True)
class Ending:
    """Where the first problem's path stops, and with it the whole stack's."""

    error_share: float = -np.inf  # keep the first fit whose training error is under this share of the null model's
    df_max: float = np.inf  # stop before the first fit with more non-zeros than this

    def fits_kept(self, correlations: Array, coef: Array, residual_correlations: Array) -> int | None:
        """How many of these fits (fits × inputs, λ descending) to keep; None if the path goes on past them."""
        close = 1 - np.vecdot(coef, correlations + residual_correlations) < self.error_share
        crowded = (coef != 0).sum(axis=1) > self.df_max
        ends = (close | crowded).nonzero()[0]
        return int(ends[0] + 1 - crowded[ends[0]]) if ends.size else None
