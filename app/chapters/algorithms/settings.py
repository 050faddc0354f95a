"""What a link to the page holds. Its stages are descent, admm, race, lar, lar-lasso and lar-code."""

import param

from ...framework.settings import Settings
from ..data_sets import data_field
from ..penalty_choice import penalty_field

# Both solvers are run at each of these, so that moving λ asks nothing of the server.
LAMBDAS = [tenths / 10 for tenths in [*range(10), *range(10, 31, 2)]]
MOST_PASSES = 50  # a pass is a round of ADMM, or a step of coordinate descent for each of the two inputs


class AlgorithmsSettings(Settings):
    penalty = penalty_field()
    l1 = param.Number(0.5, bounds=(0, 1), step=0.01, label="Lasso share α")
    rho = param.Number(0.8, bounds=(-0.99, 0.99), softbounds=(-0.95, 0.95), step=0.01, label="Correlation ρ")
    b1 = param.Number(2.0, bounds=(-3, 3), step=0.01, label="b₁")
    b2 = param.Number(0.6, bounds=(-3, 3), step=0.01, label="b₂")
    lam = param.Number(0.6, bounds=(0, LAMBDAS[-1]), step=0.1, label="λ")
    start1 = param.Number(-2.0, bounds=(-3, 3), step=0.01, label="Start β₁")
    start2 = param.Number(2.5, bounds=(-3, 3), step=0.01, label="Start β₂")
    step = param.Integer(
        None, bounds=(0, 2 * MOST_PASSES), label="Step", doc="Steps of coordinate descent; all, if left out."
    )
    round = param.Integer(None, bounds=(0, MOST_PASSES), label="Round", doc="Rounds of ADMM; all, if left out.")
    stiffness = param.Number(0.5, bounds=(0.1, 5), step=0.1, label="Stiffness")

    data = data_field("six", "The data of least-angle regression.")
    drop = param.Boolean(True, label="Drop at zero (lasso)")
    knot = param.Integer(2, bounds=(0, 12), label="Step", doc="Steps of least-angle regression.")
