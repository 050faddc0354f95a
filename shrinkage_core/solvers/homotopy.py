"""The lasso path, followed exactly from knot to knot for a whole stack of problems.

Between two knots everything is a straight line in λ. Each input has one line, `end − λ·slope`: its coefficient if it
is active, and its correlation with the residual if not. A knot comes when a correlation reaches the penalty's bound,
and that input enters, or when a coefficient reaches zero, and that input leaves.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Indices
from ..progress import Progress
from .problems import ROUNDING
from .tableau import Tableau

_NEGLIGIBLE = 1e-11  # a line that ends this close to zero belongs to an input that the active ones already span
TIE = 1 - 1e-11


def next_knot(end: Array, slope: Array, signs: Array, bound: Array, lam: Array | float) -> Array:
    """For each input, the λ at or below `lam` at which it would enter or leave; zero if it never would.

    `signs` is zero for an inactive input, and `bound` zero for an active one. Inputs that are due at once all get
    the same value, so that `argmax` takes the first of them: with that rule, ties cannot cycle.
    """
    # Only a line that ends on the wrong side of zero is due: any side but its own sign, if it is active.
    side = np.sign(end) - signs  # ±2 if it is active and due, which cancels below
    size = side * end
    np.putmask(size, size <= _NEGLIGIBLE, 0)
    return np.minimum(size / np.maximum(side * slope + bound, 1e-200), lam * TIE)


class Followed(NamedTuple):
    lines: Array  # problems × fits × inputs: the height of each input's line
    signs: Array  # likewise. An input that has only just entered has a sign, though its coefficient is zero.
    sweeps: Indices  # problems × fits: how many came before the fit

    @property
    def coef(self) -> Array:
        return np.where(self.lines * self.signs > ROUNDING, self.lines, 0)


def follow(
    tableau: Tableau, end: Array, slope: Array, signs: Array, l1: Array, lam: Array, lambdas: Array, report: Progress
) -> Followed:
    """From the lines and signs that hold at `lam`, go down to each problem's descending `lambdas`."""
    first_end, first_slope = end[:, None], (slope - signs * l1)[:, None]
    end, slope, signs, bound = end.copy(), slope.copy(), signs.copy(), l1 * (signs == 0)
    steps, history, last = [], [signs.astype(np.int8)], lambdas[:, -1].copy()
    for step in range(6 * end.shape[1] + 50):  # more knots than this are rounding, and the check finds where it began
        knots = next_knot(end, slope, signs, bound, lam[:, None])
        at = knots.argmax(axis=1) + tableau.starts
        lam = knots.take(at)
        if not np.count_nonzero(unfinished := lam > last):
            break
        if step % 16 == 0:
            report(np.count_nonzero(lambdas >= lam[:, None]) / lambdas.size)

        sign, height, tilt, threshold = signs.take(at), end.take(at), slope.take(at), l1.take(at)
        vector, weight = tableau.sweep(at, sign.astype(bool), unfinished)
        swept = weight.astype(bool)
        change = np.sign(height) * swept  # of its sign
        # An active input's correlation is pinned at sign·λ·l1: add that as it enters, and take it back as it leaves.
        drop, turn = height * weight, (tilt + change * bound.take(at)) * weight
        slope.put(at, tilt + change * threshold)
        end.put(at, height * swept)  # an input too collinear to enter is set aside
        end -= vector * drop[:, None]
        slope -= vector * turn[:, None]
        signs.put(at, sign := sign + change)
        bound.put(at, threshold * np.logical_not(sign))
        steps.append((lam, drop, turn))
        history.append(signs.astype(np.int8))

    # Each fit lies on the first lines, as changed by the sweeps above its λ.
    knots, drops, turns = np.reshape(steps, (-1, 3, len(end))).transpose(1, 2, 0)[:, :, None]
    lam = lambdas[:, :, None]
    above = knots > lam
    sweeps = above.sum(axis=2)
    signs = np.array(history)[sweeps, tableau.each[:, None]].astype(float)
    lines = first_end - lam * (first_slope + signs * l1[:, None]) - (above * (drops - lam * turns)) @ tableau.vectors
    return Followed(lines, signs, sweeps)
