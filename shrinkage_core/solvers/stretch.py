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
from .tableau import Tableau, sweep_first

_LEEWAY = 10  # the tolerance is what the solvers aim for, and a hundredth of what is promised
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
        self,
        problems: Problems,
        start: Point,
        working: Indices,
        lambdas: Array,
        held: Array,
        tolerance: Array,
        earlier: "Stretch | None",
        room: Array,
        report: Progress,
    ) -> None:
        """The tableau has the ridge of λ = `held`. It is carried over from an `earlier` stretch that led to `start`.

        `room` is the memory for it.
        """
        self.problems, self.start, self.lambdas = problems, start, lambdas
        self.each = np.arange(len(working))
        self.inputs = self._in_order(working, earlier)
        self.held, self.ridge = held, held[:, None] * self._own(problems.l2)
        matrix = room.reshape(len(working), working.shape[1], -1)
        self.tableau = self._carry_over(earlier, matrix, report) if earlier else self._build(matrix, report)
        self.coef, self.signs, self.sweeps = self._follow(tolerance, report)  # of the working set
        self.correlation = problems.residual_correlations(self.coef, self.inputs)  # of all the inputs
        self.own_correlation = self.correlation[self.each[:, None], :, self.inputs].mT
        self.kept, self.missed = self._check(tolerance)

    def end(self) -> Point:
        """Each problem's last fit that was kept, or else its start."""
        lam, coef, signs, correlation = (it.copy() for it in self.start)
        moved = self.kept.nonzero()[0]
        last, own = (moved, self.kept[moved] - 1), (moved[:, None], self.inputs[moved])
        lam[moved], correlation[moved] = np.minimum(self.lambdas[last], lam[moved]), self.correlation[last]
        coef[own], signs[own] = self.coef[last], self.signs[last]
        return Point(lam, coef, signs, correlation)

    def _own(self, values: Array) -> Array:
        return values.take(self.inputs + values.shape[1] * self.each[:, None])

    def _in_order(self, working: Indices, earlier: "Stretch | None") -> Indices:
        """The active inputs first, and last those that the earlier tableau lacks."""
        rank, rows = (self.start.signs == 0).astype(np.int8), self.each[:, None]
        if earlier:
            rank[rows, earlier.inputs] -= 1
        return working[rows, rank[rows, working].argsort(axis=1, kind="stable")]

    def _build(self, matrix: Array, report: Progress) -> Tableau:
        size = self.inputs.shape[1]
        for problem, inputs in enumerate(self.inputs):
            report(0)
            self.problems.gram.among(problem, inputs, out=matrix[problem])
            matrix[problem].flat[:: size + 1] += self.ridge[problem]
            sweep_first(matrix[problem], int(np.count_nonzero(self.start.signs[problem])))
        return Tableau(matrix)

    def _carry_over(self, earlier: "Stretch", matrix: Array, report: Progress) -> Tableau:
        size, places = self.inputs.shape[1], np.full(self.start.signs.shape, -1)
        places[self.each[:, None], earlier.inputs] = np.arange(earlier.inputs.shape[1])
        sweeps = earlier.sweeps[self.each, earlier.kept - 1] * (earlier.kept > 0)
        for problem, (inputs, place) in enumerate(zip(self.inputs, self._own(places), strict=True)):
            report(0)
            old, active = place[place >= 0], int(np.count_nonzero(self.start.signs[problem]))
            new = self.problems.gram.between(problem, inputs[len(old) :], inputs)
            new.flat[len(old) :: size + 1] += self.ridge[problem, len(old) :]
            earlier.tableau.carry_over(problem, sweeps[problem], old, active, new, out=matrix[problem])
        return Tableau(matrix)

    def _follow(self, tolerance: Array, report: Progress) -> tuple[Array, Array, Indices]:
        start, problems = self.start, self.problems
        coef, signs, correlation, l1, l2 = map(self._own, (*start[1:], problems.l1, problems.l2))
        # The lines start from the true correlations, so that rounding does not build up from stretch to stretch.
        given = np.stack([np.where(signs, correlation, -coef), np.where(signs, l1 * signs + l2 * coef, 0)], axis=1)
        rise, slope = (2 * given * np.abs(signs[:, None]) - given @ self.tableau.matrix).swapaxes(0, 1)
        end, slope = np.where(signs, coef, correlation) + rise, np.where(signs, 0, l2 * coef) + slope
        fits = follow(self.tableau, end, slope, signs, l1, start.lam, self.lambdas, report)
        if problems.l1_ratio == 1:
            return fits.coef, fits.signs, fits.sweeps
        lam = self.lambdas[:, :, None]
        drift = (lam - self.held[:, None, None]) * l2[:, None]
        coef = correct_drift(self.tableau, fits, coef[:, None], drift, lam * l1[:, None], 3 * tolerance.min())
        return coef, fits.signs, fits.sweeps

    def _check(self, tolerance: Array) -> tuple[Indices, Mask]:
        """How many fits in a row are optimal, and the inputs that should have been in the working set."""
        lam, l1, l2 = self.lambdas[:, :, None], self.problems.l1, self.problems.l2
        misses = violation(self.coef, self.own_correlation, lam * self._own(l1)[:, None], lam * self._own(l2)[:, None])
        # The lasso is exact, so that far less than the tolerance shows a miss.
        slack = tolerance * (1e-4 if self.problems.l1_ratio == 1 else 1) + ROUNDING
        slack[self.each[:, None], self.inputs] = np.inf
        entry = np.abs(self.correlation)  # becomes the λ below which an input outside the set would enter
        entry -= slack[:, None]
        entry *= 1 / l1[:, None]
        optimal = (misses <= _LEEWAY * self._own(tolerance)[:, None]).all(axis=2) & (entry.max(axis=2) <= self.lambdas)
        kept, missed = np.logical_and.accumulate(optimal, axis=1).sum(axis=1), np.zeros(slack.shape, dtype=bool)
        for problem in (kept < optimal.shape[1]).nonzero()[0]:
            worst = np.where(entry[problem] > lam[problem], entry[problem], 0).max(axis=0)
            first = np.argsort(-worst, kind="stable")[: _FEW + self.inputs.shape[1] // 4]  # thousands may be alike
            missed[problem, first] = worst[first] > 0
        return kept, missed
