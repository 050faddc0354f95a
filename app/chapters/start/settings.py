"""The link of /start."""

import math

import param

from ...framework.settings import Settings

TALLEST = 10
COEFFICIENTS = (-2, 4)
HIGHEST_DEGREE = 9


def _height(plant: int, default: float) -> param.Number:
    return param.Number(default, bounds=(0, TALLEST), step=0.1, label=f"Plant {plant}")


class StartSettings(Settings):
    """Stages: `line`, `plane`, `curve` and `kink`. No two of them share a setting."""

    y1 = _height(1, 1.6)
    y2 = _height(2, 3.7)
    y3 = _height(3, 3.9)
    y4 = _height(4, 2.4)
    y5 = _height(5, 4.8)
    y6 = _height(6, 3.6)
    y7 = _height(7, 6.7)
    y8 = _height(8, 6.3)
    y9 = _height(9, 5.0)
    y10 = _height(10, 7.7)
    y11 = _height(11, 6.9)
    y12 = _height(12, 8.3)
    tilt = param.Number(0, bounds=(-0.5, 0.5), step=0.01, label="Add to the slope")

    beta1 = param.Number(2.8, bounds=COEFFICIENTS, step=0.02, label="β₁")
    beta2 = param.Number(1.6, bounds=COEFFICIENTS, step=0.02, label="β₂")
    rho = param.Number(0.5, bounds=(0, 0.95), step=0.05, label="Correlation ρ")
    seed = param.Integer(0, bounds=(0, 999_999), label="Sample", doc="Draws the noise. The inputs stay as they are.")

    degree = param.Integer(HIGHEST_DEGREE, bounds=(1, HIGHEST_DEGREE), label="Degree")
    lam = param.Number(0, bounds=(0, math.inf), label="λ", doc="The polynomial’s.")

    b = param.Number(1, bounds=(0.1, 1.5), step=0.05, label="Least squares b")
    kink_lam = param.Number(0.4, bounds=(0, 2), step=0.05, label="λ", doc="The single coefficient’s.")
