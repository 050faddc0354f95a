"""The link of /why."""

import math

import param

from ...framework.settings import Settings
from ..penalty_choice import penalty_field


class WhySettings(Settings):
    """Stages: `clouds`, `errors`, `coefficients` and `contest`. Rows and noise are choices, as they set the axes."""

    penalty = penalty_field("ridge")
    l1 = param.Number(0.5, bounds=(0, 1), step=0.01, label="Lasso share α")
    lam = param.Number(None, bounds=(0, math.inf), label="λ", doc="Left out, it is the λ with the least error.")
    rows: param.Selector[int] = param.Selector(default=20, objects=[10, 20, 50, 200], label="Rows")
    noise: param.Selector[int] = param.Selector(default=3, objects=[1, 2, 3, 6], label="Noise σ")
    rho = param.Number(0.5, bounds=(-0.95, 0.95), softbounds=(0, 0.95), step=0.05, label="Correlation ρ")
    truth: param.Selector[str] = param.Selector(
        default="sparse", objects={"Sparse": "sparse", "Dense": "dense"}, label="Truth"
    )
    seed = param.Integer(0, bounds=(0, 999_999), label="Sample", doc="Draws the noise. The inputs stay as they are.")
