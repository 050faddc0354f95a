"""The lasso path, followed exactly from knot to knot for a whole stack of problems.

Between two knots everything is a straight line in λ. Each input has one line, `end − λ·slope`: its coefficient if it
is active, and its correlation with the residual if not. A knot comes when a correlation reaches the penalty's bound,
and that input enters, or when a coefficient reaches zero, and that input leaves.
"""

import numpy as np

from ..arrays import Array
from ..progress import Progress
from .problems import ROUNDING, Ending, Problems
from .sweeps import Sweeps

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


def lasso_path(problems: Problems, lambdas: Array, ending: Ending, report: Progress) -> Array:
    """Coefficients (problems × fits × inputs) at each problem's descending `lambdas`, as far as the ending."""
    count, inputs = problems.correlations.shape
    each, fits = np.arange(count), lambdas.shape[1]
    coef, pending = np.zeros((count, fits, inputs)), np.ones(lambdas.shape, dtype=bool)
    end, slope, signs = problems.correlations.copy(), np.zeros((count, inputs)), np.zeros((count, inputs))
    bound, lam = problems.l1.copy(), np.full(count, np.inf)
    sweeps = Sweeps(problems.gram, count, inputs)

    for _ in range(20 * problems.gram.rank_bound + 50):
        knots = next_knot(end, slope, signs, bound, lam[:, None])
        chosen = knots.argmax(axis=1)
        knot = knots[each, chosen]
        lam = np.where(knot < lam * TIE, knot, lam)

        problem, fit = (pending & (lambdas >= lam[:, None])).nonzero()
        if problem.size:
            pending[problem, fit] = False
            values = end[problem] - lambdas[problem, fit, None] * slope[problem]
            coef[problem, fit] = np.where(values * signs[problem] > ROUNDING, values, 0)
            if problem[0] == 0:
                new = fit[problem == 0]
                correlation = lambdas[0, new, None] * (signs[0] * problems.l1[0])
                if (kept := ending.fits_kept(problems.correlations[0], coef[0, new], correlation)) is not None:
                    fits = min(fits, new[0] + kept)
                    pending[:, fits:] = False
        unfinished = np.logical_or.reduce(pending, axis=1)
        if not unfinished.any():
            break
        report(1 - np.count_nonzero(pending) / pending.size)

        old_sign, height, l1 = signs[each, chosen], end[each, chosen], problems.l1[each, chosen]
        leaving = old_sign != 0
        vector, weight = sweeps.sweep(chosen, leaving, unfinished)
        new_sign = np.where(weight == 0, old_sign, np.sign(height) * ~leaving)
        # An active input's correlation is pinned at sign·λ·l1: add that as it enters, and take it back as it leaves.
        pin = (new_sign - old_sign) * l1
        tilt = slope[each, chosen] + pin * ~leaving
        slope[each, chosen] += pin
        end -= vector * (height * weight)[:, None]
        slope -= vector * (tilt * weight)[:, None]
        signs[each, chosen], bound[each, chosen] = new_sign, l1 * (new_sign == 0)
        end[each, chosen] *= weight != 0  # an input too collinear to enter is set aside
    return coef[:, :fits]
