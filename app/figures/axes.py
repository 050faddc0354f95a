"""Ranges and ticks for figures whose data can be of any size."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from shrinkage_core.arrays import Array

from ..framework.numbers import significant
from ..framework.update import Update


def rounded(values: ArrayLike, span: float) -> Any:
    """As lists, with no more digits than an axis of this length can show. Unlike float32, it suits any units."""
    return np.round(np.asarray(values), 4 - math.floor(math.log10(span or 1))).tolist()


def _tick(value: float) -> str:
    text = f"{value:.12g}" if 1e-4 <= abs(value) < 1e6 or value == 0 else f"{value:.11e}"
    if "e" in text:
        mantissa, power = text.split("e")
        text = f"{mantissa.rstrip('0').rstrip('.')}e{int(power)}"
    return text.replace("-", "−")


@dataclass(frozen=True)
class Scale:
    """An axis from `start` to `end`."""

    start: float
    end: float
    ticks: dict[float, str]

    @classmethod
    def linear(cls, low: float, high: float, margin: float = 0.04) -> "Scale":
        span = float(high - low) or abs(float(high)) or 1.0
        start, end = float(low) - margin * span, float(high) + margin * span
        power = 10.0 ** math.floor(math.log10(span / 6))
        step = next(digit * power for digit in (1, 2, 5, 10) if span / (digit * power) <= 6)
        places = [count * step for count in range(math.ceil(start / step), math.floor(end / step) + 1)]
        return cls(start, end, {place: _tick(place) for place in places})

    @property
    def span(self) -> float:
        return abs(self.end - self.start)

    def at(self, share: float) -> float:
        return self.start + share * (self.end - self.start)

    def show(self, update: Update, figure: str, axis: str) -> None:
        update.set(figure, f"{axis}_range", start=self.start, end=self.end).set_ticks(
            figure, f"{axis}_axis", self.ticks
        )


def lambda_scale(lambdas: Array) -> tuple[Array, Scale]:
    """Where ascending λ stand on a logarithmic axis, heavy penalty on the left. 0 and ∞ stand apart, at the ends."""
    positive = lambdas[(lambdas > 0) & (lambdas < np.inf)]
    low, high = np.log10(positive[[0, -1]]) if positive.size else (0.0, 0.0)
    span = max(high - low, 0.3)
    powers = range(math.floor(low), math.ceil(high) + 1, math.ceil(span / 5.5))
    digits = (1,) if span > 2.5 else (1, 3) if span > 1.5 else (1, 2, 5)
    round_values = [float(f"{digit}e{power}") for power in powers for digit in digits]
    shown = [lam for lam in round_values if low - 0.02 * span <= math.log10(lam) <= high + 0.02 * span]
    ticks = {math.log10(lam): _tick(lam) for lam in shown}
    if len(ticks) < 2:
        ticks = {math.log10(lam): significant(lam, 3) for lam in {*positive[:1], *positive[-1:]}}
    places = np.log10(lambdas, out=np.full(len(lambdas), low - 0.13 * span), where=lambdas > 0).round(5)
    if lambdas[0] == 0:
        ticks[places[0]] = "0"
    if lambdas[-1] == np.inf:
        places[lambdas == np.inf] = round(high + 0.13 * span, 5)
        ticks[places[-1]] = "∞"
    return places, Scale(float(places[-1] + 0.03 * span), float(places[0] - 0.03 * span), ticks)
