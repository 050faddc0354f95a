"""G = XᵀX for a stack of problems with standardised inputs: stored if X is tall, and implicit if X is wide.

Arrays run over problems on their first axis, and over inputs on their last.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Indices, Mask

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

    def column(self, chosen: Indices) -> Array:
        """One chosen column of G for each problem."""
        return self.matrix[np.arange(len(chosen)), chosen]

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
            block = self.matrix[problem].take(chosen, axis=0).take(chosen, axis=1)
            answer[problem, chosen] = _solve_positive(block, ridge[problem, chosen], target[problem, chosen])
        return answer


@dataclass(frozen=True, eq=False)
class ImplicitGram:
    """Problems that share one X. Each weights the rows, and so centres and scales the inputs, in its own way."""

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
        products = (vectors * weights).reshape(-1, weights.shape[-1]) @ self.columns.T
        return products.reshape(*vectors.shape[:2], -1) * self.inverse_scale[:, None]

    def times(self, coef: Array) -> Array:
        fitted = (coef * self.inverse_scale[:, None]).reshape(-1, coef.shape[-1]) @ self.columns
        return self.correlate(fitted.reshape(*coef.shape[:2], -1))

    def column(self, chosen: Indices) -> Array:
        inverse_scale = self.inverse_scale[np.arange(len(chosen)), chosen]
        return self.correlate((self.columns[chosen] * inverse_scale[:, None])[:, None])[:, 0]

    def factor(self, problem: int, chosen: Indices | slice = slice(None)) -> Array:
        """The F, inputs × rows, for which FFᵀ is one problem's G on the chosen inputs."""
        rows = self.weights[problem].nonzero()[0]
        factor = self.columns[chosen].take(rows, axis=1)
        factor -= self.mean[problem, chosen, None]
        factor *= self.inverse_scale[problem, chosen, None]
        factor *= np.sqrt(self.weights[problem, rows])
        return factor

    def solve(self, free: Mask, ridge: Array, target: Array) -> Array:
        answer = np.zeros(free.shape)
        for problem in np.flatnonzero(free.any(axis=1)).tolist():
            chosen = free[problem].nonzero()[0]
            factor, diagonal, wanted = self.factor(problem, chosen), ridge[problem, chosen], target[problem, chosen]
            if len(chosen) <= factor.shape[1] or diagonal.min() < 1e-10:
                answer[problem, chosen] = _solve_positive(factor @ factor.T, diagonal, wanted)
            else:  # Woodbury's identity trades a system in the inputs for a smaller one in the rows.
                root = diagonal**-0.5
                factor *= root[:, None]
                in_rows = _solve_positive(factor.T @ factor, 1.0, (root * wanted) @ factor)
                answer[problem, chosen] = root * (root * wanted - factor @ in_rows)
        return answer


Gram = StoredGram | ImplicitGram


def _solve_positive(matrix: Array, diagonal: Array | float, target: Array) -> Array:
    """Solve (matrix + diag(diagonal))x = target for a positive semidefinite matrix, which is changed."""
    from scipy.linalg.lapack import dposv

    matrix.flat[:: len(matrix) + 1] += diagonal
    _, answer, failed = dposv(matrix.T, target, lower=True)
    # Rounding can push a singular matrix just below zero; a little more on the diagonal only shortens the step.
    return _solve_positive(matrix, 1e-11 * matrix.trace(), target) if failed else answer
