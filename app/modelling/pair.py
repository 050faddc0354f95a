"""Two inputs, refitted alone, as a point on the main page's plane."""

import math
from dataclasses import dataclass
from urllib.parse import urlencode

import numpy as np

from shrinkage_core import input_pair

from ..tables import DataError, Design
from ..tables.limits import listed, quoted
from .options import Options

MAX_CORRELATION = 0.999
_SMALLEST_SHOWN, _LARGEST_SHOWN = 1.0, 2.8  # of the larger coefficient, on axes that reach 3


@dataclass(frozen=True)
class Pair:
    """Least squares of `y_factor` × the response on two standardised inputs with correlation `rho`."""

    names: tuple[str, str]
    rho: float
    b1: float
    b2: float
    y_factor: float
    x_scale: float  # the inputs' spread as the model's penalty sees it: 1 if it standardises them
    note: str

    def query(self, l1_ratio: float, lam: float) -> str:
        """The main page's query for this pair, shrunk as the model's α and λ shrink it."""
        share, stretch = self._converted(l1_ratio)
        return self._query(share, float(lam * stretch))

    def opening_query(self, l1_ratio: float) -> str:
        """The query at a λ that shrinks plainly. One tuned on many rows would often leave nothing to see."""
        share, _ = self._converted(l1_ratio)
        all_zero = max(abs(self.b1 + self.rho * self.b2), abs(self.b2 + self.rho * self.b1))  # from here on, for lasso
        return self._query(share, f"{1 / (share / max(0.4 * all_zero, 1e-6) + 1 - share):.2g}")

    def _converted(self, l1_ratio: float) -> tuple[float, float]:
        """α in the figures' units, and their λ for each unit of the model's."""
        lasso_part, ridge_part = l1_ratio * self.y_factor / self.x_scale, (1 - l1_ratio) / self.x_scale**2
        return lasso_part / (lasso_part + ridge_part), lasso_part + ridge_part

    def _query(self, share: float, lam: float | str) -> str:
        penalty = {"penalty": "enet", "l1": share} if 0 < share < 1 else {"penalty": "lasso" if share else "ridge"}
        return urlencode({**penalty, "rho": self.rho, "b1": self.b1, "b2": self.b2, "lam": lam})


def refit_pair(design: Design, first: str, second: str, options: Options = Options()) -> Pair:  # noqa: B008
    """Raises `DataError` if the two cannot be drawn as they are. `options` are those of the model to match."""
    for name in (first, second):
        if name not in design.names:
            raise DataError(f"There is no input {quoted(name)}. The inputs are {listed(design.names, 12)}.")
        if np.ptp(design.X[:, design.names.index(name)]) == 0:
            raise DataError(f"{quoted(name)} is the same in every row, so it cannot be standardised.")
    if first == second:
        raise DataError("Choose two different inputs.")
    both, inputs = f"{quoted(first)} and {quoted(second)}", design.X[:, [*map(design.names.index, (first, second))]]
    try:
        pair = input_pair(inputs, design.y, weights=design.weights)
    except ValueError as error:
        raise DataError(f"{both} say the same thing, so least squares on them has no one answer.") from error
    if abs(rho := pair.correlation) > MAX_CORRELATION:
        raise DataError(f"{both} have a correlation of {rho:.6f}; the figures can show up to ±{MAX_CORRELATION}.")
    coef = pair.least_squares / pair.y_factor
    size = np.abs(coef).max()
    factor = _round_factor(size) if size > 1e-9 * pair.y_scale else _round_factor(max(pair.y_scale, 1))
    change = f"multiplied by {factor:,.10g}" if factor > 1 else f"divided by {1 / factor:,.10g}"
    scaled = "is in its own units" if factor == 1 else f"is {change} to fit the axes"
    note = f"{both} are refitted alone and standardised (ρ = {rho:.3f}). {quoted(design.response)} {scaled}."
    x_scale = 1.0
    if not (options.standardize and options.intercept):
        # The figures penalise both alike, so one spread must stand for two: the one that zeroes both at the same λ.
        correlations = np.abs(coef + rho * coef[::-1]) if size else np.ones(2)
        x_scale = float((correlations * pair.x_scale).max() / correlations.max())
        note += (
            " Your model penalises them in their own units, which the figures cannot show; "
            "the link keeps λ at the same share of the one that makes both 0 in the lasso."
        )
    return Pair((first, second), rho, float(coef[0] * factor), float(coef[1] * factor), factor, x_scale, note)


def _round_factor(size: float) -> float:
    """1, 2 or 5 times a power of ten that brings `size` well inside the axes; 1 if it is there already."""
    if _SMALLEST_SHOWN <= size <= _LARGEST_SHOWN:
        return 1.0
    power = math.floor(math.log10(_LARGEST_SHOWN / size))
    factors = [float(f"{digit}e{exponent}") for exponent in (power - 1, power) for digit in (1, 2, 5)]
    return max(factor for factor in factors if factor * size <= _LARGEST_SHOWN)
