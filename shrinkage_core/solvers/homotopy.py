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
    side = np.sign(end)
    size = side * end
    # Only a line that ends on the wrong side of zero is due: any side but its own sign, if it is active.
    due = (side != signs) & (size > _NEGLIGIBLE)
    return np.minimum(size * due / np.maximum(side * slope + bound, 1e-200), lam * TIE)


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
    steps, history = [], [signs.astype(np.int8)]
    for step in range(20 * end.shape[1] + 50):
        knots = next_knot(end, slope, signs, bound, lam[:, None])
        chosen = knots.argmax(axis=1)
        knot = knots.take(at := tableau.starts + chosen)
        lam = np.where(knot < lam * TIE, knot, lam)
        unfinished = lam > lambdas[:, -1]
        if not np.count_nonzero(unfinished):
            break
        if step % 16 == 0:
            report(np.count_nonzero(lambdas >= lam[:, None]) / lambdas.size)

        old_sign, height, threshold = signs.take(at), end.take(at), l1.take(at)
        leaving = old_sign != 0
        vector, weight = tableau.sweep(chosen, leaving, unfinished)
        swept = weight != 0
        new_sign = np.where(swept, np.where(leaving, 0, np.sign(height)), old_sign)
        # An active input's correlation is pinned at sign·λ·l1: add that as it enters, and take it back as it leaves.
        unpinned = slope.take(at)
        slope.put(at, pinned := unpinned + (new_sign - old_sign) * threshold)
        drop, turn = height * weight, np.where(leaving, unpinned, pinned) * weight
        end -= vector * drop[:, None]
        slope -= vector * turn[:, None]
        end.put(at, end.take(at) * swept)  # an input too collinear to enter is set aside
        signs.put(at, new_sign)
        bound.put(at, np.where(new_sign, 0, threshold))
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
