"""Figure 12.3: all eight coefficients, in one sample and over many."""

import numpy as np

from shrinkage_core import BiasVariance

from ...figures.colours import INK, METHODS, OLS_TEXT
from ...figures.labels import Label, columns
from ...figures.outside import Limits
from ...framework.numbers import number, percent
from ...framework.update import Cell, Update, coefficient
from ..data_sets import SUBSCRIPTS
from .experiment import NAMES, reach

MIDDLE_90 = (0.05, 0.95)
BESIDE = 0.16  # how far each of an input's two bars stands from its tick


def draw_spreads(update: Update, frames: list[Update], result: BiasVariance, penalty: str) -> None:
    at, colour, half = np.arange(1.0, len(result.truth) + 1), METHODS[penalty], reach(result)
    left, right, limits = at - BESIDE, at + BESIDE, Limits(0.4, 8.6, -0.8 * half, 3 + 0.8 * half)
    update.set("spreads", "x_range", start=limits.left, end=limits.right)
    update.set("spreads", "y_range", start=limits.bottom, end=limits.top)
    for glyph in ("shrunken_look", "kept_look", "shrunken_ranges_arrowhead", "kept_arrowhead"):
        update.set("spreads", glyph, fill_color=colour)
    update.draw("spreads", "truth", left=at - 0.38, right=at + 0.38, y=result.truth)
    ends = np.quantile(result.least_squares, MIDDLE_90, axis=1)
    update.draw("spreads", "ols_ranges", x=left, low=ends[0], high=ends[1])
    update.draw("spreads", "ols_ranges_outside", **limits.arrowheads([left, left], ends))
    limits.draw(update, "spreads", "ols", left, result.least_squares[:, 0])
    key = [("least squares ●", OLS_TEXT), (f"{NAMES[penalty]} ■", colour), ("truth —", INK)]
    names = [Label(8.55, limits.top - (0.2 + 0.21 * row) * half, *it, "right") for row, it in enumerate(key)]
    update.draw("spreads", "labels", **columns(*names))

    update.draw("spreads", "shrunken_ranges", x=right, low=ends[0], high=ends[1])
    ranges = np.quantile(result.estimates, MIDDLE_90, axis=2).round(2).transpose(2, 0, 1)
    for frame, ends, coef in zip(frames, ranges, result.estimates[:, :, 0].T, strict=True):
        frame.draw("spreads", "shrunken_ranges", low=ends[0], high=ends[1])
        frame.draw("spreads", "shrunken_ranges_outside", **limits.arrowheads([right, right], ends))
        limits.draw(frame, "spreads", "kept", right[coef != 0], coef[coef != 0].round(2))
        frame.draw("spreads", "zeros", x=right[coef == 0])


def describe_coefficients(update: Update, frames: list[Update], result: BiasVariance, penalty: str) -> None:
    matters, kept = result.truth != 0, result.estimates != 0
    head: list[Cell] = ["", "Truth", ("LS", "ols"), (NAMES[penalty].capitalize(), penalty), "Kept"]
    fixed = [
        (f"x{index}".translate(SUBSCRIPTS), f"{truth:g}", number(ols))
        for index, (truth, ols) in enumerate(zip(result.truth, result.least_squares[:, 0], strict=True), 1)
    ]
    exact = (kept == matters[:, None, None]).all(axis=0).mean(axis=1)
    for index, (frame, shares) in enumerate(zip(frames, kept.mean(axis=2).T, strict=True)):
        coef, here = result.estimates[:, index, 0], kept[:, index, 0]
        rows = [
            [*row, coefficient(value), percent(share)] for row, value, share in zip(fixed, coef, shares, strict=True)
        ]
        frame.table("coefficient-values", head, rows)
        frame.fill(kept=str(here.sum()), exact=percent(exact[index]))
        frame.case(kept="all" if here.all() else "some" if here.any() else "none")
        larger = np.abs(coef).round(2) > np.abs(result.least_squares[:, 0]).round(2)  # as the table shows them
        frame.fill(larger=", ".join(fixed[row][0] for row in np.flatnonzero(larger)))
        frame.case(larger="some" if larger.any() else "none")
