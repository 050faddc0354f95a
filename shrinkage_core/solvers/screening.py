"""The path of a problem with many inputs, a stretch at a time, each on the few inputs that it is likely to need.

A wrong guess costs only time: the problem goes on from its last good fit. Distances along the path are in log λ.
"""

import numpy as np

from ..arrays import Array, Indices, Mask
from ..progress import Progress, portion
from .forecast import Forecast
from .problems import Ending, Problems
from .stretch import Point, Stretch
from .working_set import WorkingSet

_CANDIDATES, _GROWTH = 48, 1.08  # a working set has room for 48 inputs, and 1.08 for each that must be in it
_SHORTEST = 0.05  # of the stretches
_LOWEST = 1e-10  # of the largest λ. A stretch ends here, because at λ = 0 no check could tell that an input was missed.


def screened_path(
    problems: Problems, lambdas: Array, tolerance: Array, ending: Ending, report: Progress
) -> tuple[Array, bool]:
    """Optimal coefficients (problems × fits × inputs), and whether they reach the end of the path."""
    (count, fits), inputs = lambdas.shape, problems.correlations.shape[1]
    path, done, going = np.zeros((count, fits, inputs)), np.zeros(count, dtype=np.intp), np.arange(count)
    screen = _Screen(problems, tolerance)
    while (unfinished := done[going] < fits).any():
        if not unfinished.all():
            going = going[unfinished]
            screen.keep(unfinished)
        ahead, share = done[going, None] + np.arange(fits - done[going].min()), done.sum() / lambdas.size
        grid = np.where(ahead < fits, lambdas[going[:, None], np.minimum(ahead, fits - 1)], np.nan)
        if (stretch := screen.advance(grid, portion(report, share, share))) is None:
            return path[:, : done.min()], False
        found = np.minimum(stretch.kept, (stretch.lambdas == grid[:, : stretch.lambdas.shape[1]]).sum(axis=1))
        if going[0] == 0:
            new = stretch.coef[0, : found[0]], stretch.own_correlation[0, : found[0]]
            if (kept := ending.fits_kept(problems.correlations[0, stretch.inputs[0]], *new)) is not None:
                fits = done[0] + kept
        for problem, working, coef, more in zip(going, stretch.inputs, stretch.coef, found, strict=True):
            path[problem, done[problem] : done[problem] + more][:, working] = coef[:more]
        done[going] += found
    return path[:, :fits], True


class _Screen:
    """Where each problem's path has got to, and what is known of the inputs that may enter next."""

    def __init__(self, problems: Problems, tolerance: Array) -> None:
        self.problems, self.tolerance, zeros = problems, tolerance, np.zeros(tolerance.shape)
        top = np.where(problems.lambda_max > 0, problems.lambda_max, 1)
        self.point = Point(top, zeros, zeros, problems.correlations)
        ratio = self._ratio(top, problems.correlations)
        self.forecast, self.working = Forecast(ratio, ratio), WorkingSet()  # with nothing active, only λ moves
        self.missed = np.zeros(tolerance.shape, dtype=bool)
        self.stalls = 0  # stretches in a row in which some problem got nowhere, though no input was missed

    def keep(self, which: Mask) -> None:
        self.problems, self.point = self.problems.take(which.nonzero()[0]), Point(*(it[which] for it in self.point))
        self.tolerance, self.missed = self.tolerance[which], self.missed[which]
        self.forecast = Forecast(*(it[which] for it in self.forecast))
        self.working.keep(which)

    def advance(self, grid: Array, report: Progress) -> Stretch | None:
        """Go some way down each problem's grid, which is NaN past its end.

        None if rounding stands in the way, or if far more inputs are active than there are rows.
        """
        certain = self.missed | (self.point.signs != 0) | (self.point.coef != 0)
        needed = int(certain.sum(axis=1).max())
        if self.stalls > 1 or needed > 2 * self.problems.gram.rank_bound + 128:
            return None
        inputs, lambdas = self._plan(grid[:, :1] if self.stalls else grid, self.forecast.distances(certain), needed)
        try:
            self._load(inputs, lambdas[:, -1], report)
        except np.linalg.LinAlgError:
            return None
        self._learn(stretch := Stretch(self.problems, self.point, self.working, lambdas, self.tolerance, report))
        return stretch

    @property
    def _span(self) -> float:
        """How far one tableau serves the elastic net. A larger one is dearer to build afresh, and so serves longer."""
        return 0.85 + min(int(np.count_nonzero(self.point.signs[0])) / 600, 0.4)

    def _ratio(self, lam: Array, correlation: Array) -> Array:
        return correlation / (lam[:, None] * self.problems.l1)

    def _plan(self, grid: Array, distance: Array, needed: int) -> tuple[Indices, Array]:
        """A working set, and the values of λ that it should last for."""
        lam, size = self.point.lam, int(needed * _GROWTH) + _CANDIDATES
        if takes_all := 1.5 * size >= distance.shape[1]:
            size, length = distance.shape[1], np.inf
        else:
            length = max(np.median(np.partition(distance, size, axis=1)[:, size]), _SHORTEST)
        stop = lam * np.exp(-(length if self.problems.l1_ratio == 1 else min(length, self._span)))
        lowest = _LOWEST * self.problems.lambda_max
        stop = np.maximum(np.where(lam > lowest, np.maximum(stop, lowest), 0), np.nanmin(grid, axis=1))
        # Where the grid is coarser than the stretch, the stop is a step on the way.
        lambdas = np.fmax(grid[:, : max(1, (grid >= stop[:, None]).sum(axis=1).max())], stop[:, None])
        if not takes_all:
            likely = (distance <= np.log(lam / lambdas[:, -1]).clip(0)[:, None]).sum(axis=1).max()
            size = min(max(int(likely), 1), size + _CANDIDATES // 2)
        return np.sort(distance.argpartition(size - 1, axis=1)[:, :size]), lambdas

    def _load(self, inputs: Indices, stop: Array, report: Progress) -> None:
        """Carry the tableau over if it is sound and its ridge is near, or else build one with a ridge to last."""
        lam, working, is_lasso = self.point.lam, self.working, self.problems.l1_ratio == 1
        can_carry = working.is_built and not self.stalls and not working.tableau.is_ill_conditioned
        if can_carry and (is_lasso or np.median(np.log(working.held / stop)) < 0.7 * self._span):
            return working.carry_over(self.problems, inputs, self.point.signs != 0, report)
        if not is_lasso:
            self.point = self.point._replace(signs=np.sign(self.point.coef))
        length = np.log(lam / stop).clip(1e-9)
        middle = lam * (1 + np.exp(-length * np.maximum(self._span // length, 1))) / 2
        held = stop if self.stalls or is_lasso else middle  # after a stall there is one fit, and now it has no drift
        working.build(self.problems, inputs, self.point.signs != 0, held, report)

    def _learn(self, stretch: Stretch) -> None:
        start, self.point = self.point, stretch.end()
        # The trend is measured from the last fit that is not right beside the end.
        fit = (stretch.lambdas > 1.03 * self.point.lam[:, None]).sum(axis=1) - 1
        lam = np.where(fit < 0, start.lam, stretch.lambdas[stretch.each, fit])
        correlation = np.where(fit[:, None] < 0, start.correlation, stretch.correlation[stretch.each, fit])
        earlier, ratio = self._ratio(lam, correlation), self._ratio(self.point.lam, self.point.correlation)
        self.forecast = self.forecast.after(np.log(lam / self.point.lam), earlier, ratio)

        stuck = stretch.kept == 0
        self.missed = stretch.missed | (self.missed & stuck[:, None])
        self.stalls = self.stalls + 1 if (stuck & ~stretch.missed.any(axis=1)).any() else 0
