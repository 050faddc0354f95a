"""The mathematics of Shrinkage Lab: arrays in, frozen dataclasses out."""

from . import datasets
from .algorithms import Trace, admm, coordinate_descent, trace_solver
from .comparison import Comparison, Contender, compare_methods
from .components import InputPair, Moments, RidgeComponents, input_pair, moments, ridge_by_component
from .experiments.bias_variance import BiasVariance, bias_variance
from .experiments.leakage import Leakage, leakage
from .experiments.simulation import RULES, Outcome, Simulation, simulate
from .fits import default_l1_ratio, elastic_net, lasso, least_squares, ridge
from .least_angle import LarEvent, LarPath, StagewisePath, forward_stagewise, lar, lar_steps
from .lq import LqPath, lq_outline, lq_path, lq_penalty, lq_threshold
from .notation import NOTATIONS, Notation, from_notation, to_notation
from .penalties import Penalty, hard_threshold, soft_threshold
from .progress import Progress
from .results import PathFit
from .solvers.problems import ConvergenceError
from .subsets import SubsetPath, backward_stepwise, best_subset, forward_stepwise, keep_largest
from .subsets.criteria import SizeCriteria, size_criteria

__all__ = [
    "NOTATIONS",
    "RULES",
    "BiasVariance",
    "Comparison",
    "Contender",
    "ConvergenceError",
    "InputPair",
    "LarEvent",
    "LarPath",
    "Leakage",
    "LqPath",
    "Moments",
    "Notation",
    "Outcome",
    "PathFit",
    "Penalty",
    "Progress",
    "RidgeComponents",
    "Simulation",
    "SizeCriteria",
    "StagewisePath",
    "SubsetPath",
    "Trace",
    "admm",
    "backward_stepwise",
    "best_subset",
    "bias_variance",
    "compare_methods",
    "coordinate_descent",
    "datasets",
    "default_l1_ratio",
    "elastic_net",
    "forward_stagewise",
    "forward_stepwise",
    "from_notation",
    "hard_threshold",
    "input_pair",
    "keep_largest",
    "lar",
    "lar_steps",
    "lasso",
    "leakage",
    "least_squares",
    "lq_outline",
    "lq_path",
    "lq_penalty",
    "lq_threshold",
    "moments",
    "ridge",
    "ridge_by_component",
    "simulate",
    "size_criteria",
    "soft_threshold",
    "to_notation",
    "trace_solver",
]
