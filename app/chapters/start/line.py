"""Figure 10.1. The points move only up and down, so the fitted line is a fixed matrix times their heights."""

from dataclasses import dataclass

import numpy as np

from shrinkage_core.arrays import Array

from ...framework.operations import output
from ...framework.update import Update

HOURS = np.arange(1, 13)


@dataclass(frozen=True)
class LineFormula:
    x: Array
    fit: Array  # times y, this is least squares' intercept and slope
    per_tilt: Array  # how they change as the line turns about the mean of the points


@output()
def line() -> Update[LineFormula]:
    x = HOURS.astype(float)
    return Update(LineFormula(x, np.linalg.pinv(np.vander(x, 2, increasing=True)), np.array([-x.mean(), 1])))
