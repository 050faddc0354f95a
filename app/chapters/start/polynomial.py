"""Figure 10.3: a polynomial through ten points on the left, and its training and test error against λ on the right."""

import numpy as np

from shrinkage_core import ridge
from shrinkage_core.arrays import Array

from ...figures.colours import INK, INPUTS, METHODS, OLS_TEXT
from ...figures.labels import Label, columns
from ...framework import notation
from ...framework.numbers import number, significant
from ...framework.operations import output
from ...framework.update import Update

TRAINING_ROWS, TEST_ROWS, NOISE, SEED = 10, 40, 0.6, 808
LAMBDAS = np.array([0, *(float(f"{digit}e{power}") for power in range(-7, 1) for digit in (1, 2, 4)), 10])
TEST_COLOUR = INPUTS[0]
NEAR_BEST = 1.25  # times the least test error

# Both halves share one frame. The data's x runs from −1 to 1, and λ's stops stand evenly to the right of that.
HIGHEST_Y, HIGHEST_ERROR = 5.1, 2.5
LOWEST_ERROR = -0.35  # room for a label under an error of 0
LAMBDA_PLACES = np.r_[2.75, np.linspace(2.62, 1.3, len(LAMBDAS) - 1)]
PHONE_LETTER, LABEL_REACH = 0.08, 0.28  # in x: a letter's width on a phone, and half a label's on a laptop
ALONG = np.sin(np.linspace(-np.pi / 2, np.pi / 2, 121))  # closer near the ends, where polynomials turn sharply


def true_curve(x: Array) -> Array:
    return 2 * np.sin(np.pi * x)


def sample() -> tuple[Array, Array, Array, Array]:
    """The x and y of the training points, then of the test points."""
    rng = np.random.default_rng(SEED)
    x, test_x = np.linspace(-1, 1, TRAINING_ROWS), np.linspace(-0.98, 0.98, TEST_ROWS)
    y, test_y = (true_curve(at) + NOISE * rng.standard_normal(len(at)) for at in (x, test_x))
    return x, y, test_x, test_y


def powers(x: Array, degree: int) -> Array:
    return np.asarray(x[:, None] ** np.arange(1, degree + 1))


def _error_label(errors: Array, index: int, name: str, colour: str, rise: float) -> Label:
    """On a side of the cursor that has room on a phone, and above or below all of the curve that it spans."""
    place, text = LAMBDA_PLACES[index], f"{name} {number(errors[index])}"
    width = PHONE_LETTER * len(text)
    side = 1 if place + width < LAMBDA_PLACES[0] else -1 if place - width > LAMBDA_PLACES[-1] - 0.15 else 0
    spanned = errors[np.abs(LAMBDA_PLACES - place - side * LABEL_REACH) < LABEL_REACH + 0.01]
    height = spanned.max() if rise > 0 else spanned.min()
    if side == 1 and errors[index] - height > 0.45:  # so far down, it would seem to name another error
        return Label(place + LABEL_REACH, errors[index], text, colour, "left")
    return Label(place + 0.05 * side, height + rise, text, colour, ["right", "center", "left"][side + 1])


@output()
def curve(degree: int) -> Update:
    x, y, test_x, test_y = sample()
    fit = ridge(powers(x, degree), y, lambdas=LAMBDAS)

    def fitted(at: Array) -> Array:
        return np.asarray(fit.intercept + powers(at, degree) @ fit.coef)

    training = np.mean((y[:, None] - fitted(x)) ** 2, axis=0).round(10)  # through every point, only rounding is left
    test = np.mean((test_y[:, None] - fitted(test_x)) ** 2, axis=0)
    sizes = np.sum((fit.coef.T * powers(x, degree).std(axis=0)) ** 2, axis=1)
    curves, best = fitted(ALONG).T.round(3), int(test.argmin())

    update = Update().draw("curve", "training", x=x, y=y).draw("curve", "test", x=test_x, y=test_y)
    update.draw("curve", "truth", x=ALONG, y=true_curve(ALONG)).draw("curve", "ols", x=ALONG, y=curves[0])
    update.draw("curve", "fit", x=ALONG, y=curves[0])
    update.draw("curve", "errors", x=LAMBDA_PLACES, training=training, test=test)

    frames = []
    for index, (lam, place) in enumerate(zip(LAMBDAS, LAMBDA_PLACES, strict=True)):
        frame = Update().draw("curve", "fit", y=curves[index]).cursor("curve", place)
        frame.set("curve", "fit_look", line_color=METHODS["ridge" if lam else "ols"])
        name, colour = ("ridge", METHODS["ridge"]) if lam else ("least squares", OLS_TEXT)
        frame.draw("curve", "titles", x=[0], text=[f"{name}, degree {degree}"], colour=[colour])
        dots = [("training", training, INK, -0.17), ("test", test, TEST_COLOUR, 0.17)]
        for kind, errors, colour, rise in dots:
            error, label = errors[index], columns(_error_label(errors, index, kind, colour, rise))
            frame.draw("curve", f"{kind}_error", dot_x=[float(place)], dot_y=[float(error)], **label)
            frame.fill(**{f"{kind}_error": number(error)})
        frame.fill(size=significant(sizes[index], 3))
        frames.append(frame.case(fit=_verdict(test, index, best)))
    notation.read_out(frames, LAMBDAS, 0, len(y), y.std())
    return update.add_frames("lam", list(LAMBDAS), frames)


def _verdict(test: Array, index: int, best: int) -> str:
    if test[index] > NEAR_BEST * test[best]:
        return "over" if index < best else "under"
    return "good" if test[index] < 2 * NOISE**2 else "simple"
