"""G = XᵀX for a stack of problems with standardised inputs: stored if X is tall, and implicit if X is wide.

Arrays run over problems on their first axis, and over inputs on their last.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, Indices, Mask
from ..table import in_use, pick

FEW_INPUTS = 24  # up to here, one NumPy call for the whole stack beats a call for each problem


@dataclass(frozen=True, eq=False)
class StoredGram:
    matrix: Array  # problems × inputs × inputs

    @property
    def rank_bound(self) -> int:
        return self.matrix.shape[1]

    def times(self, coef: Array, chosen: Indices | None = None) -> Array:
        """Gβ, for β of shape problems × fits × inputs: all the inputs, or those `chosen` for each problem."""
        return coef @ (self.matrix if chosen is None else self.matrix[np.arange(len(coef))[:, None], chosen])

    def take(self, problems: Indices) -> "StoredGram":
        return StoredGram(self.matrix[problems])

    def between(self, problem: int, few: Indices, many: Indices, out: Array | None = None) -> Array:
        """Some rows of one problem's G, in some of its columns."""
        return self.matrix[problem, few].take(many, axis=1, out=out, mode="clip")  # "clip" spares a check

    def solve(self, free: Mask, ridge: Array, target: Array) -> Array:
        """The x with (G + diag(ridge))x = target on the free inputs, and zero on the others."""
        inputs = free.shape[1]
        if inputs <= FEW_INPUTS:
            system = self.matrix * (free[:, :, None] & free[:, None, :])
            system.reshape(len(free), -1)[:, :: inputs + 1] += np.where(free, ridge, 1)
            return np.asarray(np.linalg.solve(system, (target * free)[..., None])[..., 0], dtype=float)
        answer = np.zeros(free.shape)
        for problem in np.flatnonzero(free.any(axis=1)).tolist():
            chosen = free[problem].nonzero()[0]
            block = self.between(problem, chosen, chosen)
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

    def times(self, coef: Array, chosen: Indices | None = None) -> Array:
        if chosen is not None:
            scaled = coef * np.take_along_axis(self.inverse_scale, chosen, axis=1)[:, None]
            each = zip(scaled, chosen, np.logical_or.reduce(coef != 0, axis=1), strict=True)
            return self.correlate(np.array([fits[:, on] @ pick(self.columns, own[on]) for fits, own, on in each]))
        some = in_use(coef)
        scaled = coef[:, :, some] * self.inverse_scale[:, None, some]
        fitted = scaled.reshape(coef.shape[0] * coef.shape[1], -1) @ self.columns[some]
        return self.correlate(fitted.reshape(*coef.shape[:2], -1))

    def factor(self, problem: int, chosen: Indices | slice = slice(None)) -> Array:
        """The F, inputs × rows, for which FFᵀ is one problem's G on the chosen inputs."""
        factor = self._standardised(problem, chosen)
        factor *= np.sqrt(self.weights[problem])
        return factor

    def take(self, problems: Indices) -> "ImplicitGram":
        return replace(
            self, weights=self.weights[problems], mean=self.mean[problems], inverse_scale=self.inverse_scale[problems]
        )

    def between(self, problem: int, few: Indices, many: Indices, out: Array | None = None) -> Array:
        if few is many:  # symmetric, so half the work
            return np.matmul(factor := self.factor(problem, few), factor.T, out=out)
        weighted = self._standardised(problem, few)  # these are centred, so the others need not be
        weighted *= self.weights[problem]
        return np.multiply(weighted @ pick(self.columns, many).T, self.inverse_scale[problem][many], out=out)

    def _standardised(self, problem: int, chosen: Indices | slice) -> Array:
        columns = pick(self.columns, chosen) - self.mean[problem][chosen][:, None]
        columns *= self.inverse_scale[problem][chosen][:, None]
        return columns

    def solve(self, free: Mask, ridge: Array, target: Array) -> Array:
        answer = np.zeros(free.shape)
        for problem in np.flatnonzero(free.any(axis=1)).tolist():
            chosen = free[problem].nonzero()[0]
            diagonal, wanted = ridge[problem][chosen], target[problem][chosen]
            if len(chosen) <= 1.5 * self.rank_bound or diagonal.min() < 1e-10:
                answer[problem][chosen] = _solve_positive(self.between(problem, chosen, chosen), diagonal, wanted)
            else:  # Woodbury's identity trades a system in the inputs for a smaller one in the rows.
                root = diagonal**-0.5
                factor = self.factor(problem, chosen) * root[:, None]
                in_rows = np.linalg.solve(factor.T @ factor + np.eye(factor.shape[1]), (root * wanted) @ factor)
                answer[problem][chosen] = root * (root * wanted - factor @ in_rows)
        return answer


Gram = StoredGram | ImplicitGram


def _solve_positive(matrix: Array, diagonal: Array, target: Array) -> Array:
    """Solve (matrix + diag(diagonal))x = target for a positive semidefinite matrix, which is changed."""
    matrix.flat[:: len(matrix) + 1] += diagonal
    try:
        np.linalg.cholesky(matrix)
        return np.asarray(np.linalg.solve(matrix, target), dtype=float)
    except np.linalg.LinAlgError:
        # Rounding can push a singular matrix just below zero; a little more on the diagonal only shortens the step.
        return _solve_positive(matrix, 1e-11 * matrix.diagonal(), target)
