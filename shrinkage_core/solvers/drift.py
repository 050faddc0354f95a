"""From fits with the ridge held at one value to the elastic net's, whose ridge drifts from it along the stretch.

The tableau at each fit turns the small error in the residual correlations into a change of the coefficients. That
change makes a smaller error, and so on. An input that turns out to be on the wrong side of its threshold takes a step
of coordinate descent in each round, with the active inputs following it.
"""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array, Mask
from .homotopy import Followed
from .problems import ROUNDING
from .tableau import Tableau

_MOST_ROUNDS = 24


class _Terms(NamedTuple):
    """The tableau's `matrix` and `vectors`, and then arrays over problems × fits."""

    matrix: Array
    vectors: Array
    weights: Array  # zero for the sweeps that came after the fit
    active: Array  # 1 or 0
    curvature: Array  # of the objective along each input, as the other active ones follow
    drift: Array
    error: Array  # in the dual, before any change
    scaled: Array  # coefficient × curvature
    low: Array  # how far the dual may move
    high: Array


def correct_drift(
    tableau: Tableau, fits: Followed, start: Array, drift: Array, threshold: Array, tolerance: float
) -> Array:
    """The coefficients when the ridge is `drift` above the tableau's. The fits allowed for that only at `start`.

    The dual is the residual correlation less the ridge's slope. It lies within ±threshold, and at one end if active.
    """
    active = np.abs(fits.signs)
    coef, dual = fits.lines * active, fits.lines * (1 - active) + threshold * fits.signs
    weights = tableau.weights[:, None] * (np.arange(tableau.count) < fits.sweeps[:, :, None])
    diagonal = np.abs(tableau.matrix.diagonal(axis1=1, axis2=2)[:, None] - weights @ tableau.vectors**2 - 2 * active)
    curvature = np.where(active, 1 / diagonal, diagonal)
    terms = _Terms(
        *(tableau.matrix, tableau.vectors, weights, active, curvature),
        *(drift, drift * (start - coef), coef * curvature, -threshold - dual, threshold - dual),
    )
    # Where the changes are small, single precision is well within the tolerance, and twice as quick.
    is_small = np.abs(start - coef).max() < 1e7 * tolerance and np.abs(drift).max() < 0.1
    precision: Any = np.float32 if is_small else np.float64
    zeros = np.zeros(coef.shape, precision)
    rounded = _Terms(*(it.astype(precision, copy=False) for it in terms))
    change, shift, is_zero = _iterate(rounded, zeros, zeros, tolerance)
    # Folds are only scored, but the first problem's coefficients are the answer, so they go on to full precision.
    change = change.astype(float)
    change[:1], _, is_zero[:1] = _iterate(_Terms(*(it[:1] for it in terms)), change[:1], shift[:1], ROUNDING / 10)
    coef += change
    return np.where(is_zero | (np.abs(coef) <= ROUNDING), 0, coef)


def _iterate(terms: _Terms, change: Any, shift: Any, tolerance: float) -> tuple[Array, Array, Mask]:
    """Improve the `change` of each coefficient and the `shift` of its dual. Also says which coefficients are zero."""
    matrix, vectors, weights, active, curvature, drift, error, scaled, low, high = terms
    inactive, columns, excess = 1 - active, np.ascontiguousarray(vectors.mT), 2 * active
    to_dual, before = active * curvature + inactive, shift + curvature * change
    for _ in range(_MOST_ROUNDS):
        missed, pinned = error - drift * change, active * shift
        given = active * missed + inactive * change - pinned
        swept = given @ matrix - ((given @ columns) * weights) @ vectors - excess * given
        total = inactive * (missed + curvature * change) + pinned - to_dual * swept  # shift + curvature·change
        step = np.abs(total - before).max()
        shift = np.maximum(np.minimum(total + scaled, high), low)  # soft-thresholding shares it out
        change, before = (total - shift) / curvature, total
        if step <= tolerance:
            break
    return change, shift, shift == total + scaled
