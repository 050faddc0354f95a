"""How the lasso is solved: coordinate descent, ADMM and least-angle regression, a step at a time."""

import inspect

import shrinkage_core

from ...framework.page import Page
from .iterations import admm, descent, landscape
from .knots import least_angle
from .settings import AlgorithmsSettings


def listings() -> dict[str, str]:
    """The page shows the very code that it runs."""
    solvers = (shrinkage_core.coordinate_descent, shrinkage_core.admm, shrinkage_core.lar_steps)
    return {solver.__name__: inspect.getsource(solver) for solver in solvers}


page = Page(
    __name__, "Algorithms", AlgorithmsSettings, [landscape, descent, admm, least_angle], further=True, facts=listings
)
