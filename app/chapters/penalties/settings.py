"""The link of /penalties. Its stages show different problems, so each has a λ of its own."""

import math

import param

from shrinkage_core import NOTATIONS

from ...framework.settings import Settings
from ..data_sets import DataField

DATA_SETS = {
    "Tibshirani’s example": "tibshirani",
    "Six inputs": "six",
    "Near twins": "twins",
    "Diabetes": "diabetes",
    "1,000 inputs, 200 rows": "wide",
}


class PenaltiesSettings(Settings):
    """Stages: `components`, `degrees`, `lq`, `lq-jumps`, `twins`, `twin-samples`, `prior`, `bayes` and `notation`."""

    data = DataField(default="tibshirani", objects=DATA_SETS)
    ridge_lam = param.Number(0.5, bounds=(0, math.inf), label="λ", doc="Ridge’s λ in Figures 16.1 and 16.2.")

    q = param.Number(1.5, bounds=(0, 4), step=0.05, label="Power q")
    lam = param.Number(1.5, bounds=(0, math.inf), label="λ", doc="λ for the Lq penalty, and the elastic net over it.")
    b1 = param.Number(2.4, bounds=(-3, 3), step=0.01, label="b₁")
    b2 = param.Number(0.3, bounds=(-3, 3), step=0.01, label="b₂")
    rho = param.Number(0.3, bounds=(-0.999, 0.999), softbounds=(-0.95, 0.95), step=0.01, label="Correlation ρ")
    compare = param.Boolean(True, label="Overlay elastic net")
    l1 = param.Number(0.5, bounds=(0, 1), step=0.01, label="Lasso share α", doc="For the overlay and for the twins.")

    twin_lam = param.Number(0.3, bounds=(0, math.inf), label="λ", doc="λ for the twins.")
    twin_rho = param.Number(0.99, bounds=(0, 0.999), softbounds=(0.8, 0.999), step=0.001, label="Twins’ correlation")
    seed = param.Integer(28, bounds=(0, 999_999), label="Sample", doc="Draws the twins’ data.")

    prior_lam = param.Number(1.0, bounds=(0, math.inf), label="λ", doc="λ for the two priors of Figure 16.7.")
    prior: param.Selector[str] = param.Selector(
        default="lasso", objects={"Laplace (lasso)": "lasso", "Gaussian (ridge)": "ridge"}, label="Prior"
    )
    bayes_lam = param.Number(1.0, bounds=(0, math.inf), label="λ", doc="λ for the posterior.")
    noise = param.Number(0.5, bounds=(0.02, 1), step=0.02, label="Noise σ²/N", doc="For the posterior.")
    bayes_b1 = param.Number(2.3, bounds=(-3, 3), step=0.01, label="b₁", doc="The likelihood’s peak.")
    bayes_b2 = param.Number(0.7, bounds=(-3, 3), step=0.01, label="b₂", doc="The likelihood’s peak.")
    bayes_rho = param.Number(0.2, bounds=(-0.95, 0.95), step=0.01, label="Correlation ρ", doc="For the posterior.")

    notation: param.Selector[str] = param.Selector(
        default="ours", objects={notation.title: key for key, notation in NOTATIONS.items()}, label="Convert from"
    )
    given_lam = param.Number(0.3, bounds=(0, math.inf), label="Its λ", doc="λ as the chosen notation writes it.")
    given_mix = param.Number(1.0, bounds=(0, 1), step=0.01, label="Its α", doc="α as the chosen notation writes it.")
    rows = param.Integer(80, bounds=(1, 1_000_000_000), label="Rows N")
    y_sd = param.Number(1.0, bounds=(1e-9, 1e12), label="Spread of y, s", doc="y’s 1/N standard deviation, for glmnet.")
