"""How the lasso is solved: coordinate descent, ADMM and least-angle regression, a step at a time."""

import inspect

import shrinkage_core

from ...framework.page import Page
from .knots import least_angle
from .landscape import landscape
from .race import race
from .routes import admm, descent
from .settings import AlgorithmsSettings


def listings() -> dict[str, str]:
    """The page shows the very code that it runs."""
    solvers = (shrinkage_core.coordinate_descent, shrinkage_core.admm, shrinkage_core.lar_steps)
    return {solver.__name__: inspect.getsource(solver) for solver in solvers}


page = Page(
    __name__,
    "Algorithms",
    AlgorithmsSettings,
    [landscape, descent, admm, race, least_angle],
    further=True,
    facts=listings,
)
