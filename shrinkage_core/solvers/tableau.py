"""A Gram matrix H with its active inputs A swept, for a stack of problems. With M the inverse of H among A, it is

    ⎡ −M        M·H_AI             ⎤
    ⎣ H_IA·M    H_II − H_IA·M·H_AI ⎦

so one product with it gives both the active inputs' coefficients and the other inputs' residual correlations.

Sweeping an input in or out subtracts an outer product w·uuᵀ, where u is that input's column, less one at the input
itself. The products are kept rather than subtracted, so only the columns that are asked for get computed, and every
earlier tableau stays at hand. They leave an active input's diagonal entry 2 too high, so that is how it is stored.
"""

import numpy as np

from ..arrays import Array, Indices, Mask

_COLLINEAR = 1e-13  # the share of an input's variance that must be its own, for it to enter
_LARGE_INVERSE = 1e5  # on the diagonal of M
_ROOM = 64  # sweeps, at first


class Tableau:
    def __init__(self, matrix: Array) -> None:
        """From `matrix`, problems × inputs × inputs, in which some inputs may be swept already."""
        problems, inputs, _ = matrix.shape
        self.matrix, self.each, self.count = matrix, np.arange(problems), 0
        self.starts = self.each * inputs  # of each problem, in a flattened array
        self._rows = matrix.reshape(-1, inputs)
        self._vectors: Array = np.empty((_ROOM, problems, inputs))
        self._weights: Array = np.zeros((_ROOM, problems))

    @property
    def vectors(self) -> Array:
        """Each u so far: problems × sweeps × inputs."""
        return self._vectors[: self.count].swapaxes(0, 1)

    @property
    def weights(self) -> Array:
        return self._weights[: self.count].T

    @property
    def is_ill_conditioned(self) -> bool:
        """Then `carry_over`, which multiplies by M, loses far more digits than `sweep_first` would."""
        largest = max(self.weights.max(initial=0), -self.matrix.diagonal(axis1=1, axis2=2).min())
        return bool(largest > _LARGE_INVERSE)

    def sweep(self, at: Indices, leaving: Mask, wanted: Mask) -> tuple[Array, Array]:
        """Sweep one input of each problem in, or out if it is `leaving`. `at` counts through all the problems.

        Returns u and w, with w = 0 where it was not swept.
        """
        if (step := self.count) == len(self._weights):
            self._vectors, self._weights = (
                np.vstack([it, np.zeros(it.shape)]) for it in (self._vectors, self._weights)
            )
        vectors, vector, weight = self._vectors[:step], self._vectors[step], self._weights[step]
        shares = vectors.reshape(step, len(self._rows)).take(at, axis=1) * self._weights[:step]
        np.subtract(self._rows.take(at, axis=0), (shares.T[:, None] @ vectors.swapaxes(0, 1))[:, 0], out=vector)
        diagonal = vector.take(at)
        vector.put(at, diagonal - 1)
        np.reciprocal(diagonal - 2.0 * leaving, out=weight, where=wanted & (leaving | (diagonal > _COLLINEAR)))
        self.count += 1
        return vector, weight

    def carry_over(self, problem: int, sweeps: int, kept: Indices, active: int, new: Array, out: Array) -> None:
        """One problem's tableau after so many sweeps, among some of its inputs and some new ones.

        `kept` lists the `active` ones first. `new` has H's rows for the new inputs, against the kept and the new.
        """
        old, vectors = len(kept), self._vectors[:sweeps, problem].take(kept, axis=1)
        swept = (vectors.T * self._weights[:sweeps, problem]) @ vectors
        np.subtract(self.matrix[problem, kept].take(kept, axis=1, mode="clip"), swept, out=out[:old, :old])
        rows = np.subtract(new[:, :old], new[:, :active] @ out[:active, :old], out=out[old:, :old])
        rows[:, :active] += new[:, :active]
        out[:old, old:] = rows.T
        out[old:, old:] = new[:, old:] - rows[:, :active] @ new[:, :active].T


def sweep_first(matrix: Array, count: int) -> None:
    """Sweep one problem's first inputs all at once, in place. Raises LinAlgError if they are collinear."""
    root = _invert_lower(np.asarray(np.linalg.cholesky(matrix[:count, :count]), dtype=float))
    vectors = np.concatenate([-root, root @ matrix[:count, count:]], axis=1)
    inactive = matrix[count:, count:].copy()
    np.negative(vectors.T @ vectors, out=matrix)
    matrix[count:, count:] += inactive
    matrix.flat[: count * (len(matrix) + 1) : len(matrix) + 1] += 2


def _invert_lower(lower: Array) -> Array:
    """In place, by halves. NumPy's own inverse does not know that the matrix is triangular."""
    if len(lower) <= 32:
        lower[:] = np.linalg.inv(lower)
    else:
        half = len(lower) // 2
        first, second = _invert_lower(lower[:half, :half]), _invert_lower(lower[half:, half:])
        np.negative(second @ lower[half:, :half] @ first, out=lower[half:, :half])
    return lower
