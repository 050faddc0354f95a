"""The Lq penalties λ·Σ|β|^q / max(q, 1), from subset selection (q = 0) through lasso and ridge to q = 4."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array, Mask
from .penalties import soft_threshold

_QUADRANTS = np.array([[1.0, 1, -1, -1], [1, -1, 1, -1]])[:, :, None]
_BISECTIONS = 56


@dataclass(frozen=True, eq=False)
class LqPath:
    """Two-input solutions, one for each λ in the order given."""

    lambdas: Array
    coef: Array  # 2 × values
    penalty: Array
    excess_rss: Array  # RSS/N above its minimum
    radius: Array  # where the region through the solution crosses an axis; at q = 0, 0 for one point and else ∞
    jumps: Mask  # whether the solution jumps between each λ and the next: never join those two with a line


def lq_penalty(coef: ArrayLike, q: float) -> Array:
    """Σ|β|^q / max(q, 1), with the inputs along the first axis. At q = 0 it counts the non-zeros."""
    q, size = checks.number("q", q, 0, 4), np.abs(checks.numbers("coef", coef))
    return (size**q * (size != 0)).sum(axis=0) / max(q, 1)


def lq_threshold(estimate: ArrayLike, lam: ArrayLike, q: float) -> Array:
    """The β that minimises (β − estimate)²/2 + λ·|β|^q / max(q, 1). Where zero ties with another, it is zero."""
    estimate, q = checks.finite_numbers("estimate", estimate), checks.number("q", q, 0, 4)
    lam = checks.penalty_weights("lam", np.ravel(lam)).reshape(np.shape(lam))
    with np.errstate(all="ignore"):
        return np.where(lam == 0, estimate, np.where(np.isinf(lam), 0, _threshold(estimate, lam, q)))


def lq_outline(q: float, radius: float = 1.0, points: int = 60) -> Array:
    """The closed curve |β₁|^q + |β₂|^q = radius^q, as 2 × (4·points + 1). At q = 0 it is a cross on the axes."""
    q, radius = checks.number("q", q, 0, 4), checks.number("radius", radius, 0)
    angle = np.linspace(0, np.pi / 2, checks.whole_number("points", points, 2), endpoint=False)
    x, y = np.cos(angle), np.sin(angle)
    x, y = (1.0 * (angle == 0), 0 * y) if q == 0 else np.array([x, y]) ** max(2 / q, 1)
    length = 1 if q <= 2 else (x**q + y**q) ** (1 / q)
    x, y = x / length, y / length
    return radius * np.array([np.r_[x, -y, -x, y, 1], np.r_[y, x, -y, -x, 0]])


def lq_edge(q: float, through: ArrayLike, far: float, points: int = 17) -> Array:
    """One eighth of the curve |β₁|^q + |β₂|^q = constant, from the β₁ axis to the diagonal, as 2 × `points`.

    The rest is its mirror images. As q nears 0 the region grows spikes of any length, so these are cut off at `far`.
    At q = 0 the region is a point, the two axes or the whole plane, for no, one or two non-zeros.
    """
    q, size = checks.number("q", q, 0, 4), np.abs(checks.finite_numbers("through", through, (2,)))
    far, points = checks.number("far", far, 0), checks.whole_number("points", points, 2)
    if q == 0 or not size.any():
        kept = np.count_nonzero(size)
        return far * np.linspace([float(kept > 0), 0], [float(kept == 2)] * 2, points).T
    level = (size**q).sum()
    if q >= 1:
        return lq_outline(q, level ** (1 / q), 2 * (points - 1))[:, :points]
    with np.errstate(over="ignore"):
        diagonal, tip = (level / 2) ** (1 / q), level ** (1 / q)
    x = diagonal + (min(tip, max(far, diagonal)) - diagonal) * np.linspace(1, 0, points) ** 2
    return np.array([x, np.maximum(level - x**q, 0) ** (1 / q)])


def lq_path(least_squares: ArrayLike, correlation: float, q: float, lambdas: ArrayLike) -> LqPath:
    """The global minimum of (β − b)ᵀ[[1, ρ], [ρ, 1]](β − b)/2 + λ·`lq_penalty`(β), where b is `least_squares`."""
    b, q = checks.finite_numbers("least_squares", least_squares, (2,)), checks.number("q", q, 0, 4)
    rho, lambdas = (
        checks.number("correlation", correlation, -0.999999, 0.999999),
        checks.penalty_weights("lambdas", lambdas),
    )
    gram = np.array([[1, rho], [rho, 1]])

    def excess_rss(coef: Array) -> Array:
        first, second = coef[0] - b[0], coef[1] - b[1]
        return (first + rho * second) ** 2 + (1 - rho**2) * second**2

    lam = np.where((lambdas > 0) & np.isfinite(lambdas), lambdas, 1)
    correlations, reach = gram @ b, 2 * np.sqrt(b @ gram @ b / (1 - rho**2))  # further out, zero would be better
    with np.errstate(all="ignore"):
        if q >= 1:
            coef = _convex_minimum(correlations, rho, q, lam, reach)
        else:  # The minimum is on an axis or inside a quadrant; sparser candidates come first, to win ties.
            on_axes = np.eye(2)[:, :, None] * _threshold(correlations[:, None], lam, q)
            candidates = np.concatenate([on_axes, _quadrant_minima(correlations, rho, q, lam, reach)], axis=1)
            value = excess_rss(candidates) / 2 + lam * lq_penalty(candidates, q)
            best = (value <= np.nanmin(value, axis=0) * (1 + 1e-14)).argmax(axis=0)
            coef = candidates[:, best, np.arange(len(lam))]
        coef = np.where(lambdas == 0, b[:, None], np.where(np.isinf(lambdas), 0, coef)) + 0.0
        penalty = lq_penalty(coef, q)
        radius = (penalty * max(q, 1)) ** (1 / q) if q else np.where(penalty > 0, np.inf, 0)
    jumps = np.logical_and(np.diff(np.sign(coef)).any(axis=0), q < 1)
    return LqPath(lambdas, coef, penalty, excess_rss(coef), radius, jumps)


def _threshold(estimate: Array, lam: Array, q: float) -> Array:
    if q == 1:
        return soft_threshold(estimate, lam)
    size, cut = np.abs(estimate), _jump(lam, q)[1] if q < 1 else 0
    return np.where(size > cut, np.copysign(_balance(np.maximum(size, cut), lam, q), estimate), 0)


def _jump(lam: Array, q: float) -> tuple[Array, Array]:
    """For q < 1: the smallest non-zero value of the one-input rule, and the estimate that gives it."""
    smallest = (2 * lam * (1 - q)) ** (1 / (2 - q))
    return smallest, smallest + lam * q * smallest ** (q - 1)


def _balance(size: Array, lam: Array, q: float) -> Array:
    """The largest x at which x plus the penalty's slope equals `size`. Newton's method in log x descends to it."""
    weight = lam * min(q, 1)
    log_x = np.log(size) + 0 * lam if q < 1 else np.minimum(np.log(size), np.log(size / weight) / (q - 1))
    for _ in range(60):
        x, slope = np.exp(log_x), weight * np.exp((q - 1) * log_x)
        step = np.log((x + slope) / size) * (x + slope) / (x + (q - 1) * slope)
        log_x -= step
        if not (np.abs(step) > 1e-8).any():
            break
    return np.exp(log_x)


def _convex_minimum(correlations: Array, rho: float, q: float, lam: Array, reach: float) -> Array:
    """Bisect on β₁, with β₂ always at its best for that β₁."""
    first = np.zeros(lam.shape)
    for halving in range(1, _BISECTIONS):
        second = _threshold(correlations[1] - rho * first, lam, q)
        slope = first + rho * second - correlations[0] + lam * np.sign(first) * np.abs(first) ** (q - 1)
        first = first - np.sign(slope) * reach / 2**halving
    first = _threshold(correlations[0] - rho * second, lam, q)  # one exact step each, so that zeros are exact
    return np.array([first, _threshold(correlations[1] - rho * first, lam, q)])


def _quadrant_minima(correlations: Array, rho: float, q: float, lam: Array, reach: float) -> Array:
    """For q < 1, a point in each quadrant (2 × 4 × values) that is the global minimum if the quadrant holds it.

    With |β₂| at its best for each |β₁|, the objective is convex on a single interval of |β₁|, which must hold any
    minimum. So bisect: towards that interval while outside it, and downhill once inside.
    """
    (c1, c2), tilt = _QUADRANTS * correlations[:, None, None], rho * _QUADRANTS.prod(axis=0)
    smallest, cut = _jump(lam, q)
    x1 = np.tile(smallest + reach / 2, (4, 1))
    for halving in range(2, _BISECTIONS):
        left_over = c2 - tilt * x1
        x2 = _balance(np.maximum(left_over, cut), lam, q)
        slope_1, slope_2 = lam * q * x1 ** (q - 1), lam * q * x2 ** (q - 1)
        bend_1, bend_2 = 1 - (1 - q) * slope_1 / x1, 1 - (1 - q) * slope_2 / x2  # the Hessian's diagonal
        more_convex = (1 - bend_1) / (bend_1 * x1) - tilt * (1 - bend_2) / (bend_2**2 * x2)
        way = np.where(bend_1 * bend_2 > rho**2, c1 - x1 - tilt * x2 - slope_1, more_convex)
        x1 += np.sign(np.where(left_over < cut, -tilt, way)) * reach / 2**halving
    return _QUADRANTS * np.array([x1, x2])
