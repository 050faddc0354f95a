"""The elastic net at one λ, by Newton's method on an active set.

Once the signs of the coefficients are known the objective is a quadratic, and one linear solve finds its minimum.
So guess the signs, solve, drop the coefficients that crossed zero, admit the inputs whose residual correlation
exceeds the penalty's threshold, and repeat. The objective never rises, so the guesses cannot cycle.
"""

from collections.abc import Callable

import numpy as np

from ..arrays import Array
from .problems import Problems, violation

DAMPING = 1e-13  # keeps the system solvable when active inputs are collinear; the next step removes its bias
_MANY = 64  # problems; in a larger stack it pays to set aside those that are solved
_BOLD_ROUNDS = 12  # after these, inputs are admitted only at the minimum for the current signs, which must end


def descend(
    problems: Problems, lam: Array, start: Array, tolerance: Array, tick: Callable[[], object], damping: float = DAMPING
) -> tuple[Array, Array]:
    """From `start` (problems × inputs), the coefficients at each problem's `lam`, and their residual correlations."""
    l1, l2 = lam[:, None] * problems.l1, lam[:, None] * problems.l2

    def correlation_at(coef: Array) -> Array:
        return problems.residual_correlations(coef[:, None])[:, 0]

    def rise(old: Array, old_correlation: Array, new: Array, new_correlation: Array) -> Array:
        """The change in the objective, written so that a small one does not drown in rounding."""
        smooth = np.vecdot(new - old, l2 * (old + new) - old_correlation - new_correlation) / 2
        return smooth + np.vecdot(l1, np.abs(new) - np.abs(old))

    coef, correlation, signs = start, correlation_at(start), np.sign(start)
    admit, stalls = np.ones((len(coef), 1), dtype=bool), 0
    for round_number in range(300 + 20 * coef.shape[1]):
        wrong = violation(coef, correlation, l1, l2) > tolerance
        unsolved = wrong.any(axis=1, keepdims=True)
        if not unsolved.any() or stalls > 30:
            break
        if len(coef) > _MANY and 2 * np.count_nonzero(unsolved) < len(coef):
            rest, coef = np.flatnonzero(unsolved), coef.copy()
            found = descend(problems.take(rest), lam[rest], coef[rest], tolerance[rest], tick, damping)
            coef[rest], correlation[rest] = found
            break
        tick()
        before = signs
        signs = np.where(wrong & admit & (signs == 0), np.sign(correlation), signs)
        step = problems.gram.solve((signs != 0) & unsolved, l2 + damping, correlation - l2 * coef - l1 * signs)
        trial = coef + step
        crossed = (trial * signs < 0) & (l1 > 0)
        trial[crossed] = 0
        trial_correlation, new_signs = correlation_at(trial), np.sign(trial)
        admit = np.logical_not(crossed.any(axis=1, keepdims=True))
        if not admit.all():
            worse = ~admit & ~(rise(coef, correlation, trial, trial_correlation) < 0)[:, None]
            if round_number < _BOLD_ROUNDS:
                admit = ~worse
            if worse.any():  # Zeroing them all overshot, so go only as far as the first to reach zero.
                reach = np.divide(-coef, step, out=np.ones(coef.shape), where=crossed)
                first = reach.min(axis=1, keepdims=True)
                stopped = crossed & (reach <= first)
                trial = np.where(worse, np.where(stopped, 0, coef + first * step), trial)
                trial_correlation, new_signs = correlation_at(trial), np.where(worse, signs * ~stopped, new_signs)
        coef, correlation, signs = trial, trial_correlation, new_signs
        stalls = stalls + 1 if np.array_equal(before, signs) else 0  # many in a row mean that only rounding is left
    return coef, correlation
