"""Coordinate descent and ADMM on two inputs.

Moving λ and stepping both go without the server, so each solver is run at every λ. A run is sent as columns, with an
entry for each step, which assets/js/algorithms/ turns into frames.
"""

from typing import Any, Literal

import numpy as np

from shrinkage_core import Penalty, Trace, trace_solver
from shrinkage_core.arrays import Array
from shrinkage_core.plane import Plane, correlation_matrix, region_outline, unit_contour
from shrinkage_core.plane.objective import objective_contours, pulls

from ...figures.solvers import FINEST_POWER
from ...picture import Picture, number
from ..penalty_choice import lasso_share
from .view import LAMBDAS, MOST_PASSES

HEIGHTS = [0.1, 0.5, 1.5, 3.5, 7]  # of the contours, above the objective's minimum
TOLERANCE = 1e-4


def _plane(penalty: str, l1: float, rho: float, b1: float, b2: float) -> Plane:
    return Plane(rho, lasso_share(penalty, l1), (b1, b2))


def landscape(penalty: str, l1: float, rho: float, b1: float, b2: float) -> Picture:
    """What lies under both solvers' routes. It is drawn in Figure 5.1, and the browser copies it to Figure 5.2."""
    plane, ellipse = _plane(penalty, l1, rho, b1, b2), unit_contour(correlation_matrix(rho))[:, ::2]

    def frame(lam: float) -> Picture:
        solution = plane.at_lambda(lam)
        xs, ys = objective_contours(plane, lam, HEIGHTS).round(3)
        picture = Picture().draw("descent", "contours", xs=list(xs), ys=list(ys))
        for source, (x, y) in {
            "region": region_outline(Penalty(plane.l1_ratio), solution.budget)[:, ::3],
            "touching": np.c_[[b1, b2]] + np.sqrt(plane.excess_rss(solution.coef)) * ellipse,
            "ols": np.c_[[b1, b2]],
            "solution": solution.coef[:, None],
        }.items():
            picture.draw("descent", source, x=x.round(3), y=y.round(3))
        first, second = (number(value, 3) for value in solution.coef)
        return picture.text(exact1=first, exact2=second, cut=number(lam * plane.l1_ratio, 3))

    return Picture().reel("lam", LAMBDAS, [frame(lam) for lam in LAMBDAS])


def _single(values: Array) -> Array:
    return np.ascontiguousarray(values, dtype=np.float32)


def _run(
    method: Literal["coordinate_descent", "admm"], plane: Plane, lam: float, start: list[float], stiffness: float = 1
) -> tuple[Trace, dict[str, Any]]:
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
    return trace, {
        "coef": _single(trace.coef),
        "converged": trace.converged,
        "distances": _single(np.log10(np.maximum(distances, 10.0**FINEST_POWER)).round(2)),
    }


def descent(penalty: str, l1: float, rho: float, b1: float, b2: float, start1: float, start2: float) -> list[Any]:
    plane, gram = _plane(penalty, l1, rho, b1, b2), correlation_matrix(rho)

    def run(lam: float) -> dict[str, Any]:
        trace, columns = _run("coordinate_descent", plane, lam, [start1, start2])
        moved = trace.moved, np.arange(trace.coef.shape[1])
        pull = pulls(gram, gram @ plane.ols, trace.coef)[moved]
        rule = "soft" if plane.l1_ratio == 1 else "share" if plane.l1_ratio == 0 else "both"
        extra = {"moved": trace.moved, "pull": _single(pull), "objective": _single(trace.objective.round(4))}
        return {**columns, **extra, "rule": rule if lam > 0 else "free"}

    return [run(lam) for lam in LAMBDAS]


def admm(
    penalty: str, l1: float, rho: float, b1: float, b2: float, start1: float, start2: float, stiffness: float
) -> list[Any]:
    plane = _plane(penalty, l1, rho, b1, b2)

    def run(lam: float) -> dict[str, Any]:
        trace, columns = _run("admm", plane, lam, [start1, start2], stiffness)
        assert trace.smooth is not None
        return {**columns, "smooth": _single(trace.smooth), "apart": _single(np.hypot(*(trace.smooth - trace.coef)))}

    return [run(lam) for lam in LAMBDAS]
