"""Least-angle regression, and its slow cousin forward stagewise."""

from __future__ import annotations  # so that `help` shows ArrayLike by its name

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array, Indices, Mask
from .progress import Progress, run_tasks
from .results import LinearFits
from .solvers.basis import Basis
from .solvers.homotopy import TIE, next_knot
from .solvers.least_squares import finish_least_squares, is_too_large
from .solvers.problems import DEFAULT_TOLERANCE, ROUNDING, ConvergenceError
from .table import Source, Table, read_table, reciprocal


def lar_steps(X: Array, y: Array, lasso: bool = False) -> Iterator[tuple[float, Array, Array]]:
    """Yield λ, the coefficients, and the active inputs' signs from there on. Columns of X have length 1."""
    active: list[int] = []
    signs, lam = np.zeros(X.shape[1]), np.inf
    basis = Basis(*X.shape)  # of the active columns
    while lam > 0:
        # Head for least squares on the active inputs, keeping them equally correlated with the residual.
        Q, W = basis.vectors, basis.weights  # X[:, active] @ W = Q, which is orthonormal
        fit, tilt = y @ Q, signs[active] @ W
        # On the way, each active coefficient and each inactive correlation is a line: end − λ·slope.
        end, slope = (y - Q @ fit) @ X, -(Q @ tilt) @ X
        end[active], slope[active] = W @ fit, W @ tilt
        # Stop where another input is as correlated or, for the lasso, where a coefficient reaches zero.
        knots = next_knot(end, slope, signs, 1.0 * (signs == 0), lam) * (lasso | (signs == 0))
        j = int(knots.argmax())
        lam = knots[j] if knots[j] < lam * TIE else lam
        coef = (end - lam * slope) * (signs != 0)
        if lam > 0 and signs[j]:
            basis.remove(active.index(j))
            active.remove(j)
            signs[j] = coef[j] = 0
        elif lam > 0:
            basis.add(X[:, j])
            active.append(j)
            signs[j] = np.sign(end[j])
        yield float(lam), coef, signs.copy()


@dataclass(frozen=True)
class LarEvent:
    knot: int
    input: int
    kind: Literal["enter", "leave"]


@dataclass(frozen=True, eq=False, repr=False)
class StepPath(LinearFits):
    """Fits that start from all zeros."""

    correlations: Array  # inputs × fits: xᵀ(residual)/N for each standardised input x, on the scale of λ
    rss: Array

    def _by_fit(self) -> dict[str, Any]:
        return super()._by_fit() | {"rss": self.rss}


@dataclass(frozen=True, eq=False, repr=False)
class LarPath(StepPath):
    """One fit for each knot. Between knots, coefficients and correlations are straight lines in λ."""

    lambdas: Array  # descending to 0
    active: Mask  # inputs × knots: the inputs that move on from each knot
    events: tuple[LarEvent, ...]

    def coef_at(self, lambdas: ArrayLike) -> Array:
        """The coefficients (inputs × values) at any values of λ."""
        lambdas = checks.penalty_weights("lambdas", lambdas)
        return np.array([np.interp(lambdas, self.lambdas[::-1], row[::-1]) for row in self.coef])

    def _by_fit(self) -> dict[str, Any]:
        return {"lambda": self.lambdas} | super()._by_fit()


@dataclass(frozen=True, eq=False, repr=False)
class StagewisePath(StepPath):
    moved: Indices  # the input that each step moved; fit k is the state after k steps
    step: float
    finished: bool  # False if `max_steps` ran out while a step would still lower the RSS


def lar(
    X: ArrayLike,
    y: ArrayLike,
    *,
    lasso: bool = False,
    weights: ArrayLike | None = None,
    predictor_names: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> LarPath:
    """Least-angle regression on standardised inputs. With `lasso`, an input leaves when its coefficient reaches
    zero, which gives the whole lasso path."""
    table, source = read_table(X, y, weights, predictor_names=predictor_names)
    lasso = checks.switch("lasso", lasso)
    [path] = run_tasks([lambda report: _follow(table, source, lasso, report)], progress, table.data.size)
    return path


def _follow(table: Table, source: Source, lasso: bool, report: Progress) -> LarPath:
    factor = table.factor()
    knots: dict[float, tuple[Array, Array]] = {}
    for step, (lam, coef, signs) in enumerate(lar_steps(factor[:, :-1].copy(), factor[:, -1], lasso)):
        report(np.count_nonzero(signs) / min(factor.shape))
        stuck = step - len(knots) > 10 * min(factor.shape) + 50  # too many steps have not moved λ
        if knots and (stuck or is_too_large(coef, max(knots))):
            # Only directions at the edge of floating point are left: go straight to the end.
            coef = finish_least_squares(factor, knots[last := min(knots)][0])
            knots[last] = knots[last][0], np.sign(coef)
            knots[0.0] = coef, np.sign(coef)
            break
        knots[lam] = (knots[lam][0] if lam in knots else coef), signs  # tied inputs share one knot
    lambdas = np.array(list(knots))
    coef, signs = (np.column_stack(part) for part in zip(*knots.values(), strict=True))
    coef[np.abs(coef) < ROUNDING] = 0
    fields = _step_fields(factor, source, coef)
    lambdas *= source.y_scale

    # Inputs in the fit have correlation ±λ, and no input has more.
    correlation, tolerance = fields["correlations"], DEFAULT_TOLERANCE * lambdas[0] + 100 * ROUNDING * source.y_scale
    aligned = correlation * np.sign(coef if lasso else correlation)
    if (np.where(coef == 0, np.abs(correlation) - lambdas, np.abs(aligned - lambdas)) > tolerance).any():
        raise ConvergenceError("X is too nearly collinear for least-angle regression to be accurate")
    change = np.diff(np.abs(signs), prepend=0)
    events = (LarEvent(k, j, "enter" if change[j, k] > 0 else "leave") for k, j in np.argwhere(change.T).tolist())
    return LarPath(**vars(source), **fields, lambdas=lambdas, active=signs != 0, events=tuple(events))


def forward_stagewise(
    X: ArrayLike,
    y: ArrayLike,
    *,
    step: float | None = None,
    max_steps: int = 2000,
    predictor_names: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> StagewisePath:
    """Nudge the standardised coefficient of the input most correlated with the residual by `step`, again and again.

    It ends when no nudge would lower the RSS. The default step is 1/100 of the largest correlation at the start.
    """
    table, source = read_table(X, y, predictor_names=predictor_names)
    max_steps = checks.whole_number("max_steps", max_steps, 0)
    if step is not None and checks.number("step", step, 0) == 0:
        raise ValueError("step must be more than 0")

    def walk(report: Progress) -> StagewisePath:
        factor = table.factor()
        inputs, y_scale = factor[:, :-1], source.y_scale or 1
        correlation = factor[:, -1] @ inputs
        stride = np.abs(correlation).max() / 100 if step is None else step / y_scale
        moves: list[tuple[int, float]] = []
        while (helps := np.abs(correlation).max() > stride / 2 + ROUNDING) and len(moves) < max_steps:
            j = int(np.abs(correlation).argmax())
            report(len(moves) / max_steps)
            moves.append((j, np.sign(correlation[j])))
            correlation -= np.copysign(stride, correlation[j]) * (inputs[:, j] @ inputs)
        moved, nudges = np.array([j for j, _ in moves], dtype=np.intp), np.zeros((table.inputs, len(moves) + 1))
        nudges[moved, np.arange(1, len(moves) + 1)] = [sign for _, sign in moves]
        fields = _step_fields(factor, source, stride * nudges.cumsum(axis=1))
        return StagewisePath(**vars(source), **fields, moved=moved, step=float(stride * y_scale), finished=not helps)

    return run_tasks([walk], progress, table.data.size)[0]


def _step_fields(factor: Array, source: Source, unit_coef: Array) -> dict[str, Any]:
    residuals = (factor[:, -1:] - factor[:, :-1] @ unit_coef) * source.y_scale
    coef = unit_coef * (source.y_scale * reciprocal(source.x_scale))[:, None]
    return {
        "coef": coef,
        "intercept": source.y_mean - source.x_mean @ coef,
        "correlations": factor[:, :-1].T @ residuals,
        "rss": source.rows_used * (residuals**2).sum(axis=0),
    }
