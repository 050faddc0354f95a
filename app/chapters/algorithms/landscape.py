"""What lies under both solvers' routes. It is drawn in Figure 17.1, and the browser copies it to Figure 17.2."""

import numpy as np

from shrinkage_core import Penalty
from shrinkage_core.plane import correlation_matrix, region_outline, unit_contour
from shrinkage_core.plane.objective import objective_contours

from ...framework.numbers import number
from ...framework.operations import output
from ...framework.update import Update
from .runs import plane_of
from .settings import LAMBDAS

HEIGHTS = [0.1, 0.5, 1.5, 3.5, 7]  # of the contours, above the objective's minimum


@output()
def landscape(penalty: str, l1: float, rho: float, b1: float, b2: float) -> Update:
    plane, ellipse = plane_of(penalty, l1, rho, b1, b2), unit_contour(correlation_matrix(rho))[:, ::2]

    def frame(lam: float) -> Update:
        solution = plane.at_lambda(lam)
        xs, ys = objective_contours(plane, lam, HEIGHTS).round(3)
        update = Update().draw("descent", "contours", xs=list(xs), ys=list(ys))
        for source, (x, y) in {
            "region": region_outline(Penalty(plane.l1_ratio), solution.budget)[:, ::3],
            "touching": np.c_[[b1, b2]] + np.sqrt(plane.excess_rss(solution.coef)) * ellipse,
            "ols": np.c_[[b1, b2]],
            "solution": solution.coef[:, None],
        }.items():
            update.draw("descent", source, x=x.round(3), y=y.round(3))
        first, second = (number(value, 3) for value in solution.coef)
        return update.fill(lam=number(lam, 1), exact1=first, exact2=second, cut=number(lam * plane.l1_ratio, 3))

    update = Update().fill(rho=number(rho), share=number(plane.l1_ratio))
    return update.add_frames("lam", LAMBDAS, [frame(lam) for lam in LAMBDAS])
