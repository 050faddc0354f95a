"""What a link to /tuning holds."""

import param

from ..data_sets import DATA_SETS, DataField
from ..penalty_choice import PenaltySettings

PICTURED_FOLDS, MOST_SCREENED = 5, 15
UNIT_LAMBDAS = [step / 20 for step in range(1, 31)]


class TuningSettings(PenaltySettings):
    data = DataField(default="tibshirani", objects=DATA_SETS)
    sample = param.Integer(
        0, bounds=(0, 999_999), label="Sample", doc="Draws a simulated data set; 0 is the usual one."
    )
    folds = param.Integer(10, bounds=(2, 20), step=1, label="Folds K")

    fold = param.Integer(
        1, bounds=(0, PICTURED_FOLDS), label="Fold", doc="The one held out in the picture of the folds."
    )
    deal = param.Integer(0, bounds=(0, 999_999), label="Deal", doc="Shuffles the rows in the picture of the folds.")

    unit: param.Selector[str] = param.Selector(default="m", objects=["mm", "m", "km"], label="Unit of x₁")
    unit_lam = param.Number(
        0.3, bounds=(UNIT_LAMBDAS[0], UNIT_LAMBDAS[-1]), step=0.05, label="λ", doc="Where the unit changes."
    )

    screened = param.Integer(
        10, bounds=(0, MOST_SCREENED), label="Inputs chosen", doc="How many are chosen from the pure noise."
    )
    leak_sample = param.Integer(0, bounds=(0, 999_999), label="Leak", doc="Draws the pure noise.")

    noise = param.Number(
        3.0, bounds=(0.1, 10), softbounds=(0.5, 6), step=0.1, label="Noise σ", doc="In the simulation."
    )
    rows = param.Integer(20, bounds=(15, 200), step=1, label="Rows N", doc="In each sample of the simulation.")
    rho = param.Number(0.5, bounds=(-0.95, 0.95), step=0.05, label="Correlation ρ", doc="Of neighbouring inputs.")
    truth: param.Selector[str] = param.Selector(
        default="sparse", objects={"Sparse": "sparse", "Dense": "dense"}, label="Truth"
    )
    samples = param.Integer(100, bounds=(10, 2000), step=10, label="Samples", doc="How many the simulation draws.")
    pick: param.Selector[str] = param.Selector(
        default="min", objects={"Minimum": "min", "Midway": "mid", "One SE": "1se"}, label="The simulation’s rule"
    )
    run = param.Integer(0, bounds=(0, 999_999), label="Run", doc="The simulation’s seed.")
