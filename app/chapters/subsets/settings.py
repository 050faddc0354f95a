"""What a link to the page holds."""

import param

from ...framework.settings import Settings
from ..data_sets import data_field

LARGEST_LAMBDA, LAMBDA_STEP = 3, 0.05
CRITERIA = {"Cp": "cp", "BIC": "bic", "Adjusted R²": "adjusted", "CV": "cv"}


def _estimate(default: float, label: str) -> param.Number:
    return param.Number(default, bounds=(-3, 3), step=0.01, label=label)


class SubsetsSettings(Settings):
    data = data_field("trap", "The data of the three searches.")
    size = param.Integer(
        2, bounds=(0, 10), label="Size", doc="The number of inputs at which the searches are compared."
    )

    search: param.Selector[str] = param.Selector(
        default="forward", objects={"Forward": "forward", "Backward": "backward", "Best subset": "best"}, label="Search"
    )
    step = param.Integer(1, bounds=(0, 10), label="Step", doc="How many steps that search has taken.")

    size_data = data_field("diabetes", "The data on which a size is chosen.")
    size_rows: param.Selector[str] = param.Selector(
        default="all", objects={"All rows": "all", "First 15": "15", "First 7": "7"}, label="Rows", doc="Of that data."
    )
    criterion: param.Selector[str] = param.Selector(default="cp", objects=CRITERIA, label="Criterion")

    paths = data_field("six", "The data of forward stagewise.")
    stride: param.Selector[str] = param.Selector(
        default="medium", objects={"Coarse": "coarse", "Medium": "medium", "Fine": "fine"}, label="Nudge"
    )
    nudges = param.Integer(20, bounds=(0, 999), label="Nudges", doc="How many nudges forward stagewise has made.")

    b1 = _estimate(2.6, "b₁")
    b2 = _estimate(-1.8, "b₂")
    b3 = _estimate(1.3, "b₃")
    b4 = _estimate(-0.6, "b₄")
    b5 = _estimate(0.5, "b₅")
    m = param.Integer(3, bounds=(0, 5), label="Keep M", doc="How many of the five estimates best subset keeps.")
    lam = param.Number(0.8, bounds=(0, LARGEST_LAMBDA), step=LAMBDA_STEP, label="λ")
