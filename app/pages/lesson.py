"""The main page. Its parts are formulas, which the browser evaluates as the dot and λ move."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import param

from shrinkage_core import plane as geometry
from shrinkage_core.datasets import six_inputs
from shrinkage_core.penalties import Penalty
from shrinkage_core.plane import Cell

from ..figures import bowl, paths, plane, rules, scales
from ..page import Page
from ..view import View
from .penalty_choice import lasso_share, lasso_shares, penalty_field


class LessonView(View):
    """One of `lam` and `t` is held while the dot moves; the other is None."""

    penalty = penalty_field()
    l1 = param.Number(0.5, bounds=(0, 1), step=0.01, label="Lasso share α")
    rho = param.Number(0.6, bounds=(-0.999, 0.999), softbounds=(-0.95, 0.95), step=0.01, label="Correlation ρ")
    b1 = param.Number(2.0, bounds=(-3, 3), step=0.01, label="b₁")
    b2 = param.Number(0.6, bounds=(-3, 3), step=0.01, label="b₂")
    lam = param.Number(1.2, bounds=(0, math.inf), allow_None=True, label="λ", doc="Held while the dot moves.")
    t = param.Number(None, bounds=(0, 6), step=0.01, label="Budget t", doc="Held in place of λ.")
    zeros = param.Boolean(False, label="Shade where the dot gives an exact zero")
    compare = param.Boolean(False, label="Overlay the other penalty")
    paths: param.Selector[str] = param.Selector(
        default="six", objects={"Six inputs": "six", "The dot’s two": "dot"}, label="Paths of"
    )
    turn = param.Number(-32.0, bounds=(-180, 180), step=1, doc="Figure 11.1's camera, in degrees.")
    tilt = param.Number(22.0, bounds=(5, 90), step=1, doc="90 looks from above.")

    @property
    def l1_ratio(self) -> float:
        return lasso_share(self.penalty, self.l1)

    def solve(self) -> geometry.Solution:
        """What Figure 11.2 shows for this view."""
        problem = geometry.Plane(self.rho, self.l1_ratio, (self.b1, self.b2))
        return problem.at_lambda(self.lam or 0) if self.t is None else problem.at_budget(self.t)

    def reconcile(self, given: set[str]) -> list[str]:
        if {"lam", "t"} <= given:
            self.t = None
            return ["The link’s t was left out: λ and the budget cannot both be held."]
        if "t" in given:
            self.lam = None
        return []


def _cell_forms(cells: Sequence[Cell]) -> list[dict[str, Any]]:
    return [
        {"numerators": cell.numerators, "denominator": cell.denominator, "bounds": cell.bounds[cell.bounds.any((1, 2))]}
        for cell in cells
    ]


def plane_forms(rho: float, l1: float) -> dict[str, Any]:
    """Figures 11.1 and 11.2. Forms for all three penalties are sent together, so that switching needs no server."""
    gram = geometry.correlation_matrix(rho)
    return {
        "gram": gram,
        "contour": geometry.unit_contour(gram).astype(np.float32),
        "penalties": {
            name: {
                "cells": _cell_forms(geometry.all_cells(gram, l1_ratio)),
                "terms": Penalty(l1_ratio).terms([1]),  # P is these times Σ|β| and Σβ²
                "zonesAtLambda": geometry.zero_zones_at_lambda(gram, l1_ratio).astype(np.float32),
                "zonesAtBudget": geometry.zero_zones_at_budget(gram, l1_ratio).astype(np.float32),
            }
            for name, l1_ratio in lasso_shares(l1).items()
        },
    }


def _path_forms(l1_ratio: float) -> dict[str, Any]:
    data = six_inputs()
    path = geometry.exact_path(data.X, data.y, l1_ratio)
    lambdas = np.union1d(scales.unsquash(np.linspace(0, 1, 101)), path.knots)
    table = path.table(lambdas)
    return {
        "pieces": _cell_forms(path.pieces),
        "places": scales.squash(lambdas).astype(np.float32),
        "table": table.astype(np.float32),
        "entries": path.entries(),
    }


_fixed_path_forms = cache(_path_forms)  # for lasso and ridge, which never change


def path_forms(l1: float) -> dict[str, Any]:
    """Figure 11.3."""
    return {"lasso": _fixed_path_forms(1), "ridge": _fixed_path_forms(0), "enet": _path_forms(l1)}


def rule_forms(l1: float) -> dict[str, Any]:
    """Figure 11.4: each rule is the solution for one input."""
    cells = {name: geometry.all_cells(np.eye(1), l1_ratio) for name, l1_ratio in lasso_shares(l1).items()}
    return {name: _cell_forms(rule) for name, rule in {"subset": geometry.hard_threshold_cells(), **cells}.items()}


def outlines() -> dict[str, Any]:
    """What never changes: the rays along which a region's edge is found, and which of the six inputs matter."""
    return {"directions": geometry.DIRECTIONS, "matters": np.asarray(six_inputs().truth) != 0}


page = Page(
    name="lesson",
    path="",
    title="Ridge and lasso",
    view=LessonView,
    figures={"bowl": bowl.bowl, "plane": plane.plane, "paths": paths.lesson_paths, "rules": rules.rules},
    facts=outlines,
)
for part in (plane_forms, path_forms, rule_forms, outlines):
    page.part(part)
