"""The choice among lasso, ridge and elastic net, as every page's link spells it."""

import math

import param

from ..framework.settings import Settings


def penalty_field(default: str = "lasso") -> "param.Selector[str]":
    return param.Selector(default=default, objects={"Lasso": "lasso", "Ridge": "ridge", "Elastic net": "enet"})


def lasso_shares(l1: float) -> dict[str, float]:
    """Each penalty's α, where `l1` is the elastic net's."""
    return {"lasso": 1.0, "ridge": 0.0, "enet": l1}


def lasso_share(penalty: str, l1: float) -> float:
    return lasso_shares(l1)[penalty]


class PenaltySettings(Settings):
    """The fields that /tuning and /data share."""

    penalty = penalty_field()
    l1 = param.Number(0.5, bounds=(0, 1), step=0.01, label="Lasso share α")
    standardize = param.Boolean(True, label="Standardise the inputs")
    seed = param.Integer(0, bounds=(0, 999_999), label="Seed", doc="Shuffles the rows into folds.")
    rule: param.Selector[str] = param.Selector(
        default="min", objects={"Minimum": "min", "One SE": "1se"}, label="Choose λ by"
    )
    lam = param.Number(None, bounds=(0, math.inf), label="λ", doc="The nearest λ fitted shows; with none, the rule’s.")
