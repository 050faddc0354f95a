"""Coordinate descent and ADMM on two inputs.

Moving λ and stepping both go without the server, so each solver is run at every λ. A run is sent as columns, with an
entry for each step, which the chapter's script turns into frames.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from shrinkage_core import Penalty, Trace, trace_solver
from shrinkage_core.arrays import Array, Indices
from shrinkage_core.plane import Plane, correlation_matrix, region_outline, unit_contour
from shrinkage_core.plane.objective import objective_contours, partial_residual_correlations

from ...framework.numbers import number
from ...framework.operations import output
from ...framework.update import Update
from ..penalty_choice import lasso_share
from .settings import LAMBDAS, MOST_PASSES

HEIGHTS = [0.1, 0.5, 1.5, 3.5, 7]  # of the contours, above the objective's minimum
TOLERANCE = 1e-4
FINEST_POWER = -4  # of ten: the least distance that the race shows


def _plane(penalty: str, l1: float, rho: float, b1: float, b2: float) -> Plane:
    return Plane(rho, lasso_share(penalty, l1), (b1, b2))


@output()
def landscape(penalty: str, l1: float, rho: float, b1: float, b2: float) -> Update:
    """What lies under both solvers' routes. It is drawn in Figure 17.1, and the browser copies it to Figure 17.2."""
    plane, ellipse = _plane(penalty, l1, rho, b1, b2), unit_contour(correlation_matrix(rho))[:, ::2]

    def frame(lam: float) -> Update:
        solution = plane.at_lambda(lam)
        xs, ys = objective_contours(plane, lam, HEIGHTS).round(3)
        update = Update().draw("descent", "contours", xs=list(xs), ys=list(ys))
        for source, (x, y) in {
            "region": region_outline(Penalty(plane.l1_ratio), solution.budget)[:, ::3],
            "touching": np.c_[[b1, b2]] + np.sqrt(plane.excess_rss(solution.coef)) * ellipse,
            "ols": np.c_[[b1, b2]],
            "solution": solution.coef[:, None],
        }.items():
            update.draw("descent", source, x=x.round(3), y=y.round(3))
        first, second = (number(value, 3) for value in solution.coef)
        return update.fill(exact1=first, exact2=second, cut=number(lam * plane.l1_ratio, 3))

    return Update().add_frames("lam", LAMBDAS, [frame(lam) for lam in LAMBDAS])


@dataclass(frozen=True, eq=False)
class Run:
    coef: Array
    converged: bool
    distances: Array  # from the solution after each pass, as powers of ten


@dataclass(frozen=True, eq=False)
class DescentRun(Run):
    moved: Indices | None
    correlation: Array  # of the input that moved, with what the other leaves unexplained
    objective: Array
    rule: str


@dataclass(frozen=True, eq=False)
class AdmmRun(Run):
    smooth: Array
    apart: Array


def _single(values: Array) -> Array:
    return np.ascontiguousarray(values, dtype=np.float32)


def _run(
    method: Literal["coordinate_descent", "admm"], plane: Plane, lam: float, start: list[float], stiffness: float = 1
) -> tuple[Trace, Run]:
    gram, per_pass = correlation_matrix(plane.rho), 1 if method == "admm" else 2
    trace = trace_solver(
        method,
        gram,
        gram @ plane.ols,
        lam,
        plane.l1_ratio,
        start,
        max_steps=per_pass * MOST_PASSES,
        tolerance=TOLERANCE,
        stiffness=stiffness,
    )
    distances = np.hypot(*(trace.coef[:, ::per_pass] - plane.at_lambda(lam).coef[:, None]))
    powers = np.log10(np.maximum(distances, 10.0**FINEST_POWER)).round(2)
    return trace, Run(_single(trace.coef), trace.converged, _single(powers))


@output()
def descent(
    penalty: str, l1: float, rho: float, b1: float, b2: float, start1: float, start2: float
) -> Update[list[DescentRun]]:
    plane, gram = _plane(penalty, l1, rho, b1, b2), correlation_matrix(rho)

    def run(lam: float) -> DescentRun:
        trace, common = _run("coordinate_descent", plane, lam, [start1, start2])
        moved = trace.moved, np.arange(trace.coef.shape[1])
        correlation = partial_residual_correlations(gram, gram @ plane.ols, trace.coef)[moved]
        rule = "soft" if plane.l1_ratio == 1 else "share" if plane.l1_ratio == 0 else "both"
        return DescentRun(
            **vars(common),
            moved=trace.moved,
            correlation=_single(correlation),
            objective=_single(trace.objective.round(4)),
            rule=rule if lam > 0 else "free",
        )

    return Update([run(lam) for lam in LAMBDAS])


@output()
def admm(
    penalty: str, l1: float, rho: float, b1: float, b2: float, start1: float, start2: float, stiffness: float
) -> Update[list[AdmmRun]]:
    plane = _plane(penalty, l1, rho, b1, b2)

    def run(lam: float) -> AdmmRun:
        trace, common = _run("admm", plane, lam, [start1, start2], stiffness)
        assert trace.smooth is not None
        apart = np.hypot(*(trace.smooth - trace.coef))
        return AdmmRun(**vars(common), smooth=_single(trace.smooth), apart=_single(apart))

    return Update([run(lam) for lam in LAMBDAS])
