"""Figures 12.1 to 12.3. They share one reel of λ."""

import numpy as np

from shrinkage_core import BiasVariance

from ...figures.colours import INK, METHODS, MUTED, OLS_TEXT
from ...figures.labels import Label, columns
from ...figures.scales import STOPS
from ...framework.numbers import number, percent
from ...framework.operations import output
from ...framework.update import Cell, Update, coefficient
from ..data_sets import SUBSCRIPTS
from ..penalty_choice import lasso_share
from .experiment import ErrorAxes, Truth, experiment

NAMES = {"lasso": "lasso", "ridge": "ridge", "enet": "elastic net"}
DOTS = 100  # of the samples, the first of which is "this sample"
FEW_ROWS = 20  # with fewer, the same error of prediction comes with a far wider cloud of coefficients
MIDDLE_90 = (0.05, 0.95)
BESIDE = 0.16  # how far each of an input's two bars stands from its tick
NO_DIFFERENCE = 0.005  # as a share of least squares' error


@output()
def samples(penalty: str, l1: float, rows: int, noise: int, rho: float, truth: Truth, seed: int) -> Update:
    result = experiment(lasso_share(penalty, l1), rows, noise, rho, truth, seed)
    update, frames = Update(), [Update() for _ in STOPS]
    for draw in (_clouds, _trade_off, _errors_in_words, _spreads, _coefficients_in_words):
        draw(update, frames, result, penalty)
    name = NAMES[penalty]
    return update.fill(method=name, Method=name.capitalize()).add_frames("lam", list(STOPS), frames, result.index_best)


def _reach(result: BiasVariance, widening: float = 1) -> float:
    """How far the axes run from the truth. It stays put until least squares would scatter well beyond them."""
    return max(4.0, 2.1 * widening * result.least_squares_error**0.5)


def _clouds(update: Update, frames: list[Update], result: BiasVariance, penalty: str) -> None:
    truth, ols, colour = result.truth[:2], result.least_squares[:2], METHODS[penalty]
    reach = _reach(result, max(1, FEW_ROWS / len(result.X)))
    low, high = truth - reach, truth + reach
    outside = np.count_nonzero((np.abs(ols.T[:DOTS] - truth) > reach).any(axis=1))
    notes = [
        Label(high[0], high[1] - 0.06 * reach, "least squares ○", OLS_TEXT, "right"),
        Label(high[0], high[1] - 0.19 * reach, f"{NAMES[penalty]} ●", colour, "right"),
        Label(truth[0] - 0.03 * reach, low[1] + 0.07 * reach, "true β₁", align="right"),
        Label(high[0] - 0.01 * reach, truth[1] + 0.07 * reach, "true β₂", align="right"),
        Label(high[0], low[1] + 0.07 * reach, f"{outside} ○ out of sight" if outside else "", OLS_TEXT, "right"),
    ]
    update.set("clouds", "x_range", start=low[0], end=high[0]).set("clouds", "y_range", start=low[1], end=high[1])
    update.set("clouds", "cloud_look", fill_color=colour)
    update.draw("clouds", "truth", x=truth[:1], y=truth[1:]).draw("clouds", "labels", **columns(*notes))
    update.draw("clouds", "ols_cloud", x=ols[0, :DOTS].round(2), y=ols[1, :DOTS].round(2))
    update.draw("clouds", "ols", x=ols[0, :1], y=ols[1, :1])

    clouds, centres = result.estimates[:2, :, :DOTS].round(2), result.mean_estimate[:2].round(3)
    for index, frame in enumerate(frames):
        (x, y), centre = clouds[:, index], centres[:, index]
        frame.draw("clouds", "cloud", x=x, y=y).draw("clouds", "sample", x=x[:1], y=y[:1], colour=[colour])
        frame.draw("clouds", "centre", x=centre[:1], y=centre[1:])
        frame.draw("clouds", "bias", x=[truth[0], centre[0]], y=[truth[1], centre[1]])


def _trade_off(update: Update, frames: list[Update], result: BiasVariance, penalty: str) -> None:
    axes, noise, colour = ErrorAxes(result.least_squares_error), result.noise_variance, METHODS[penalty]
    x, top = axes.x, axes.top
    curves = {"bias": result.bias_squared, "variance": result.variance, "total": result.error}
    for name, curve in curves.items():
        update.draw("trade-off", name, x=x, y=curve)
    names = _curve_names(result, axes, colour)
    update.draw("trade-off", "ols", y=[axes.least_squares]).draw("trade-off", "labels", **columns(*names))
    update.set("trade-off", "total_look", line_color=colour).set("trade-off", "y_range", start=0, end=top)
    update.set("trade-off", "test_range", start=noise, end=noise + top)
    update.set("trade-off", "test_axis", axis_label=f"test error (adds σ² = {noise:g})")
    axes.set_ticks(update, "trade-off")
    for place, heights, frame in zip(x.round(4), np.transpose(list(curves.values())), frames, strict=True):
        frame.cursor("trade-off", place)
        frame.draw("trade-off", "here", x=[place] * 3, y=heights.round(4), colour=[INK, MUTED, colour])


def _curve_names(result: BiasVariance, axes: ErrorAxes, colour: str) -> list[Label]:
    top, most_bias = axes.top, result.bias_squared[-1]
    ols = Label(1, axes.least_squares + 0.045 * top, "least squares", OLS_TEXT, "left")
    if most_bias < 0.25 * top:  # the noise drowns the signal, and all three curves lie low on the left
        return [
            ols,
            Label(0.4, np.interp(0.4, axes.x, result.error) + 0.07 * top, "total", colour),
            Label(1, most_bias + 0.05 * top, "bias²", INK, "left"),
            Label(0, 0.05 * top, "variance", MUTED, "right"),
        ]

    x, y = axes.climb(result.error, 0.85 * top)
    total = Label(x - 0.035, y + 0.04 * top * (x == 1), "total", colour, "left")

    x, y = axes.climb(result.bias_squared, min(0.68 * top, 0.7 * most_bias))
    bias = Label(x + 0.03, y - 0.02 * top, "bias²", INK, "right")
    if x > 0.78:  # no room on its left
        bias = Label(1, min(0.4 * top, 0.7 * most_bias), "bias²", INK, "left")

    y = np.interp(0.75, axes.x, result.variance)
    variance = Label(1, y + 0.04 * top, "variance", MUTED, "left")
    if y > 0.3 * top:  # above the curve, it would meet the label of least squares
        variance = Label(0.75, y - 0.07 * top, "variance", MUTED, "left")
    return [ols, total, bias, variance]


def _errors_in_words(update: Update, frames: list[Update], result: BiasVariance, penalty: str) -> None:
    ols, noise = result.least_squares_error, result.noise_variance
    places = ErrorAxes(ols).places
    update.fill(ols_error=number(ols, places), noise=number(noise, places), ols_test=number(noise + ols, places))
    update.fill(best_lam=f"{STOPS[result.index_best]:g}", least_error=number(result.error.min(), places))
    for lam, bias, variance, frame in zip(STOPS, result.bias_squared, result.variance, frames, strict=True):
        bias = bias if lam else 0  # at λ = 0 the fit is least squares, and any bias is rounding
        gain = 1 - (bias + variance) / ols
        verdict = "even" if abs(gain) < NO_DIFFERENCE else "better" if gain > 0 else "worse"
        figures = {"bias": bias, "variance": variance, "error": bias + variance, "test": noise + bias + variance}
        frame.fill(**{name: number(value, places) for name, value in figures.items()})
        frame.fill(gain=percent(abs(gain)), saved=number(ols - variance, places))
        frame.case(trade="none" if lam == 0 else "all" if variance == 0 else verdict)


def _spreads(update: Update, frames: list[Update], result: BiasVariance, penalty: str) -> None:
    at, colour, reach = np.arange(1.0, len(result.truth) + 1), METHODS[penalty], _reach(result)
    left, right, top = at - BESIDE, at + BESIDE, 3 + 0.8 * reach
    update.set("spreads", "y_range", start=-0.8 * reach, end=top)
    update.set("spreads", "shrunken_look", fill_color=colour).set("spreads", "kept_look", fill_color=colour)
    update.draw("spreads", "truth", left=at - 0.38, right=at + 0.38, y=result.truth)
    low, high = np.quantile(result.least_squares, MIDDLE_90, axis=1)
    update.draw("spreads", "ols_ranges", x=left, low=low, high=high)
    update.draw("spreads", "ols", x=left, y=result.least_squares[:, 0])
    key = [("least squares ●", OLS_TEXT), (f"{NAMES[penalty]} ■", colour), ("truth —", INK)]
    names = [Label(8.55, top - (0.1 + 0.17 * row) * reach, text, tone, "right") for row, (text, tone) in enumerate(key)]
    update.draw("spreads", "labels", **columns(*names))
    lows, highs = np.quantile(result.estimates, MIDDLE_90, axis=2).round(2)
    for frame, low, high, coef in zip(frames, lows.T, highs.T, result.estimates[:, :, 0].T, strict=True):
        frame.draw("spreads", "shrunken_ranges", x=right, low=low, high=high)
        frame.draw("spreads", "kept", x=right[coef != 0], y=coef[coef != 0].round(2))
        frame.draw("spreads", "zeros", x=right[coef == 0])


def _coefficients_in_words(update: Update, frames: list[Update], result: BiasVariance, penalty: str) -> None:
    matters, kept = result.truth != 0, result.estimates != 0
    head: list[Cell] = ["", "Truth", ("LS", "ols"), (NAMES[penalty].capitalize(), penalty), "Kept in"]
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
