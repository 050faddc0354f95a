"""With orthonormal inputs, each method is a rule applied to the least-squares estimates."""

import numpy as np

from shrinkage_core import Penalty, keep_largest
from shrinkage_core.arrays import Array

from ...framework.numbers import number, percent
from ...framework.operations import output
from ...framework.update import Update
from .settings import LAMBDA_STEP, LARGEST_LAMBDA

FIGURES = {"subset": "subset-rule", "ridge": "ridge-rule", "lasso": "lasso-rule"}
LAMBDAS = np.arange(0, LARGEST_LAMBDA + LAMBDA_STEP / 2, LAMBDA_STEP).round(2).tolist()


def _show(frame: Update, rule: str, coef: Array, cut: float) -> Update:
    figure, places = FIGURES[rule], np.arange(1, len(coef) + 1)
    frame.draw(figure, "bars", x=places, y=coef).draw(figure, "zeros", x=places[coef == 0])
    frame.draw(figure, "band", y0=[-cut], y1=[cut]).fill(**{f"{rule}_kept": str(np.count_nonzero(coef))})
    return frame.fill(**{f"{rule}{place}": number(value) for place, value in enumerate(coef, 1)})


@output()
def rules(b1: float, b2: float, b3: float, b4: float, b5: float) -> Update:
    """Figures 15.8 to 15.10."""
    estimates = np.array([b1, b2, b3, b4, b5], dtype=float)
    update = Update().fill(**{f"ols{place}": number(value) for place, value in enumerate(estimates, 1)})
    for figure in FIGURES.values():
        for source in ("ols", "stems"):
            update.draw(figure, source, x=np.arange(1, len(estimates) + 1), y=estimates)

    def by_count(count: int) -> Update:
        coef = keep_largest(estimates, count)
        return _show(Update(), "subset", coef, float(np.abs(estimates - coef).max()))

    def by_lambda(lam: float) -> Update:
        frame = _show(Update(), "ridge", Penalty(0).shrink(estimates, lam), 0)
        share = percent(float(Penalty(0).shrink(1, lam)))
        return _show(frame, "lasso", Penalty(1).shrink(estimates, lam), lam).fill(share=share, amount=number(lam))

    counts = range(len(estimates) + 1)
    update.add_frames("m", counts, [by_count(count) for count in counts])
    return update.add_frames("lam", LAMBDAS, [by_lambda(lam) for lam in LAMBDAS])
