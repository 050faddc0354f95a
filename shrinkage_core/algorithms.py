"""Coordinate descent and ADMM, written to be read and stepped through.

Both minimise βᵀGβ/2 − cᵀβ + λ·P(β), which is the usual objective less a constant when G = XᵀX/N (`gram`) and
c = Xᵀy/N (`correlations`).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array, Indices
from .penalties import Penalty, soft_threshold
from .solvers.problems import violation


def coordinate_descent(
    gram: Array, correlations: Array, lam: float, l1_ratio: float, start: ArrayLike, tolerance: float = 1e-9
) -> Iterator[Array]:
    """Solve for one coefficient at a time, holding the others still. Yields the coefficients after each."""
    coef = np.array(start, dtype=float)
    while True:
        before = coef.copy()
        for j in range(len(coef)):
            coef[j] = 0
            correlation = correlations[j] - gram[j] @ coef  # of input j with the residual of the others
            if abs(correlation) > lam * l1_ratio:
                coef[j] = soft_threshold(correlation, lam * l1_ratio) / (gram[j, j] + lam * (1 - l1_ratio))
            yield coef.copy()
        if not np.abs(coef - before).max() > tolerance:
            return


def admm(
    gram: Array,
    correlations: Array,
    lam: float,
    l1_ratio: float,
    start: ArrayLike,
    tolerance: float = 1e-9,
    stiffness: float = 1.0,
) -> Iterator[tuple[Array, Array]]:
    """Keep a smooth and a sparse copy of the coefficients, until they agree. Yields both after each round."""
    sparse = np.array(start, dtype=float)
    dual = np.zeros_like(sparse)  # the running sum of their differences
    ridge = np.linalg.inv(gram + (lam * (1 - l1_ratio) + stiffness) * np.eye(len(sparse)))
    while True:
        before = sparse
        smooth = ridge @ (correlations + stiffness * (sparse - dual))  # a ridge step, towards the sparse copy
        sparse = soft_threshold(smooth + dual, lam * l1_ratio / stiffness)
        dual += smooth - sparse
        yield smooth, sparse
        if not np.abs([smooth - sparse, sparse - before]).max() > tolerance:
            return


@dataclass(frozen=True, eq=False)
class Trace:
    """A solver's steps, one to a column. Column 0 is the start."""

    coef: Array  # for ADMM, the sparse copy
    smooth: Array | None  # ADMM's other copy
    moved: Indices | None  # the input that coordinate descent solved for at each step; −1 at the start
    objective: Array  # (RSS − its minimum)/(2N) + λ·P(β)
    violation: Array  # the largest miss of an optimality condition
    converged: bool


def trace_solver(
    method: Literal["coordinate_descent", "admm"],
    gram: ArrayLike,
    correlations: ArrayLike,
    lam: float,
    l1_ratio: float,
    start: ArrayLike,
    *,
    max_steps: int = 200,
    tolerance: float = 1e-6,
    stiffness: float = 1.0,
) -> Trace:
    """Check the arguments, run one of the two solvers for at most `max_steps`, and score each step."""
    checks.one_of("method", method, ("coordinate_descent", "admm"))
    inputs = np.size(correlations)
    correlations, start = (
        checks.finite_numbers(*pair, (inputs,)) for pair in [("correlations", correlations), ("start", start)]
    )
    gram = checks.finite_numbers("gram", gram, (inputs, inputs))
    if not np.allclose(gram, gram.T) or np.linalg.eigvalsh(gram)[0] < -1e-12 * np.abs(gram).max():
        raise ValueError("gram must be symmetric with no negative eigenvalue, as XᵀX/N is")
    lam = min(checks.number("lam", lam, 0, finite=False), 1e100)  # as good as ∞, without ∞·0
    l1_ratio, tolerance = checks.number("l1_ratio", l1_ratio, 0, 1), checks.number("tolerance", tolerance, 0)
    problem, limit = (
        (gram, correlations, lam, l1_ratio, start, tolerance),
        checks.whole_number("max_steps", max_steps, 1),
    )

    smooth = moved = None
    if method == "admm":
        rounds = islice(admm(*problem, checks.number("stiffness", stiffness, 1e-6, 1e6)), limit + 1)
        smooth, coef = np.array([(start, start), *rounds]).transpose(1, 2, 0)
    else:
        coef = np.column_stack([start, *islice(coordinate_descent(*problem), limit + 1)])
    converged, coef = coef.shape[1] <= limit + 1, coef[:, : limit + 1]
    if smooth is None:
        moved = np.r_[-1, np.arange(coef.shape[1] - 1) % inputs]
    else:
        smooth = smooth[:, : limit + 1]

    error = coef - np.linalg.lstsq(gram, correlations)[0][:, None]
    objective = (error * (gram @ error)).sum(axis=0) / 2 + lam * Penalty(l1_ratio).value(coef)
    misses = violation(coef, correlations[:, None] - gram @ coef, lam * l1_ratio, lam * (1 - l1_ratio))
    return Trace(coef, smooth, moved, objective, misses.max(axis=0, initial=0), converged)
