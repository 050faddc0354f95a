"""Two inputs, refitted alone, as a point on the main page's plane."""

import math
from dataclasses import dataclass
from urllib.parse import urlencode

import numpy as np

from shrinkage_core import moments

from ..tables import DataError, Design
from ..tables.limits import listed, quoted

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
    note: str

    def query(self, l1_ratio: float = 1.0, lam: float | None = None) -> str:
        """The main page's query for this pair. With `lam`, in the response's own units, it shrinks as that λ does."""
        view: dict[str, object] = {"penalty": "lasso" if l1_ratio == 1 else "ridge" if l1_ratio == 0 else "enet"}
        # Scaling y scales the lasso part of the penalty and leaves the ridge part alone.
        stretch = 1.0 if lam is None else l1_ratio * self.y_factor + (1 - l1_ratio)
        if 0 < l1_ratio < 1:
            view["l1"] = l1_ratio if lam is None else l1_ratio * self.y_factor / stretch
        view |= {"rho": self.rho, "b1": self.b1, "b2": self.b2}
        return urlencode(view if lam is None else view | {"lam": float(lam * stretch)})

    def opening_query(self, l1_ratio: float) -> str:
        """The query at a λ that shrinks plainly. One tuned on many rows would often leave nothing to see."""
        all_zero = max(abs(self.b1 + self.rho * self.b2), abs(self.b2 + self.rho * self.b1))  # from here on, for lasso
        lam = 1 / (l1_ratio / max(0.4 * all_zero, 1e-6) + 1 - l1_ratio)
        return f"{self.query(l1_ratio)}&{urlencode({'lam': f'{lam:.2g}'})}"


def refit_pair(design: Design, first: str, second: str) -> Pair:
    """Raises `DataError` if the two cannot be drawn as they are."""
    for name in (first, second):
        if name not in design.names:
            raise DataError(f"There is no input {quoted(name)}. The inputs are {listed(design.names, 12)}.")
    if first == second:
        raise DataError("Choose two different inputs.")
    columns = [design.names.index(first), design.names.index(second)]
    pair = moments(design.X[:, columns], design.y, weights=design.weights)
    for name, scale in zip((first, second), pair.x_scale, strict=True):
        if scale == 0:
            raise DataError(f"{quoted(name)} is the same in every row, so it cannot be standardised.")
    both = f"{quoted(first)} and {quoted(second)}"
    rho = float(pair.gram[0, 1])
    if abs(rho) > MAX_CORRELATION:
        raise DataError(f"{both} have a correlation of {rho:.6f}; the figures can show up to ±{MAX_CORRELATION}.")
    coef = np.linalg.solve(pair.gram, pair.correlations)
    size = np.abs(coef).max()
    factor = _round_factor(size) if size > 1e-9 * pair.y_scale else _round_factor(max(pair.y_scale, 1))
    change = f"multiplied by {factor:,.10g}" if factor > 1 else f"divided by {1 / factor:,.10g}"
    scaled = "is in its own units" if factor == 1 else f"is {change} to fit the axes"
    note = f"{both} are refitted alone and standardised (ρ = {rho:.3f}). {quoted(design.response)} {scaled}."
    return Pair((first, second), rho, float(coef[0] * factor), float(coef[1] * factor), factor, note)


def _round_factor(size: float) -> float:
    """1, 2 or 5 times a power of ten that brings `size` well inside the axes; 1 if it is there already."""
    if _SMALLEST_SHOWN <= size <= _LARGEST_SHOWN:
        return 1.0
    power = math.floor(math.log10(_LARGEST_SHOWN / size))
    factors = [float(f"{digit}e{exponent}") for exponent in (power - 1, power) for digit in (1, 2, 5)]
    return max(factor for factor in factors if factor * size <= _LARGEST_SHOWN)
