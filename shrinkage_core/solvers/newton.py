"""The elastic net at one λ, by Newton's method on an active set.

Once the signs of the coefficients are known the objective is a quadratic, and one linear solve finds its minimum.
So guess the signs, solve, drop the coefficients that crossed zero, admit the inputs that the residual pulls on
harder than the penalty can hold, and repeat. The objective never rises, so the guesses cannot cycle.
"""

from collections.abc import Callable

import numpy as np

from ..arrays import Array
from .problems import Problems, violation

DAMPING = 1e-13  # keeps the system solvable when active inputs are collinear; the next step removes its bias
_BOLD_ROUNDS = 12  # after these, inputs are admitted only at the minimum for the current signs, which must end


def descend(
    problems: Problems, lam: Array, start: Array, allowance: Array, tick: Callable[[], object], damping: float = DAMPING
) -> tuple[Array, Array]:
    """From `start` (problems × inputs), the coefficients at each problem's `lam`, and the residual's pull on them."""
    l1, l2 = lam[:, None] * problems.l1, lam[:, None] * problems.l2

    def pull_at(coef: Array) -> Array:
        return problems.pull(coef[:, None])[:, 0]

    def rise(old: Array, old_pull: Array, new: Array, new_pull: Array) -> Array:
        """The change in the objective, written so that a small one does not drown in rounding."""
        smooth = np.vecdot(new - old, l2 * (old + new) - old_pull - new_pull) / 2
        return smooth + np.vecdot(l1, np.abs(new) - np.abs(old))

    coef, pull, signs = start, pull_at(start), np.sign(start)
    admit, stalls = np.ones((len(coef), 1), dtype=bool), 0
    for round_number in range(300 + 20 * coef.shape[1]):
        wrong = violation(coef, pull, l1, l2) > allowance
        unsolved = wrong.any(axis=1, keepdims=True)
        if not unsolved.any() or stalls > 30:
            break
        tick()
        before = signs
        signs = np.where(wrong & admit & (signs == 0), np.sign(pull), signs)
        step = problems.gram.solve((signs != 0) & unsolved, l2 + damping, pull - l2 * coef - l1 * signs)
        trial = coef + step
        crossed = (trial * signs < 0) & (l1 > 0)
        trial[crossed] = 0
        trial_pull, new_signs = pull_at(trial), np.sign(trial)
        admit = np.logical_not(crossed.any(axis=1, keepdims=True))
        if not admit.all():
            worse = ~admit & ~(rise(coef, pull, trial, trial_pull) < 0)[:, None]
            if round_number < _BOLD_ROUNDS:
                admit = ~worse
            if worse.any():  # Zeroing them all overshot, so go only as far as the first to reach zero.
                reach = np.divide(-coef, step, out=np.ones(coef.shape), where=crossed)
                first = reach.min(axis=1, keepdims=True)
                stopped = crossed & (reach <= first)
                trial = np.where(worse, np.where(stopped, 0, coef + first * step), trial)
                trial_pull, new_signs = pull_at(trial), np.where(worse, signs * ~stopped, new_signs)
        coef, pull, signs = trial, trial_pull, new_signs
        stalls = stalls + 1 if np.array_equal(before, signs) else 0  # many in a row mean that only rounding is left
    return coef, pull
