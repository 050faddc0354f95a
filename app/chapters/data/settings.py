"""What a link to /data holds. Columns go by their positions, from 1, so that no link holds a visitor's names."""

from typing import Any

import param

from ...modelling.options import MAX_LAMBDAS, MAX_SPLITS
from ...tables import SEPARATOR_NAMES
from ..data_sets import DATA_SETS
from ..penalty_choice import PenaltySettings

OWN = "own"
COLUMN = (1, 16_384)
POSITIONS = r"^([0-9]{1,5}(-[0-9]{1,5})?(,|$)){0,9000}$"
DECIMAL_MARKS = {"point": ".", "comma": ","}


def _text(most: int, **about: Any) -> param.String:
    return param.String(None, regex=rf"(?s)^.{{0,{most}}}$", **about)


def _detected(choices: dict[str, str], label: str) -> param.Selector:
    return param.Selector(default="auto", objects={"Detect": "auto"} | {it.title(): it for it in choices}, label=label)


class DataSettings(PenaltySettings):
    data: param.Selector[str] = param.Selector(
        default="diabetes", objects=DATA_SETS | {"Your table": OWN}, label="Data"
    )

    upload = _text(40, doc="Stands for the table that this visitor sent.")
    sheet = _text(200, label="Sheet")
    header = param.Integer(None, bounds=(0, 10_000), label="Header row", doc="0 for none.")
    decimal = _detected(DECIMAL_MARKS, "Decimal mark")
    separator = _detected(SEPARATOR_NAMES, "Separator")
    missing = _text(500, label="Also missing", doc="More ways to write a missing value, separated by semicolons.")

    response = param.Integer(None, bounds=COLUMN, label="Response", doc="A column’s position.")
    weights = param.Integer(None, bounds=COLUMN, label="Weights", doc="A column’s position.")
    inputs = param.String(None, regex=POSITIONS, label="Inputs", doc="Columns’ positions, such as 1-4,7.")
    categories = param.String(None, regex=POSITIONS, label="Categories", doc="Inputs whose numbers are categories.")

    intercept = param.Boolean(True, label="Fit an intercept")
    folds = param.Integer(10, bounds=(0, MAX_SPLITS), label="Folds", doc="0 for no cross-validation.")
    holdout = param.Number(None, bounds=(0.01, 0.9), label="Holdout share", doc="In place of folds.")
    mc_reps = param.Integer(1, bounds=(1, MAX_SPLITS), label="Repetitions")
    lambdas = _text(25 * MAX_LAMBDAS, label="Your own λ values", doc="Separated by spaces.")
    num_lambda = param.Integer(100, bounds=(1, MAX_LAMBDAS), label="Number of λ")
    lambda_ratio = param.Number(None, bounds=(0, 0.999), label="Smallest λ ÷ largest")
    df_max = param.Integer(None, bounds=(0, 5_000), label="Most degrees of freedom")
    rel_tol = param.Number(None, bounds=(1e-12, 1), label="Tolerance")

    against: param.Selector[str] = param.Selector(
        default="lambda", objects={"λ": "lambda", "L1 norm": "norm", "Degrees of freedom": "df"}, label="Paths against"
    )
    test_share = param.Number(0.25, bounds=(0.01, 0.9), softbounds=(0.1, 0.5), step=0.05, label="Share held out")
    first = param.Integer(None, bounds=COLUMN, label="First input", doc="Of the pair: its position among the inputs.")
    second = param.Integer(None, bounds=COLUMN, label="Second input", doc="Likewise.")

    model = _text(40, doc="Stands for the fit that is drawn.")
    contest = _text(40, doc="The same, once the comparison has come into sight.")

    unlinked = frozenset(["upload", "sheet", "header", "decimal", "separator", "missing", "model", "contest"])

    def reconcile(self, given: set[str]) -> list[str]:
        if self.data != OWN:
            return []
        for name in ("data", "response", "weights", "inputs", "categories", "first", "second", "lam"):
            setattr(self, name, type(self).param[name].default)
        return ["A link cannot hold an uploaded table. The options are kept: choose the file again."]
