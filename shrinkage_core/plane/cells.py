"""The elastic-net solution as a formula, one for each pattern of signs.

Write G for XᵀX/N and b for the least-squares point. Once we know which coefficients are zero and the signs s of the
others (the active ones, A), the optimality conditions are linear equations:

    (G_AA + λ(1 − α)·I) β_A = (G·b)_A − λα·s_A

So β is linear in b and a ratio of polynomials in λ. The guess was right if every active coefficient has its sign,
and no other input's correlation with the residual is above λα in size. Those inequalities bound a *cell*.

A *form* is an array whose last two axes run over (b₁, …, b_p, 1) and over (1, λ, λ², …).
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.polynomial.polynomial import polyval
from numpy.typing import ArrayLike

from ..arrays import Array

LARGEST_LAMBDA = 1e40  # any larger finite λ gives the same fit to 40 places, and its powers would overflow
ROUNDING = 1e-14  # a bound missed by this share of its terms counts as met


@dataclass(frozen=True)
class Cell:
    """Wherever all the forms in `bounds` are at least 0, β is the forms in `numerators` over `denominator`."""

    signs: tuple[int, ...]
    numerators: Array
    denominator: Array
    bounds: Array


def _times_lambda(form: Array) -> Array:
    return np.roll(form, 1, axis=-1)  # the highest power is always spare


def _inverse(gram: Array, ridge_share: float, powers: int) -> tuple[Array, Array]:
    """The adjugate and determinant of gram + λ·ridge_share·I as polynomials in λ (Faddeev and LeVerrier's method)."""
    size = len(gram)
    adjugate, determinant = np.zeros((size, size, powers)), np.zeros(powers)
    matrix, number = np.zeros_like(gram), 1.0
    determinant[size] = ridge_share**size
    for step in range(1, size + 1):
        matrix = number * np.eye(size) - gram @ matrix
        number = np.trace(gram @ matrix) / step
        power = size - step
        adjugate[..., power], determinant[power] = matrix * ridge_share**power, number * ridge_share**power
    return adjugate, determinant


def cell(gram: Array, signs: Sequence[int], l1_ratio: float) -> Cell:
    """The cell of one sign pattern. Bounds 2j and 2j + 1 break when βⱼ's sign should rise or fall."""
    sign = np.array(signs)
    active, inputs = sign != 0, len(sign)
    adjugate, determinant = _inverse(gram[np.ix_(active, active)], 1 - l1_ratio, powers=inputs + 1)

    numerators = np.zeros((inputs, inputs + 1, inputs + 1))
    numerators[active, :-1] = np.einsum("ijk,jm->imk", adjugate, gram[active])
    numerators[active, -1] = -l1_ratio * _times_lambda(np.einsum("ijk,j->ik", adjugate, sign[active]))

    # Each input's correlation with the residual, G·(b − β), and its limit λα, both times the denominator.
    correlation = -np.einsum("ij,jmk->imk", gram, numerators)
    correlation[:, :-1] += gram[..., None] * determinant
    limit = np.zeros_like(numerators)
    limit[:, -1] = l1_ratio * _times_lambda(determinant)

    rising = np.where(active[:, None, None], -numerators * (sign < 0)[:, None, None], limit - correlation)
    falling = np.where(active[:, None, None], numerators * (sign > 0)[:, None, None], limit + correlation)
    bounds = np.stack([rising, falling], axis=1).reshape(2 * inputs, inputs + 1, inputs + 1)
    return Cell(tuple(signs), numerators, determinant, bounds)


def all_cells(gram: Array, l1_ratio: float) -> list[Cell]:
    """Every cell, those with most zeros first: a point on a border then gets its exact zero."""
    patterns = sorted(product((0, 1, -1), repeat=len(gram)), key=np.count_nonzero)
    return [cell(gram, signs, l1_ratio) for signs in patterns]


def hard_threshold_cells() -> list[Cell]:
    """For one input: lasso's cells, but an estimate that survives is kept whole."""
    dropped, *kept = all_cells(np.eye(1), l1_ratio=1)
    whole = np.array([[[1.0, 0], [0, 0]]])
    return [dropped, *(replace(survivor, numerators=whole) for survivor in kept)]


def look_up(cells: Sequence[Cell], ols: ArrayLike, lam: float) -> Array:
    """β from the first cell whose bounds hold, or from the nearest if rounding leaves a crack between cells."""
    if lam == np.inf:
        return np.zeros(len(cells[0].signs))
    point, lam = np.append(ols, 1.0), min(lam, LARGEST_LAMBDA)

    def evaluate(forms: Array, at: Array) -> Array:
        return np.asarray(polyval(lam, (at @ forms).T))

    def breach(candidate: Cell) -> float:
        scale = evaluate(np.abs(candidate.bounds), np.abs(point))
        return max(ROUNDING, (-evaluate(candidate.bounds, point) / np.where(scale > 0, scale, 1)).max())

    found = min(cells, key=breach)
    return evaluate(found.numerators, point) / polyval(lam, found.denominator) + 0.0  # + 0.0 turns −0 into 0
