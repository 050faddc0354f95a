"""The mathematics of Shrinkage Lab: arrays in, frozen dataclasses out."""

from . import datasets
from .fits import elastic_net, lasso, ridge
from .penalties import Penalty, hard_threshold, soft_threshold
from .progress import Progress
from .results import PathFit
from .solvers.problems import ConvergenceError
from .subsets import SubsetPath, backward_stepwise, best_subset, forward_stepwise

__all__ = [
    "ConvergenceError",
    "PathFit",
    "Penalty",
    "Progress",
    "SubsetPath",
    "backward_stepwise",
    "best_subset",
    "datasets",
    "elastic_net",
    "forward_stepwise",
    "hard_threshold",
    "lasso",
    "ridge",
    "soft_threshold",
]
