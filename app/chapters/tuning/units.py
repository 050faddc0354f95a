"""The six inputs, with x₁ written in another unit: lasso without standardising, and with."""

import numpy as np

from shrinkage_core import lasso

from ...framework import notation
from ...framework.numbers import significant
from ...framework.operations import output
from ...framework.update import Update, coefficient
from ..data_sets import small_set
from .settings import UNIT_LAMBDAS

# Each unit's name, and how many of it make a metre.
UNITS = {"mm": ("millimetre", 1000.0), "m": ("metre", 1.0), "km": ("kilometre", 0.001)}
SHIFTS = {"raw": -0.2, "standardised": 0.2}  # of each fit's bar from its input's place


@output()
def rescaled(unit: str) -> Update:
    """Figure 13.6. Its bars are standardised coefficients, which can be compared whatever the units."""
    rows, (unit_name, per_metre) = small_set("six"), UNITS[unit]
    X, places = rows.X.copy(), np.arange(len(rows.names))
    X[:, 0] *= per_metre
    fits = {name: lasso(X, rows.y, lambdas=UNIT_LAMBDAS, standardize=name != "raw") for name in SHIFTS}

    def frame(index: int) -> Update:
        shown, effects = Update(), {name: fit.standardized_coef[:, index] for name, fit in fits.items()}
        for name, effect in effects.items():
            marks = ["" if value else "0" for value in effect]
            shown.draw("units", name, x=places + SHIFTS[name], y=effect, text=marks)
        table = [[name, *map(coefficient, both)] for name, *both in zip(rows.names, *effects.values(), strict=True)]
        shown.table("unit-effects", ["", ("■ As given", "lasso"), ("□ Standardised", "lasso")], table)
        return shown.fill(per_unit=significant(fits["raw"].coef[0, index], 3))

    update = Update().fill(unit=unit_name).case(penalised=unit)
    update.set_ticks("units", "x_axis", dict(enumerate([f"x₁ ({unit})", *rows.names[1:]])))
    frames = [frame(index) for index in range(len(UNIT_LAMBDAS))]
    notation.read_out(frames, UNIT_LAMBDAS, 1, len(rows.y), rows.y.std(), slot="book_unit_lam")
    return update.add_frames("unit_lam", UNIT_LAMBDAS, frames)
