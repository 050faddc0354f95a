"""Coordinate descent and ADMM on two inputs, run at every λ so that moving λ needs no server."""

from functools import lru_cache
from typing import Literal

from shrinkage_core import Trace, trace_solver
from shrinkage_core.plane import Plane, correlation_matrix

from ..penalty_choice import lasso_share
from .settings import LAMBDAS, MOST_PASSES

Method = Literal["coordinate_descent", "admm"]
STEPS_PER_PASS: dict[Method, int] = {"coordinate_descent": 2, "admm": 1}
TOLERANCE = 1e-4


def plane_of(penalty: str, l1: float, rho: float, b1: float, b2: float) -> Plane:
    return Plane(rho, lasso_share(penalty, l1), (b1, b2))


@lru_cache(4)  # the race needs the same runs as the solvers' own figures
def runs(method: Method, plane: Plane, start: tuple[float, float], stiffness: float = 1) -> dict[float, Trace]:
    gram, most = correlation_matrix(plane.rho), STEPS_PER_PASS[method] * MOST_PASSES
    return {
        lam: trace_solver(
            method,
            gram,
            gram @ plane.ols,
            lam,
            plane.l1_ratio,
            start,
            max_steps=most,
            tolerance=TOLERANCE,
            stiffness=stiffness,
        )
        for lam in LAMBDAS
    }
