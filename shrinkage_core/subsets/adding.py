"""Least squares as inputs are added one at a time, by Gram–Schmidt.

A `factor` is any matrix with the same cross-products as the standardised data: inputs first, response last.
"""

import numpy as np

from ..arrays import Array, Indices
from ..precision import COLLINEAR, unexplained
from ..progress import Progress, silent


def add_inputs(
    factor: Array, count: int, order: Indices | None = None, report: Progress = silent
) -> tuple[Indices, Array]:
    """Add `count` inputs in the given order, or else each time the one that lowers the RSS most.

    Returns the order, and the coefficients (sizes × inputs) from size 0. An input that the earlier ones already
    span gets exactly 0.
    """
    columns, residual = np.ascontiguousarray(factor[:, :-1].T), factor[:, -1].copy()
    basis = np.zeros((count, len(factor)))  # orthonormal, one vector for each input added
    recipes = np.zeros((count, count))  # each basis vector as a combination of the inputs added
    added, coef = np.zeros(count, dtype=np.intp), np.zeros((count + 1, len(columns)))
    candidates = _Candidates(columns, residual)
    for size in range(count):
        report(size / count)
        added[size] = chosen = candidates.take_best(basis[:size]) if order is None else order[size]
        new, overlap = unexplained(columns[chosen], basis[:size])
        coef[size + 1] = coef[size]
        if (length := np.sqrt(new @ new)) > COLLINEAR:
            basis[size] = new / length
            recipes[size, :size], recipes[size, size] = -overlap @ recipes[:size, :size] / length, 1 / length
            gain = basis[size] @ residual
            residual -= gain * basis[size]
            coef[size + 1, added[: size + 1]] += gain * recipes[size, : size + 1]
            if order is None:
                candidates.remove_direction(basis[size], gain)
    return added, coef


class _Candidates:
    """For each input not yet added: its unexplained variance, and its covariance with the residual."""

    def __init__(self, columns: Array, residual: Array) -> None:
        self.columns, self.waiting = columns, np.ones(len(columns), dtype=bool)
        self.variance, self.covariance = np.vecdot(columns, columns), columns @ residual
        self.trusted_above = 1e-6 * self.variance

    def remove_direction(self, direction: Array, gain: float) -> None:
        along = self.columns @ direction
        self.variance -= along**2
        self.covariance -= along * gain

    def take_best(self, basis: Array) -> int:
        stale = self.waiting & (self.variance < self.trusted_above)  # subtraction has eaten their digits
        if stale.any():
            left, _ = unexplained(self.columns[stale], basis)
            self.variance[stale] = variance = np.vecdot(left, left)
            self.trusted_above[stale] = np.where(variance > COLLINEAR**2, 1e-6 * variance, -np.inf)
        useful = self.variance > COLLINEAR**2
        fall = np.where(useful, self.covariance**2 / np.where(useful, self.variance, 1), -1)
        fall[~self.waiting] = -2
        best = int((fall >= fall.max() - 1e-12 * abs(fall.max())).argmax())  # the first of any that tie
        self.waiting[best] = False
        return best
