"""Bias and variance at fixed inputs: redraw the noise many times, and fit every sample at every λ."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..arrays import Array
from ..datasets import chain_inputs
from ..progress import Progress, run_tasks
from ..solvers.gram import StoredGram
from ..solvers.path import solve_path
from ..solvers.problems import Problems
from ..table import read_table
from .design import Truth, check_correlation, true_coefficients

_SAMPLES_AT_ONCE = 250


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """Errors are in the fitted values, averaged over the rows of X, with the intercept left aside."""

    X: Array  # standardised; `truth` and all the estimates are on this scale
    truth: Array
    lambdas: Array  # ascending
    l1_ratio: float
    estimates: Array  # inputs × values of λ × samples
    least_squares: Array  # inputs × samples
    bias_squared: Array
    variance: Array
    noise_variance: float

    @property
    def mean_estimate(self) -> Array:
        return self.estimates.mean(axis=2)

    @property
    def error(self) -> Array:
        return self.bias_squared + self.variance

    @property
    def test_error(self) -> Array:
        return self.noise_variance + self.error

    @property
    def least_squares_error(self) -> float:
        """σ²p/N, all of it variance."""
        return self.noise_variance * self.X.shape[1] / self.X.shape[0]

    @property
    def index_best(self) -> int:
        return int(self.error.argmin())

    def new_samples(self, seeds: Iterable[int]) -> tuple[Array, Array]:
        """`least_squares` and `estimates` for further samples at the same inputs, one for each seed of the noise."""
        rows = len(self.X)
        noise = np.array([checks.generator(seed).standard_normal(rows) for seed in seeds]) * self.noise_variance**0.5
        gram, correlations = self.X.T @ self.X / rows, (self.X @ self.truth + noise) @ self.X / rows
        return np.linalg.solve(gram, correlations.T), _paths(gram, correlations, self.lambdas, self.l1_ratio).T


def bias_variance(
    *,
    l1_ratio: float = 1.0,
    lambdas: ArrayLike | None = None,
    rows: int = 20,
    noise: float = 3.0,
    correlation: float = 0.5,
    truth: Truth = "sparse",
    X: ArrayLike | None = None,
    samples: int = 200,
    seed: int | None = 0,
    inputs_seed: int | None = 0,
    progress: Progress | None = None,
) -> BiasVariance:
    """Clouds of estimates round the truth, with bias² and variance at each λ. The defaults are Tibshirani's example.

    `inputs_seed` draws X, unless it is given, and `seed` the noise. The draws are balanced, so that their mean and
    covariance are exactly the theory's. That makes bias² and variance exact for least squares and ridge, which are
    linear in y, and steadier than plain sampling for the others.
    """
    coef, noise = true_coefficients(truth), checks.number("noise", noise, 0, 1e100)
    inputs, l1_ratio = len(coef), checks.number("l1_ratio", l1_ratio, 0, 1)
    samples = checks.whole_number("samples", samples, inputs + 1, 10_000)
    lambdas = np.r_[0, np.geomspace(0.01, 100, 81)] if lambdas is None else checks.penalty_weights("lambdas", lambdas)
    if X is None:
        rows = checks.whole_number("rows", rows, inputs + 1, 100_000)
        X = chain_inputs(checks.generator(inputs_seed), rows, inputs, check_correlation(correlation))
    X = checks.finite_numbers("X", X)
    if X.shape[1:] != (inputs,):
        raise ValueError(f"X must have a column for each of the {inputs} values of truth, but has shape {X.shape}")
    X = read_table(X, np.zeros(len(X)))[0].unit[:, :-1]
    gram, lambdas = X.T @ X / len(X), np.sort(lambdas)
    if np.linalg.eigvalsh(gram)[0] < 1e-12:
        raise ValueError("X must have no constant or collinear columns, or least squares has no one answer")

    # The noise reaches a fit only through Xᵀy/N, which is normal with mean Gβ and covariance σ²G/N.
    root = np.linalg.cholesky(gram)
    correlations = gram @ coef + noise / np.sqrt(len(X)) * _balanced_normals(seed, samples, inputs) @ root.T
    estimates = _paths(gram, correlations, lambdas, l1_ratio, progress)
    centre = estimates.mean(axis=0)
    bias_squared = (((centre - coef) @ root) ** 2).sum(axis=1)
    scatter = (estimates - centre) @ root
    variance = np.vecdot(scatter, scatter).mean(axis=0)
    least_squares = np.linalg.solve(gram, correlations.T)
    return BiasVariance(X, coef, lambdas, l1_ratio, estimates.T, least_squares, bias_squared, variance, noise**2)


def _paths(
    gram: Array, correlations: Array, lambdas: Array, l1_ratio: float, progress: Progress | None = None
) -> Array:
    """Samples × values of λ × inputs, from each sample's Xᵀy/N."""
    samples, inputs = correlations.shape
    y_scale = np.abs(correlations).max() or 1.0

    def fit(report: Progress) -> Array:
        paths = []
        for start in range(0, samples, _SAMPLES_AT_ONCE):
            report(start / samples)
            some = correlations[start : start + _SAMPLES_AT_ONCE] / y_scale
            scale = np.tile(np.r_[np.ones(inputs), y_scale], (len(some), 1))
            problems = Problems(StoredGram(np.tile(gram, (len(some), 1, 1))), some, 0 * scale, scale, l1_ratio)
            paths.append(solve_path(problems, lambdas[::-1])[:, ::-1] * problems.units[:, None])
        return np.concatenate(paths)

    return run_tasks([fit], progress)[0]


def _balanced_normals(seed: int | None, samples: int, inputs: int) -> Array:
    draws = checks.generator(seed).standard_normal((samples, inputs))
    draws -= draws.mean(axis=0)
    return np.linalg.solve(np.linalg.cholesky(draws.T @ draws / samples), draws.T).T
