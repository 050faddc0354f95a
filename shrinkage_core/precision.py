"""Telling which inputs are combinations of the others, to the precision in which they were stored.

In float32, a column that is the sum of two others misses that sum in its seventh digit. Least squares would take the
miss for an input of its own, and fit it with coefficients in the millions. So the sum is made exact, once, here, and
every solver then sees the same rank.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .arrays import Array, Indices

COLLINEAR = 1e-10  # an input this close to the span of others, in standard deviations, adds nothing to them
_DISTINCT = 0.01  # and one this far from it is its own, however it was stored
_SPACING = {"float16": 2.0**-10, "float32": 2.0**-23}


def stored_precision(X: Any, inputs: int) -> Array:
    """For each column stored in fewer digits than the solvers use, the relative spacing of its numbers; else 0."""
    types = X.dtypes if hasattr(X, "columns") and hasattr(X, "dtypes") else [getattr(X, "dtype", None)]
    return np.broadcast_to([_SPACING.get(str(one).lower(), 0.0) for one in types], inputs)


def rounded_combinations(columns: Array, rounding: Array, most: int) -> Iterator[tuple[int, Indices, Array]]:
    """Yield each input that differs from a combination of others by rounding alone; those others; and their weights.

    `columns` has a row of length 1 for each input, and `rounding` is the error that each may carry. This is
    Gram–Schmidt, with the most precise inputs first, so that the one to be mended is the one that was rounded most.
    It ends once `most` inputs, the rank that the rows allow, span everything.
    """
    basis, members, rank = np.zeros((most, columns.shape[1])), np.zeros(most, dtype=np.intp), 0
    recipes = np.zeros((most, most))  # each basis vector as a combination of the members
    for j in np.argsort(rounding, kind="stable").tolist():
        own, overlap = unexplained(columns[j], basis[:rank])
        length, weights = np.linalg.norm(own), overlap @ recipes[:rank, :rank]
        if length <= COLLINEAR:
            continue
        tolerance = min(rounding[j] + np.linalg.norm(weights * rounding[members[:rank]]), _DISTINCT)
        if length <= tolerance:
            others = members[:rank][np.abs(weights) > tolerance]
            yield j, others, np.linalg.lstsq(columns[others].T, columns[j])[0]
        else:
            basis[rank], members[rank], recipes[rank, : rank + 1] = own / length, j, np.append(-weights, 1) / length
            if (rank := rank + 1) == most:
                return


def unexplained(vectors: Array, basis: Array) -> tuple[Array, Array]:
    """What is left of the vectors outside the basis, and their coordinates in it. Twice, to remove rounding."""
    first = vectors @ basis.T
    vectors = vectors - first @ basis
    second = vectors @ basis.T
    return vectors - second @ basis, first + second
