from shrinkage_core.datasets import TEACHING_SETS
from shrinkage_core.plane import Plane

CLAIMS = {}
SIX = TEACHING_SETS["six"]()


def claim(*addresses):
    return lambda function: CLAIMS.update(dict.fromkeys(addresses, function))


def share(settings):
    return {"lasso": 1, "ridge": 0, "enet": settings.l1}[settings.penalty]


def dot(settings, lam):
    return Plane(settings.rho, share(settings), (settings.b1, settings.b2)).at_lambda(lam).coef
