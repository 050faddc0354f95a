"""Gauss–Jordan sweeps of G, one input of each problem at a time.

Sweeping an input in or out subtracts an outer product w·uuᵀ from G, where u is that input's column of the swept
matrix, less one at the input itself. The products are kept rather than subtracted, so only the columns that are asked
for get computed, and a wide problem never needs an inputs × inputs matrix.
"""

import numpy as np

from ..arrays import Array, Indices, Mask
from .gram import Gram, ImplicitGram

_COLLINEAR = 1e-13  # the share of an input's variance that must be its own, for it to enter


class Sweeps:
    def __init__(self, gram: Gram, problems: int, inputs: int) -> None:
        self.gram, self.each, self.count = gram, np.arange(problems), 0
        room = 2 * gram.rank_bound + 8
        self.vectors, self.weights = np.empty((problems, room, inputs)), np.empty((problems, room))
        self.swept = np.empty((problems, room), dtype=np.intp)
        if isinstance(gram, ImplicitGram):
            self.recipes = np.zeros((problems, room, gram.columns.shape[1] + room))

    def sweep(self, chosen: Indices, leaving: Mask, wanted: Mask) -> tuple[Array, Array]:
        """Sweep the chosen input of each problem in or out. Returns u and w, with w = 0 where it was not swept."""
        step = self.count
        if step == self.weights.shape[1]:
            self._make_room()
        self.swept[:, step] = chosen
        shares = (self.vectors[self.each, :step, chosen] * self.weights[:, :step])[:, None]
        if isinstance(self.gram, ImplicitGram):
            vector = self._from_recipe(self.gram, chosen, shares)
        else:
            vector = self.gram.matrix[self.each, chosen] - (shares @ self.vectors[:, :step])[:, 0]
        direction = 1.0 - 2.0 * leaving
        pivot = vector[self.each, chosen] + (direction - 1)  # the products miss an active diagonal entry by 2
        vector[self.each, chosen] = pivot - direction
        weight = 1 / np.where(wanted & (pivot * direction > _COLLINEAR), pivot, np.inf)
        self.vectors[:, step], self.weights[:, step] = vector, weight
        self.count += 1
        return vector, weight

    def _from_recipe(self, gram: ImplicitGram, chosen: Indices, shares: Array) -> Array:
        """The same column, without reading all the earlier ones.

        Each u is XᵀXv − v, for a v that involves only inputs swept so far. Its recipe, Xv followed by v, is much
        shorter than u, and combines in the same way.
        """
        step, rows = self.count, gram.columns.shape[1]
        recipe = -(shares @ self.recipes[:, :step, : rows + step])[:, 0]
        recipe[:, :rows] += gram.columns[chosen] * gram.inverse_scale[self.each, chosen, None]
        self.recipes[:, step, : rows + step], self.recipes[:, step, rows + step] = recipe, 1
        vector = gram.correlate(recipe[:, None, :rows])[:, 0]
        places = self.swept[:, :step] + vector.shape[1] * self.each[:, None]
        np.subtract.at(vector.reshape(-1), places.ravel(), recipe[:, rows:].ravel())
        return vector

    def _make_room(self) -> None:
        more = (0, self.count // 2)
        self.vectors = np.pad(self.vectors, [(0, 0), more, (0, 0)])
        self.weights, self.swept = np.pad(self.weights, [(0, 0), more]), np.pad(self.swept, [(0, 0), more])
        if isinstance(self.gram, ImplicitGram):
            self.recipes = np.pad(self.recipes, [(0, 0), more, more])
