"""The path of a problem with many inputs, a stretch at a time, each on the few inputs that it is likely to need.

An input enters when its residual correlation reaches its threshold, λ·l1. The strong rule (Tibshirani et al., 2012)
assumes a limit on how fast the ratio of the two can move. Here each ratio is taken to keep its recent trend, plus a
margin, which gives far fewer candidates. A wrong guess costs only time: the problem goes on from its last good fit.

Distances along the path are in log λ.
"""

import numpy as np

from ..arrays import Array, Indices, Mask
from ..progress import Progress, portion
from .problems import Ending, Problems
from .stretch import Point, Stretch

_CANDIDATES, _GROWTH = 48, 1.08  # a working set has room for 48 inputs, and 1.08 for each that must be in it
_MARGIN = 0.9  # in typical trends of the inputs that are near their thresholds
_TIED = 1e-7  # a ratio that stays this near 1 belongs to a copy of active inputs, which can only follow them
_SHORTEST = 0.05  # of the stretches
_FIRST_ROOM = 1_500_000  # cells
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
        self.trend = self._ratio(self.point.lam, self.point.correlation)  # with nothing active, only λ moves
        self.missed = np.zeros(tolerance.shape, dtype=bool)
        self.earlier: Stretch | None = None
        self.rooms = np.empty((2, 0))
        self.stalls = 0  # stretches in a row in which some problem got nowhere, though no input was missed

    def keep(self, which: Mask) -> None:
        self.problems, self.point = self.problems.take(which.nonzero()[0]), Point(*(it[which] for it in self.point))
        self.tolerance, self.trend, self.missed = self.tolerance[which], self.trend[which], self.missed[which]
        self.earlier = None

    def advance(self, grid: Array, report: Progress) -> Stretch | None:
        """Go some way down each problem's grid, which is NaN past its end.

        None if rounding stands in the way, or if far more inputs are active than there are rows.
        """
        needed = np.count_nonzero(self.missed | (self.point.signs != 0), axis=1).max()
        if self.stalls > 1 or needed > 2 * self.problems.gram.rank_bound + 128:
            return None
        working, lambdas = self._plan(grid[:, :1] if self.stalls else grid)
        held, room = self._hold_ridge(lambdas), self._room(working.size * working.shape[1])
        try:
            stretch = Stretch(
                self.problems, self.point, working, lambdas, held, self.tolerance, self.earlier, room, report
            )
        except np.linalg.LinAlgError:
            return None
        self._learn(stretch)
        return stretch

    def _room(self, cells: int) -> Array:
        """Memory for the next tableau, apart from the last one's. Fresh memory would cost a tenth of the time."""
        if cells > self.rooms.shape[1]:
            self.rooms = np.empty((2, max(cells * 5 // 4, _FIRST_ROOM)))
        self.rooms = self.rooms[::-1]
        return self.rooms[0, :cells]

    @property
    def _span(self) -> float:
        """How far one tableau serves the elastic net. A larger one is dearer to build afresh, and so serves longer."""
        return 0.75 + min(int(np.count_nonzero(self.point.signs[0])) / 600, 0.5)

    def _ratio(self, lam: Array, correlation: Array) -> Array:
        return correlation / (lam[:, None] * self.problems.l1)

    def _distances(self) -> Array:
        """How far each input is likely to be from entering. It is −∞ for those that must be in the working set."""
        ratio, certain = self._ratio(self.point.lam, self.point.correlation), self.missed | (self.point.signs != 0)
        gap, pace = (1 - np.abs(ratio)).clip(0), np.abs(self.trend)
        nearness = np.square(np.square(ratio**2)) * ~certain
        margin = _MARGIN * np.nan_to_num(np.vecdot(pace, nearness) / nearness.sum(axis=1))[:, None]
        distance = gap / (np.maximum(0.75 * self.trend * np.sign(ratio), -margin / 2) + margin + 1e-99)  # trends fade
        distance[gap + pace < _TIED] = 1e300
        distance *= 1 + 1e-12 * np.arange(distance.shape[1])  # of equal inputs, the first
        distance[certain | (self.point.coef != 0)] = -np.inf
        return distance

    def _plan(self, grid: Array) -> tuple[Indices, Array]:
        """A working set, and the values of λ that it should last for."""
        lam, distance = self.point.lam, self._distances()
        size = int(np.isneginf(distance).sum(axis=1).max() * _GROWTH) + _CANDIDATES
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
            needed = (distance <= np.log(lam / lambdas[:, -1]).clip(0)[:, None]).sum(axis=1).max()
            size = min(max(int(needed), 1), size + _CANDIDATES // 2)
        return np.sort(distance.argpartition(size - 1, axis=1)[:, :size]), lambdas

    def _hold_ridge(self, lambdas: Array) -> Array:
        """The λ for the tableau's ridge: the earlier one's if that is near enough, or else one to last a while."""
        lam, stop = self.point.lam, lambdas[:, -1]
        if self.problems.l1_ratio == 1:
            return lam
        if self.earlier and np.median(np.log(self.earlier.held / stop)) < 0.7 * self._span:
            return self.earlier.held
        self.earlier, self.point = None, self.point._replace(signs=np.sign(self.point.coef))
        if self.stalls:  # there is one fit, and now it has no drift
            return stop
        length = np.log(lam / stop).clip(1e-9)
        return np.asarray(lam * (1 + np.exp(-length * np.maximum(self._span // length, 1))) / 2)

    def _learn(self, stretch: Stretch) -> None:
        start, self.point = self.point, stretch.end()
        # The trend is measured from the last fit that is not right beside the end.
        fit = (stretch.lambdas > 1.03 * self.point.lam[:, None]).sum(axis=1) - 1
        lam = np.where(fit < 0, start.lam, stretch.lambdas[stretch.each, fit])
        correlation = np.where(fit[:, None] < 0, start.correlation, stretch.correlation[stretch.each, fit])
        rise = self._ratio(self.point.lam, self.point.correlation) - self._ratio(lam, correlation)
        distance = np.log(lam / self.point.lam)[:, None]
        self.trend = np.where(distance > 0, rise / distance, self.trend)

        stuck = stretch.kept == 0
        self.missed = stretch.missed | (self.missed & stuck[:, None])
        self.stalls = self.stalls + 1 if (stuck & ~stretch.missed.any(axis=1)).any() else 0
        self.earlier = None if self.stalls else stretch
