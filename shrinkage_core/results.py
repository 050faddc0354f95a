"""What the fitting functions return."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array, Indices
from .table import Source


@dataclass(frozen=True, eq=False)
class LinearFits(Source):
    """A sequence of linear models in the data's own units, one to a column of `coef`."""

    coef: Array  # inputs × fits
    intercept: Array

    @property
    def standardized_coef(self) -> Array:
        """The change in y for one standard deviation of each input."""
        return self.coef * self.x_scale[:, None]

    @property
    def nonzero(self) -> Indices:
        return np.count_nonzero(self.coef, axis=0)

    @property
    def l1_norm(self) -> Array:
        """Σ|β| of the standardised coefficients."""
        return np.abs(self.standardized_coef).sum(axis=0)

    def predict(self, X: ArrayLike, index: int | None = None) -> Array:
        """Predictions of every fit (rows × fits), or of the one at `index`. A row with a missing value gets NaN."""
        inputs, names = checks.numbers("X", X), self.predictor_names
        if inputs.ndim != 2 or inputs.shape[1] != len(names):
            raise ValueError(f"X must have {len(names)} columns, as when it was fitted, but has shape {inputs.shape}")
        given = [str(name) for name in getattr(X, "columns", names)]
        if tuple(given) != names and sorted(given) == sorted(set(names)):
            inputs = inputs[:, [given.index(name) for name in names]]
        fits = self.coef.shape[1]
        coef = self.coef if index is None else self.coef[:, checks.whole_number("index", index, -fits, fits - 1)]
        return self.y_mean + (inputs - self.x_mean) @ coef


@dataclass(frozen=True, eq=False)
class ScoredFits(LinearFits):
    """Fits with their errors. Without cross-validation `mse` is the training error, and the last four are None."""

    train_mse: Array
    mse: Array
    se: Array | None
    fold_mse: Array | None  # splits × fits
    index_min_mse: int | None
    index_1se: int | None


@dataclass(frozen=True, eq=False)
class PathFit(ScoredFits):
    """Elastic-net fits at ascending `lambdas`."""

    lambdas: Array
    l1_ratio: float
    df: Array | Indices  # the number of non-zeros; for ridge, the effective degrees of freedom
    standardize: bool  # whether the penalty saw standardised inputs

    @property
    def lambda_min_mse(self) -> float | None:
        return None if self.index_min_mse is None else float(self.lambdas[self.index_min_mse])

    @property
    def lambda_1se(self) -> float | None:
        return None if self.index_1se is None else float(self.lambdas[self.index_1se])
