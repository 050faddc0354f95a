"""Leakage: inputs that were chosen on all the rows make cross-validation believe in pure noise."""

from dataclasses import dataclass

import numpy as np

from .. import checks
from ..arrays import Array, Indices


@dataclass(frozen=True, eq=False)
class Leakage:
    """Mean squared errors of least squares on the 0, 1, 2, … inputs most correlated with y. The noise's is 1."""

    X: Array
    y: Array
    leaky_mse: Array  # cross-validated, with the inputs chosen once, on all the rows
    honest_mse: Array  # cross-validated, with the inputs chosen again on each fold's training rows
    test_mse: Array  # exact: the expected error, on a new row, of the fit to all the rows


def _most_correlated(X: Array, y: Array, count: int) -> Indices:
    """The numbers of these inputs, the most correlated first."""
    return np.argsort(-np.abs((y - y.mean()) @ X) / X.std(axis=0))[:count]


def _nested_fits(X: Array, y: Array) -> tuple[Array, Array]:
    """The intercepts and coefficients (inputs × fits) of least squares on the first 0, 1, 2, … inputs."""
    centred, coef = X - X.mean(axis=0), np.zeros((X.shape[1], X.shape[1] + 1))
    for count in range(1, X.shape[1] + 1):
        coef[:count, count] = np.linalg.lstsq(centred[:, :count], y)[0]
    return y.mean() - X.mean(axis=0) @ coef, coef


def leakage(*, rows: int = 50, inputs: int = 1000, most: int = 15, folds: int = 5, seed: int | None = 0) -> Leakage:
    """Draw X and y as independent standard normals, and cross-validate fits on up to `most` chosen inputs.

    The rows are in random order already, so row i is tested in fold i mod `folds`.
    """
    rows, inputs = checks.whole_number("rows", rows, 6, 1000), checks.whole_number("inputs", inputs, 1, 10_000)
    fold = np.arange(rows) % checks.whole_number("folds", folds, 2, min(rows, 20))
    most = checks.whole_number("most", most, 1, min(inputs, int((fold != 0).sum()) - 1, 100))
    rng = checks.generator(seed)
    X, y = rng.standard_normal((rows, inputs)), rng.standard_normal(rows)
    chosen_on_all = _most_correlated(X, y, most)

    def cross_validate(leak: bool) -> Array:
        errors = []
        for k in range(folds):
            train, test = fold != k, fold == k
            chosen = chosen_on_all if leak else _most_correlated(X[train], y[train], most)
            intercept, coef = _nested_fits(X[train][:, chosen], y[train])
            errors.append(((y[test, None] - intercept - X[test][:, chosen] @ coef) ** 2).mean(axis=0))
        return np.asarray(np.mean(errors, axis=0))

    intercept, coef = _nested_fits(X[:, chosen_on_all], y)
    return Leakage(X, y, cross_validate(True), cross_validate(False), 1 + intercept**2 + (coef**2).sum(axis=0))
