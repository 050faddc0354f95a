"""A few inputs' whole elastic-net path as formulas in λ: the cells that one data set passes through."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.polynomial import polyval

from ..arrays import Array
from .cells import LARGEST_LAMBDA, ROUNDING, Cell, cell

SMALLEST_KNOT = 1e-12
JUST_BELOW = 1 - 1e-10  # at a knot itself, rounding could undo the change of sign that was just made


@dataclass(frozen=True)
class ExactPath:
    """`pieces[k]` holds from `knots[k]` up to the knot before it. The data is built in: look up with no point."""

    pieces: list[Cell]
    knots: Array  # descending, and the last is 0

    def table(self, lambdas: Array) -> Array:
        """The coefficients at many λ, inputs × λ."""
        coef = np.zeros((len(self.pieces[0].signs), len(lambdas)))
        piece_of = np.searchsorted(-self.knots, -lambdas)
        for index, piece in enumerate(self.pieces):
            here = (piece_of == index) & (lambdas < np.inf)
            lam = np.minimum(lambdas[here], LARGEST_LAMBDA)
            coef[:, here] = polyval(lam, piece.numerators[:, 0].T) / polyval(lam, piece.denominator)
        return coef

    def entries(self) -> list[tuple[int, float]]:
        """Each input that stops being exactly zero as λ falls, with the λ at which it does."""
        return [
            (int(index), float(knot))
            for before, after, knot in zip(self.pieces, self.pieces[1:], self.knots, strict=False)
            for index in np.flatnonzero(np.equal(before.signs, 0) & np.not_equal(after.signs, 0))
        ]


def _first_breach(bounds: Array, start: float) -> tuple[float, int | None]:
    """The largest λ up to `start` at which a bound (a row of polynomial coefficients) breaks, and which bound."""
    high, low = start, min(start, SMALLEST_KNOT)
    while True:
        grid = np.geomspace(high, low, 1000)
        broken = polyval(grid, bounds.T) < -ROUNDING * polyval(grid, np.abs(bounds).T)
        if not broken.any():
            return 0.0, None
        first = int(broken.any(axis=0).argmax())
        high, low = grid[max(first - 1, 0)], grid[first]
        if high - low <= ROUNDING * high:
            return float(low), int(broken[:, first].argmax())


def exact_path(X: Array, y: Array, l1_ratio: float) -> ExactPath:
    """Walk down from all zeros, changing one sign whenever a bound breaks. X is centred and of full rank."""
    gram, inputs = X.T @ X / len(X), X.shape[1]
    point = np.append(np.linalg.solve(gram, X.T @ y / len(X)), 1.0)
    all_zero_from = np.abs(X.T @ y).max() / len(X) / max(l1_ratio, 1 / LARGEST_LAMBDA)
    lam = min(2 * all_zero_from, LARGEST_LAMBDA)
    signs, pieces, knots = [0] * inputs, [], []
    while True:
        here = cell(gram, signs, l1_ratio)
        start = lam * JUST_BELOW
        lam, bound = _first_breach(point @ here.bounds, start)
        if lam < start:  # ridge leaves zero at once, by pieces of no length
            at_least_knot = np.array([[[-lam, 1.0]]])
            pieces.append(Cell(here.signs, (point @ here.numerators)[:, None], here.denominator, at_least_knot))
            knots.append(lam)
        if bound is None:
            return ExactPath(pieces, np.array(knots))
        signs[bound // 2] += -1 if bound % 2 else 1
