"""The choice among lasso, ridge and elastic net, as every page's link spells it."""

import param


def penalty_field(default: str = "lasso") -> "param.Selector[str]":
    return param.Selector(default=default, objects={"Lasso": "lasso", "Ridge": "ridge", "Elastic net": "enet"})


def lasso_shares(l1: float) -> dict[str, float]:
    """Each penalty's α, where `l1` is the elastic net's."""
    return {"lasso": 1.0, "ridge": 0.0, "enet": l1}


def lasso_share(penalty: str, l1: float) -> float:
    return lasso_shares(l1)[penalty]
