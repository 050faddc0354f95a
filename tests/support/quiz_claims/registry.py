from shrinkage_core.datasets import TEACHING_SETS
from shrinkage_core.plane import Plane

CLAIMS = {}
SIX = TEACHING_SETS["six"]()


def claim(*addresses):
    return lambda function: CLAIMS.update(dict.fromkeys(addresses, function))


def share(view):
    return {"lasso": 1, "ridge": 0, "enet": view.l1}[view.penalty]


def dot(view, lam):
    return Plane(view.rho, share(view), (view.b1, view.b2)).at_lambda(lam).coef
