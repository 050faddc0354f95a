"""G = XᵀX for a stack of problems with standardised inputs: stored if X is tall, and implicit if X is wide.

Arrays run over problems on their first axis, and over inputs on their last.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array, Indices, Mask
from ..machine import cholesky_solve

_FEW_INPUTS = 24  # up to here, one NumPy call for the whole stack beats a Cholesky call for each problem


@dataclass(frozen=True, eq=False)
class StoredGram:
    matrix: Array  # problems × inputs × inputs

    @property
    def rank_bound(self) -> int:
        return self.matrix.shape[1]

    def times(self, coef: Array) -> Array:
        """Gβ, for β of shape problems × fits × inputs."""
        return coef @ self.matrix

    def solve(self, free: Mask, ridge: Array, target: Array) -> Array:
        """The x with (G + diag(ridge))x = target on the free inputs, and zero on the others."""
        inputs = free.shape[1]
        if inputs <= _FEW_INPUTS:
            system = self.matrix * (free[:, :, None] & free[:, None, :])
            system.reshape(len(free), -1)[:, :: inputs + 1] += np.where(free, ridge, 1)
            return np.asarray(np.linalg.solve(system, (target * free)[..., None])[..., 0], dtype=float)
        answer = np.zeros(free.shape)
        for problem in np.flatnonzero(free.any(axis=1)).tolist():
            chosen = free[problem].nonzero()[0]
            block = _block(self.matrix[problem], chosen)
            answer[problem, chosen] = _solve_positive(block, ridge[problem, chosen], target[problem, chosen])
        return answer


@dataclass(frozen=True, eq=False)
class ImplicitGram:
    """Problems that share one table. Each weights the rows, and so centres and scales the inputs, in its own way."""

    columns: Array  # inputs × rows
    weights: Array  # problems × rows
    mean: Array  # problems × inputs
    inverse_scale: Array  # problems × inputs
    intercept: bool

    @property
    def rank_bound(self) -> int:
        return min(self.columns.shape)

    def correlate(self, vectors: Array) -> Array:
        """Xᵀv, for v of shape problems × fits × rows."""
        weights = self.weights[:, None]
        if self.intercept:
            vectors = vectors - vectors @ weights.mT
        count = vectors.shape[0] * vectors.shape[1]
        weighted = np.zeros((count + -count % 4 * (count > 1), weights.shape[-1]))  # BLAS is quickest on fours
        np.multiply(vectors, weights, out=weighted[:count].reshape(vectors.shape))
        products = (weighted @ self.columns.T)[:count].reshape(*vectors.shape[:2], -1)
        products *= self.inverse_scale[:, None]
        return products

    def times(self, coef: Array) -> Array:
        used = np.logical_or.reduce(coef != 0, axis=(0, 1))
        chosen = used.nonzero()[0] if 2 * np.count_nonzero(used) < len(used) else slice(None)
        scaled = coef[:, :, chosen] * self.inverse_scale[:, None, chosen]
        fitted = scaled.reshape(coef.shape[0] * coef.shape[1], -1) @ self.columns[chosen]
        return self.correlate(fitted.reshape(*coef.shape[:2], -1))

    def factor(self, problem: int, chosen: Indices | slice = slice(None)) -> Array:
        """The F, inputs × rows, for which FFᵀ is one problem's G on the chosen inputs."""
        factor = self.columns[chosen] - self.mean[problem, chosen, None]
        factor *= self.inverse_scale[problem, chosen, None]
        factor *= np.sqrt(self.weights[problem])
        return factor

    @cached_property
    def _known(self) -> list["_KnownProducts"]:
        return [_KnownProducts(*self.columns.shape) for _ in self.weights]

    def solve(self, free: Mask, ridge: Array, target: Array) -> Array:
        answer = np.zeros(free.shape)
        for problem in np.flatnonzero(free.any(axis=1)).tolist():
            chosen = free[problem].nonzero()[0]
            diagonal, wanted = ridge[problem][chosen], target[problem][chosen]
            if len(chosen) <= 1.5 * self.rank_bound or diagonal.min() < 1e-10:
                known = self._known[problem]
                if (new := chosen[known.place[chosen] < 0]).size:
                    known.add(new, self.factor(problem, new))
                answer[problem][chosen] = _solve_positive(_block(known.products, known.place[chosen]), diagonal, wanted)
            else:  # Woodbury's identity trades a system in the inputs for a smaller one in the rows.
                root = diagonal**-0.5
                factor = self.factor(problem, chosen) * root[:, None]
                in_rows = _solve_positive(factor.T @ factor, 1.0, (root * wanted) @ factor)
                answer[problem][chosen] = root * (root * wanted - factor @ in_rows)
        return answer


class _KnownProducts:
    """One problem's G among the inputs that have been active so far, in the order that they came."""

    def __init__(self, inputs: int, rows: int) -> None:
        self.place, self.count = np.full(inputs, -1), 0
        self.factor, self.products = np.empty((0, rows)), np.empty((0, 0))

    def add(self, inputs: Indices, factor: Array) -> None:
        old, self.count = self.count, self.count + len(inputs)
        if self.count > len(self.factor):
            room, earlier = (
                min(self.count * 3 // 2 + 32, len(self.place)),
                (self.factor[:old], self.products[:old, :old]),
            )
            self.factor, self.products = np.empty((room, factor.shape[1])), np.empty((room, room))
            self.factor[:old], self.products[:old, :old] = earlier
        new = slice(old, self.count)
        self.place[inputs], self.factor[new] = np.arange(old, self.count), factor
        self.products[: self.count, new] = products = self.factor[: self.count] @ factor.T
        self.products[new, : self.count] = products.T


Gram = StoredGram | ImplicitGram


def _block(matrix: Array, chosen: Indices) -> Array:
    return matrix[chosen].take(chosen, axis=1, mode="clip")  # "clip" only spares the check of each index


def _solve_positive(matrix: Array, diagonal: Array | float, target: Array) -> Array:
    """Solve (matrix + diag(diagonal))x = target for a positive semidefinite matrix, which is changed."""
    matrix.flat[:: len(matrix) + 1] += diagonal
    answer = cholesky_solve(matrix, target)
    # Rounding can push a singular matrix just below zero; a little more on the diagonal only shortens the step.
    return _solve_positive(matrix, 1e-11 * matrix.diagonal(), target) if answer is None else answer
