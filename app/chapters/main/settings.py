"""What a link to / holds."""

import math

import param

from shrinkage_core import plane as geometry

from ...framework.settings import Settings
from ..penalty_choice import lasso_share, penalty_field


class MainSettings(Settings):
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
        default="six", objects={"Six inputs": "six", "Figure 11.2": "dot"}, label="Paths of"
    )
    turn = param.Number(-32.0, bounds=(-180, 180), step=1, doc="Figure 11.1's camera, in degrees.")
    tilt = param.Number(22.0, bounds=(5, 90), step=1, doc="90 looks from above.")

    @property
    def l1_ratio(self) -> float:
        return lasso_share(self.penalty, self.l1)

    def solve(self) -> geometry.Solution:
        """What Figure 11.2 shows for this settings."""
        problem = geometry.Plane(self.rho, self.l1_ratio, (self.b1, self.b2))
        return problem.at_lambda(self.lam or 0) if self.t is None else problem.at_budget(self.t)

    def reconcile(self, given: set[str]) -> list[str]:
        if {"lam", "t"} <= given:
            self.t = None
            return ["The link’s t was left out: λ and the budget cannot both be held."]
        if "t" in given:
            self.lam = None
        return []
