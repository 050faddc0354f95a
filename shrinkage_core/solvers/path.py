"""A whole path: choose the solver, check every fit, and mend or refuse those that fail."""

from functools import partial

import numpy as np

from ..arrays import Array, Mask
from ..progress import Progress, portion, silent
from .gram import FEW_INPUTS, StoredGram
from .homotopy import follow
from .newton import DAMPING, descend
from .problems import DEFAULT_TOLERANCE, ConvergenceError, Ending, Problems, violation
from .screening import screened_path
from .spectral import ridge_path
from .tableau import Tableau

NO_ENDING = Ending()
_LIKELY_CAUSE = "the inputs are too nearly collinear for so small a λ, or too different in size to leave unstandardised"
_AT_ONCE = 1_000_000  # cells of G, over all the problems and fits
_LONGEST_STRIDE = 0.7  # Newton's method is quick from a fit at a λ no further away than this ratio


def solve_path(
    problems: Problems,
    lambdas: Array,
    rel_tol: float = DEFAULT_TOLERANCE,
    ending: Ending = NO_ENDING,
    report: Progress = silent,
) -> Array:
    """Standardised coefficients (problems × fits × inputs) at descending `lambdas`, shared or one row a problem."""
    count, inputs = problems.correlations.shape
    lambdas = np.broadcast_to(lambdas, (count, lambdas.shape[-1]))
    infinite = int(np.isinf(lambdas[0]).sum())
    if infinite:
        zeros = np.zeros((count, infinite, inputs))
        if infinite == lambdas.shape[1]:
            return zeros
        return np.concatenate([zeros, solve_path(problems, lambdas[:, infinite:], rel_tol, ending, report)], axis=1)

    aim, tick = problems.tolerance(rel_tol / 100), portion(report, 0, 0.95)
    with np.errstate(all="ignore"):  # whatever overflows fails the check
        if problems.l1_ratio and not _has_few_inputs(problems):
            # With no ridge left, the elastic net's fit at λ = 0 is a matter for `_walk`.
            some = lambdas if problems.l1_ratio == 1 else lambdas[:, lambdas[0] > 0]
            coef, has_ended = screened_path(problems, some, aim, ending, tick)
            if has_ended and (coef.shape[1] < some.shape[1] or some.shape == lambdas.shape):
                return coef
            done = 0.95 * coef.shape[1] / lambdas.shape[1]
            return _walk(problems, lambdas, coef, rel_tol, ending, portion(report, done, 1))
        if problems.l1_ratio == 0:
            coef = ridge_path(problems, lambdas, tick)
        elif problems.l1_ratio == 1:
            coef = _lasso_path(problems, lambdas, tick)
        elif lambdas.size * inputs**2 <= _AT_ONCE and lambdas.all():
            coef = _all_at_once(problems, _lasso_path(problems, lambdas, silent), lambdas, aim, tick)
        else:
            return _walk(problems, lambdas, np.zeros((count, 0, inputs)), rel_tol, ending, report)
        correlation = problems.residual_correlations(coef)
        kept = ending.fits_kept(problems.correlations[0], coef[0], correlation[0])
        if _optimal(problems, lambdas[:, :kept], coef[:, :kept], correlation[:, :kept], aim).all():
            return coef[:, :kept]
        return _walk(problems, lambdas, coef, rel_tol, ending, portion(report, 0.95, 1))


def _has_few_inputs(problems: Problems) -> bool:
    """Too few for screening to pay."""
    few = 128 if problems.l1_ratio == 1 else FEW_INPUTS
    return isinstance(problems.gram, StoredGram) and problems.gram.rank_bound <= few


def _lasso_path(problems: Problems, lambdas: Array, report: Progress) -> Array:
    """From the top, where no input is active and no correlation moves. Any ridge is left out."""
    assert isinstance(problems.gram, StoredGram)
    tableau = Tableau(problems.gram.matrix)
    zeros, top = np.zeros(problems.correlations.shape), np.full(len(lambdas), np.inf)
    return follow(tableau, problems.correlations, zeros, zeros, problems.l1, top, lambdas, report).coef


def _all_at_once(problems: Problems, guess: Array, lambdas: Array, tolerance: Array, report: Progress) -> Array:
    """Newton's method, with each fit of each problem as a problem of its own."""
    each = np.arange(len(lambdas)).repeat(lambdas.shape[1])
    start = guess.reshape(lambdas.size, -1)
    coef, _ = descend(problems.take(each), lambdas.ravel(), start, tolerance[each], partial(report, 0.5))
    return coef.reshape(guess.shape)


def _optimal(problems: Problems, lambdas: Array, coef: Array, correlation: Array, tolerance: Array) -> Mask:
    """Whether each fit (problems × fits) meets the optimality conditions."""
    if coef[0].size < 5000:
        lam = lambdas[:, :, None]
        misses = violation(coef, correlation, lam * problems.l1[:, None], lam * problems.l2[:, None])
        return np.logical_and.reduce(misses <= tolerance[:, None], axis=2)
    optimal = np.empty(lambdas.shape, dtype=bool)
    for k, lam in enumerate(lambdas[:, :, None]):  # a problem at a time stays in the processor's cache
        misses = violation(coef[k], correlation[k], lam * problems.l1[k], lam * problems.l2[k])
        optimal[k] = (misses <= tolerance[k]).all(axis=1)
    return optimal


def _walk(problems: Problems, lambdas: Array, known: Array, rel_tol: float, ending: Ending, report: Progress) -> Array:
    """Newton's method at each λ in turn, starting from the `known` fits where they are right."""
    (count, fits), inputs = lambdas.shape, known.shape[2]
    tolerance, aim = problems.tolerance(rel_tol), problems.tolerance(rel_tol / 100)
    coef = np.zeros((count, fits, inputs))
    top = np.maximum(problems.lambda_max, lambdas[:, 0]) if problems.l1_ratio else lambdas[:, 0]
    trail = _Trail(top, inputs)
    for fit in range(fits):
        lam, tick = lambdas[:, fit], partial(report, fit / fits)
        if fit < known.shape[1]:
            given = known[:, fit, None]
            right = _optimal(problems, lam[:, None], given, problems.residual_correlations(given), tolerance)
            start = np.where(right, given[:, 0], trail.coef)
        elif not lam.any():
            start = ridge_path(problems, lam[:, None], portion(report, fit / fits, 1))[:, 0]
        else:
            while ((stone := trail.lam * _LONGEST_STRIDE) > np.maximum(lam, top * 1e-12)).any():
                stone = np.maximum(np.minimum(stone, np.maximum(problems.lambda_max, top * 1e-12)), lam)
                trail.extend(stone, descend(problems, stone, trail.predict(stone), aim, tick)[0])
            start = trail.predict(lam)
        # Aiming high can chase rounding along a nearly flat direction; a second try is more cautious.
        for target, damping in ((aim, DAMPING), (tolerance / 2, 100 * DAMPING)):
            coef[:, fit], correlation = descend(problems, lam, start, target, tick, damping)
            right = _optimal(problems, lam[:, None], coef[:, fit, None], correlation[:, None], tolerance)
            if right.all():
                break
            start = np.where(right, coef[:, fit], trail.coef)
        else:
            raise ConvergenceError(f"the fit at λ = {lam[0]:.6g} cannot reach rel_tol = {rel_tol:g}: {_LIKELY_CAUSE}")
        trail.extend(lam, coef[:, fit])
        if (kept := ending.fits_kept(problems.correlations[0], coef[0, fit, None], correlation[:1])) is not None:
            return coef[:, : fit + kept]
    return coef


class _Trail:
    """The last two fits of a path, from which to guess the next."""

    def __init__(self, lam: Array, inputs: int) -> None:
        self.lam = self.earlier_lam = lam
        self.coef = self.earlier_coef = np.zeros((len(lam), inputs))

    def extend(self, lam: Array, coef: Array) -> None:
        self.earlier_lam, self.earlier_coef, self.lam, self.coef = self.lam, self.coef, lam, coef

    def predict(self, lam: Array) -> Array:
        """Continue in a straight line, but not through zero."""
        strides = np.minimum((self.lam - lam) / np.maximum(self.earlier_lam - self.lam, 1e-300), 2)
        guess = self.coef + strides[:, None] * (self.coef - self.earlier_coef)
        return np.where(guess * np.sign(self.coef) > 0, guess, 0)
