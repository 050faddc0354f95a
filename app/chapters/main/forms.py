"""The main page's outputs are formulas, which the browser evaluates as the dot and λ move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from shrinkage_core import plane as geometry
from shrinkage_core.arrays import Array, Mask
from shrinkage_core.datasets import six_inputs
from shrinkage_core.penalties import Penalty
from shrinkage_core.plane import Cell

from ...figures import scales
from ...framework.operations import output
from ...framework.update import Update
from ..penalty_choice import lasso_shares

Points = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class PenaltyForms:
    cells: list[Cell]
    terms: tuple[Array, Array]  # the penalty is these times Σ|β| and Σβ²
    zones_at_lambda: Points
    zones_at_budget: Points


@dataclass(frozen=True, eq=False)
class PlaneForms:
    gram: Array
    contour: Points
    penalties: dict[str, PenaltyForms]


@dataclass(frozen=True, eq=False)
class PathForms:
    pieces: list[Cell]
    places: Points
    table: Points  # the coefficients at those places
    entries: Sequence[tuple[int, float]]  # an input, and the λ at which it enters


@dataclass(frozen=True, eq=False)
class Outlines:
    directions: Array  # the rays along which a region's edge is found
    matters: Mask  # for each of the six inputs


def _trimmed(cells: Sequence[Cell]) -> list[Cell]:
    """Without the bounds that always hold."""
    return [replace(cell, bounds=cell.bounds[cell.bounds.any((1, 2))]) for cell in cells]


@output()
def plane_forms(rho: float, l1: float) -> Update[PlaneForms]:
    """Figures 11.1 and 11.2. Forms for all three penalties are sent together, so that switching asks for nothing."""
    gram = geometry.correlation_matrix(rho)
    penalties = {
        name: PenaltyForms(
            _trimmed(geometry.all_cells(gram, l1_ratio)),
            Penalty(l1_ratio).terms([1]),
            geometry.zero_zones_at_lambda(gram, l1_ratio).astype(np.float32),
            geometry.zero_zones_at_budget(gram, l1_ratio).astype(np.float32),
        )
        for name, l1_ratio in lasso_shares(l1).items()
    }
    return Update(PlaneForms(gram, geometry.unit_contour(gram).astype(np.float32), penalties))


def _path_forms(l1_ratio: float) -> PathForms:
    data = six_inputs()
    path = geometry.exact_path(data.X, data.y, l1_ratio)
    lambdas = np.union1d(scales.unsquash(np.linspace(0, 1, 101)), path.knots)
    places, table = scales.squash(lambdas).astype(np.float32), path.table(lambdas).astype(np.float32)
    return PathForms(_trimmed(path.pieces), places, table, path.entries())


_fixed_path_forms = cache(_path_forms)  # for lasso and ridge, which never change


@output()
def path_forms(l1: float) -> Update[dict[str, PathForms]]:
    """Figure 11.3."""
    return Update({"lasso": _fixed_path_forms(1), "ridge": _fixed_path_forms(0), "enet": _path_forms(l1)})


@output()
def rule_forms(l1: float) -> Update[dict[str, list[Cell]]]:
    """Figure 11.4: each rule is the solution for one input."""
    cells = {name: geometry.all_cells(np.eye(1), l1_ratio) for name, l1_ratio in lasso_shares(l1).items()}
    return Update({name: _trimmed(it) for name, it in {"subset": geometry.hard_threshold_cells(), **cells}.items()})


@output()
def outlines() -> Update[Outlines]:
    """What never changes."""
    return Update(Outlines(geometry.DIRECTIONS, np.asarray(six_inputs().truth) != 0))
