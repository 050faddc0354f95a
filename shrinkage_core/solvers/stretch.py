"""One stretch of the path, followed on a working set of inputs and then checked against them all.

The homotopy needs a fixed matrix, but the elastic net's, G + λ·l2, changes with λ. So the ridge is held at its middle
value for the stretch, which gets nearly every sign right, and `drift` then makes up the difference.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Indices, Mask
from ..progress import Progress
from .drift import correct_drift
from .homotopy import follow
from .problems import ROUNDING, Problems, violation
from .working_set import WorkingSet

_LEEWAY = 10  # the tolerance is what the solvers aim for, and a hundredth of what is promised
_DRIFT_LEEWAY = 3  # so that what is left of the drift passes the check
_FEW = 32  # missed inputs are taken in this many at a time, or a quarter of the working set more


class Point(NamedTuple):
    """A fit of each problem. All but `lam` are problems × inputs."""

    lam: Array
    coef: Array
    signs: Array  # in the tableau. For the elastic net, a few may differ from the coefficients'.
    correlation: Array  # with the residual


class Stretch:
    """The fits at `lambdas` (problems × fits), from `start`. Each problem's first `kept` of them are optimal."""

    def __init__(
        self, problems: Problems, start: Point, working: WorkingSet, lambdas: Array, tolerance: Array, report: Progress
    ) -> None:
        self.problems, self.start, self.working, self.lambdas = problems, start, working, lambdas
        self.each, self.inputs = np.arange(len(lambdas)), working.inputs
        self.coef, self.signs, sweeps = self._follow(tolerance, report)  # of the working set
        self.correlation = problems.residual_correlations(self.coef, self.inputs)  # of all the inputs
        self.own_correlation = self.correlation[self.each[:, None], :, self.inputs].mT
        self.kept, self.missed = self._check(tolerance)
        working.stop_after(sweeps[self.each, self.kept - 1] * (self.kept > 0))

    def end(self) -> Point:
        """Each problem's last fit that was kept, or else its start."""
        lam, coef, signs, correlation = (it.copy() for it in self.start)
        moved = self.kept.nonzero()[0]
        last, own = (moved, self.kept[moved] - 1), (moved[:, None], self.inputs[moved])
        lam[moved], correlation[moved] = np.minimum(self.lambdas[last], lam[moved]), self.correlation[last]
        coef[own], signs[own] = self.coef[last], self.signs[last]
        return Point(lam, coef, signs, correlation)

    def _follow(self, tolerance: Array, report: Progress) -> tuple[Array, Array, Indices]:
        start, problems, tableau = self.start, self.problems, self.working.tableau
        coef, signs, correlation, l1, l2 = map(self.working.own, (*start[1:], problems.l1, problems.l2))
        # The lines start from the true correlations, so that rounding does not build up from stretch to stretch.
        given = np.stack([np.where(signs, correlation, -coef), np.where(signs, l1 * signs + l2 * coef, 0)], axis=1)
        swept = (given[:, :, None] @ tableau.matrix[:, None])[:, :, 0]  # BLAS is quicker on a vector at a time
        rise, slope = (2 * given * np.abs(signs[:, None]) - swept).swapaxes(0, 1)
        end, slope = np.where(signs, coef, correlation) + rise, np.where(signs, 0, l2 * coef) + slope
        fits = follow(tableau, end, slope, signs, l1, start.lam, self.lambdas, report)
        if problems.l1_ratio == 1:
            return fits.coef, fits.signs, fits.sweeps
        lam = self.lambdas[:, :, None]
        drift = (lam - self.working.held[:, None, None]) * l2[:, None]
        coef = correct_drift(tableau, fits, coef[:, None], drift, lam * l1[:, None], _DRIFT_LEEWAY * tolerance.min())
        return coef, fits.signs, fits.sweeps

    def _check(self, tolerance: Array) -> tuple[Indices, Mask]:
        """How many fits in a row are optimal, and the inputs that should have been in the working set."""
        lam, l1, l2 = self.lambdas[:, :, None], self.problems.l1, self.problems.l2
        own_l1, own_l2, own_tolerance = (self.working.own(it)[:, None] for it in (l1, l2, tolerance))
        misses = violation(self.coef, self.own_correlation, lam * own_l1, lam * own_l2)
        # The lasso is exact, so that far less than the tolerance shows a miss.
        slack = tolerance * (1e-4 if self.problems.l1_ratio == 1 else 1) + ROUNDING
        slack[self.each[:, None], self.inputs] = np.inf
        entry = np.abs(self.correlation)  # becomes the λ below which an input outside the set would enter
        entry -= slack[:, None]
        entry *= 1 / l1[:, None]
        optimal = (misses <= _LEEWAY * own_tolerance).all(axis=2) & (entry.max(axis=2) <= self.lambdas)
        kept, missed = np.logical_and.accumulate(optimal, axis=1).sum(axis=1), np.zeros(slack.shape, dtype=bool)
        for problem in (kept < optimal.shape[1]).nonzero()[0]:
            worst = np.where(entry[problem] > lam[problem], entry[problem], 0).max(axis=0)
            first = np.argsort(-worst, kind="stable")[: _FEW + self.inputs.shape[1] // 4]  # thousands may be alike
            missed[problem, first] = worst[first] > 0
        return kept, missed
