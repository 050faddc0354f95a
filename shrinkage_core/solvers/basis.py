"""An orthonormal basis of some columns, kept up as columns come and go."""

import numpy as np

from ..arrays import Array


class Basis:
    """`columns @ weights == vectors`, which are orthonormal. So `weights` turns a fit on them into coefficients."""

    def __init__(self, rows: int, columns: int) -> None:
        most = min(rows, columns) + 1
        self._vectors, self._weights, self._size = np.empty((most, rows)), np.empty((most, most)), 0

    @property
    def vectors(self) -> Array:
        return self._vectors[: self._size].T

    @property
    def weights(self) -> Array:
        return self._weights[: self._size, : self._size]

    def add(self, column: Array) -> None:
        """Gram–Schmidt. Done twice, it is orthogonal to rounding."""
        along, size = np.zeros(self._size), self._size
        for _ in range(2):
            along += (more := column @ self.vectors)
            column = column - self.vectors @ more
        length = np.linalg.norm(column)
        self._vectors[size] = column / length
        self._weights[:size, size] = -(self.weights @ along) / length
        self._weights[size, :size], self._weights[size, size] = 0, 1 / length
        self._size += 1

    def remove(self, place: int) -> None:
        """Reflect the basis so that only its last vector draws on that column, and drop both."""
        normal = self.weights[place].copy()
        normal[-1] += np.copysign(np.linalg.norm(normal), normal[-1])
        normal /= np.linalg.norm(normal)
        for matrix in (self.vectors, self.weights):
            matrix -= np.outer(matrix @ normal, 2 * normal)
        self.weights[place:-1] = self.weights[place + 1 :]
        self._size -= 1
