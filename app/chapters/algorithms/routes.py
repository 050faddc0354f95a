"""Figures 17.1 and 17.2. A frame for every step at every λ would be too much to send, so a run goes as columns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from shrinkage_core import Trace
from shrinkage_core.arrays import Array, Mask
from shrinkage_core.plane import correlation_matrix
from shrinkage_core.plane.objective import partial_residual_correlations

from ...figures.arrows import arrow_columns, plane_arrow
from ...figures.scales import EXTENT
from ...framework.numbers import number
from ...framework.operations import output
from ...framework.update import Update
from .runs import plane_of, runs

Columns = dict[str, list[Any]]
ROUNDING = 1e-9  # copies that are closer than this agree


@dataclass(frozen=True, eq=False)
class Steps:
    """One run. Each list has an entry for each step, the start first, and algorithms/steps.js looks them up."""

    count: int
    fixed: dict[str, Columns]  # sources that are the same at every step
    so_far: dict[str, Columns]  # sources that show their rows up to the step
    current: dict[str, Columns]  # sources that show the step's own row
    text: dict[str, list[str]]
    cases: dict[str, list[str]]


def _points(coef: Array) -> Columns:
    return dict(zip("xy", coef.round(3).tolist(), strict=True))


def _written(values: Iterable[float]) -> list[str]:
    return [number(value, 3) for value in values]


def _arrows(routes: list[Array]) -> Columns:
    """At each step, where the route is if that is outside the frame, and otherwise the farthest that it has been."""
    arrows, farthest = [], np.zeros(2)

    def size(point: Array) -> float:
        return float(np.abs(point).max())

    for points in np.transpose(routes, (2, 0, 1)):
        here = max(points, key=size)
        farthest = max(farthest, here, key=size)
        arrows.append(plane_arrow(here, "now at") if size(here) > EXTENT else plane_arrow(farthest, "went to"))
    return arrow_columns(*arrows)


def _steps(figure: str, trace: Trace, moves: list[str], **text: list[str]) -> Steps:
    """`moves` names the sentence for each step."""
    route, count = _points(trace.coef), trace.coef.shape[1]
    steps = Steps(
        count,
        fixed={f"{figure}/start": _points(trace.coef[:, :1])},
        so_far={f"{figure}/route": route},
        current={f"{figure}/here": route},
        text={f"{figure}{index}": _written(row) for index, row in enumerate(trace.coef, 1)} | text,
        cases={figure: ["start", *moves[1:-1], "settled" if trace.converged else "unsettled"]},
    )
    steps.text[f"{figure}_steps"] = [str(step) for step in range(count)]
    routes = [trace.coef] if trace.smooth is None else [trace.coef, trace.smooth]
    if np.abs(routes).max() > EXTENT:
        steps.current[f"{figure}/outside"] = _arrows(routes)
    else:
        steps.fixed[f"{figure}/outside"] = arrow_columns()
    return steps


@output()
def descent(
    penalty: str, l1: float, rho: float, b1: float, b2: float, start1: float, start2: float
) -> Update[list[Steps]]:
    plane, gram = plane_of(penalty, l1, rho, b1, b2), correlation_matrix(rho)

    def steps(lam: float, trace: Trace) -> Steps:
        assert trace.moved is not None
        moved = trace.moved, np.arange(trace.coef.shape[1])
        rule = "free" if lam == 0 else {1.0: "soft", 0.0: "share"}.get(plane.l1_ratio, "both")
        return _steps(
            "descent",
            trace,
            ["zero" if value == 0 and lam * plane.l1_ratio else rule for value in trace.coef[moved]],
            moved=[("β₁", "β₂")[index] for index in trace.moved],
            correlation=_written(partial_residual_correlations(gram, gram @ plane.ols, trace.coef)[moved]),
            value=_written(trace.coef[moved]),
            objective=_written(trace.objective),
        )

    return Update([steps(lam, trace) for lam, trace in runs("coordinate_descent", plane, (start1, start2)).items()])


@output()
def admm(
    penalty: str, l1: float, rho: float, b1: float, b2: float, start1: float, start2: float, stiffness: float
) -> Update[list[Steps]]:
    def steps(trace: Trace) -> Steps:
        assert trace.smooth is not None
        apart = np.hypot(*(trace.smooth - trace.coef))
        agree: Mask = apart < ROUNDING
        moved: Array = np.hypot(*np.diff(trace.coef, prepend=trace.coef[:, :1]))
        run = _steps(
            "admm",
            trace,
            np.select([agree, (trace.coef == 0).any(axis=0)], ["agree", "zero"], "apart").tolist(),
            smooth1=_written(trace.smooth[0]),
            smooth2=_written(trace.smooth[1]),
            distance=_written(np.where(agree, moved, apart).tolist()),
        )
        run.so_far["admm/smooth"] = _points(trace.smooth)
        return run

    plane = plane_of(penalty, l1, rho, b1, b2)
    traces = runs("admm", plane, (start1, start2), stiffness).values()
    return Update([steps(trace) for trace in traces]).fill(stiffness=f"{stiffness:g}")
