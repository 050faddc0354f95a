"""With orthonormal inputs, each method is a rule applied to the least-squares estimates."""

import numpy as np

from shrinkage_core import Penalty, keep_largest
from shrinkage_core.arrays import Array

from ...picture import Picture, number
from .view import LAMBDA_STEP, LARGEST_LAMBDA

FIGURES = {"subset": "subset-rule", "ridge": "ridge-rule", "lasso": "lasso-rule"}
LAMBDAS = np.arange(0, LARGEST_LAMBDA + LAMBDA_STEP / 2, LAMBDA_STEP).round(2).tolist()


def _show(frame: Picture, rule: str, coef: Array, cut: float) -> Picture:
    figure, places = FIGURES[rule], np.arange(1, len(coef) + 1)
    frame.draw(figure, "bars", x=places, y=coef).draw(figure, "zeros", x=places[coef == 0])
    frame.draw(figure, "band", y0=[-cut], y1=[cut]).text(**{f"{rule}_kept": str(np.count_nonzero(coef))})
    return frame.text(**{f"{rule}{place}": number(value) for place, value in enumerate(coef, 1)})


def rules(b1: float, b2: float, b3: float, b4: float, b5: float) -> Picture:
    """Figures 3.7 to 3.9."""
    estimates = np.array([b1, b2, b3, b4, b5], dtype=float)
    picture = Picture().text(**{f"ols{place}": number(value) for place, value in enumerate(estimates, 1)})
    for figure in FIGURES.values():
        for source in ("ols", "stems"):
            picture.draw(figure, source, x=np.arange(1, len(estimates) + 1), y=estimates)

    def by_count(count: int) -> Picture:
        coef = keep_largest(estimates, count)
        return _show(Picture(), "subset", coef, float(np.abs(estimates - coef).max()))

    def by_lambda(lam: float) -> Picture:
        frame = _show(Picture(), "ridge", Penalty(0).shrink(estimates, lam), 0)
        share = f"{Penalty(0).shrink(1, lam):.0%}"
        return _show(frame, "lasso", Penalty(1).shrink(estimates, lam), lam).text(share=share, amount=number(lam))

    counts = range(len(estimates) + 1)
    picture.reel("m", counts, [by_count(count) for count in counts])
    return picture.reel("lam", LAMBDAS, [by_lambda(lam) for lam in LAMBDAS])
