"""The problem with two inputs, small enough to draw and to solve in closed form."""

from .cells import Cell, all_cells, hard_threshold_cells, look_up
from .exact_path import ExactPath, exact_path
from .problem import Plane, Solution, correlation_matrix
from .shapes import DIRECTIONS, region_outline, unit_contour, zero_zones_at_budget, zero_zones_at_lambda

__all__ = [
    "DIRECTIONS",
    "Cell",
    "ExactPath",
    "Plane",
    "Solution",
    "all_cells",
    "correlation_matrix",
    "exact_path",
    "hard_threshold_cells",
    "look_up",
    "region_outline",
    "unit_contour",
    "zero_zones_at_budget",
    "zero_zones_at_lambda",
]
