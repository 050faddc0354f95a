"""Figure 12.2: bias², variance and their total, against λ."""

import numpy as np

from shrinkage_core import BiasVariance

from ...figures.colours import INK, METHODS, MUTED, OLS_TEXT
from ...figures.labels import Label, columns
from ...figures.outside import Limits
from ...figures.scales import STOPS
from ...framework.numbers import number, percent
from ...framework.update import Update
from .error_axes import ErrorAxes
from .experiment import best_lambda

NO_DIFFERENCE = 0.005  # as a share of least squares' error


def draw_trade_off(update: Update, frames: list[Update], result: BiasVariance, penalty: str) -> None:
    axes, colour = ErrorAxes(result.least_squares_error), METHODS[penalty]
    x, top = axes.x, axes.top
    curves = {"bias": result.bias_squared, "variance": result.variance, "total": result.error}
    for name, curve in curves.items():
        update.draw("trade-off", name, x=x, y=curve)
    for name in ("bias", "total"):  # the variance never passes least squares'
        update.draw("trade-off", f"{name}_outside", **axes.exits([curves[name]], top))
    for name, label in zip(["ols", "total", "bias", "variance"], _curve_names(result, axes, colour), strict=True):
        update.draw("trade-off", f"{name}_label", **columns(label))
    update.draw("trade-off", "ols", y=[axes.least_squares]).set("trade-off", "y_range", start=0, end=top)
    update.set("trade-off", "total_look", line_color=colour)
    for glyph in ("total_arrowhead", "here_look", "here_arrowhead"):
        update.set("trade-off", glyph, fill_color=colour)
    axes.set_ticks(update, "trade-off")
    for place, total, frame in zip(x.round(4), result.error.round(4), frames, strict=True):
        Limits(-1, 2, 0, top).draw(frame.cursor("trade-off", place), "trade-off", "here", [place], [total])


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


def describe_errors(update: Update, frames: list[Update], result: BiasVariance, penalty: str) -> None:
    ols, noise = result.least_squares_error, result.noise_variance
    places = ErrorAxes(ols).places
    update.fill(ols_error=number(ols, places), noise=number(noise, places), ols_test=number(noise + ols, places))
    update.fill(best_lam=best_lambda(result), least_error=number(result.error.min(), places))
    update.case(best="some" if result.index_best else "none")
    for lam, bias, variance, frame in zip(STOPS, result.bias_squared, result.variance, frames, strict=True):
        bias = bias if lam else 0  # at λ = 0 the fit is least squares, and any bias is rounding
        gain = 1 - (bias + variance) / ols
        verdict = "even" if abs(gain) < NO_DIFFERENCE else "better" if gain > 0 else "worse"
        figures = {"bias": bias, "variance": variance, "error": bias + variance, "test": noise + bias + variance}
        frame.fill(**{name: number(value, places) for name, value in figures.items()})
        frame.fill(gain=percent(abs(gain)), saved=number(ols - variance, places))
        frame.case(trade="none" if lam == 0 else "all" if variance == 0 else verdict)
