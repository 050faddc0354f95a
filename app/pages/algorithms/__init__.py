"""How the lasso is solved: coordinate descent, ADMM and least-angle regression, a step at a time."""

import inspect
from functools import partial

import shrinkage_core

from ...figures.least_angle import coefficients, correlation_bars, falling
from ...figures.solvers import race, solver_plane
from ...page import Page
from .iterations import admm, descent, landscape
from .knots import least_angle
from .view import MOST_PASSES, AlgorithmsView


def listings() -> dict[str, str]:
    """The page shows the very code that it runs."""
    solvers = (shrinkage_core.coordinate_descent, shrinkage_core.admm, shrinkage_core.lar_steps)
    return {solver.__name__: inspect.getsource(solver) for solver in solvers}


page = Page(
    name="algorithms",
    path="algorithms",
    title="Algorithms",
    view=AlgorithmsView,
    figures={
        "descent": partial(solver_plane, "descent"),
        "admm": partial(solver_plane, "admm"),
        "race": partial(race, MOST_PASSES),
        "correlations": correlation_bars,
        "lar-paths": coefficients,
        "falling": falling,
    },
    facts=listings,
)
for part in (landscape, descent, admm, least_angle):
    page.part(part)
