"""Figures 16.7 and 16.8: a penalty as a prior, and the fit as the posterior's mode."""

import numpy as np

from shrinkage_core import Penalty
from shrinkage_core.arrays import Array
from shrinkage_core.plane import Plane, correlation_matrix, region_outline, unit_contour
from shrinkage_core.plane.objective import objective_contours
from shrinkage_core.plane.posterior import posterior_mean, prior_density, prior_reach

from ...figures.arrows import Arrow, arrow_columns
from ...figures.colours import BUDGET_TEXT, INK, METHODS, OLS_TEXT
from ...figures.labels import Label, columns
from ...framework.numbers import number
from ...framework.operations import output
from ...framework.update import Update

LAMBDAS = [*(tenths / 10 for tenths in [*range(10), *range(10, 21, 2)]), 2.5, 3, 4, 6, 10, np.inf]
PRIOR_NAMES = {"lasso": "Laplace", "ridge": "Gaussian"}
SHARES = {"lasso": 1.0, "ridge": 0.0}
FALLS = np.array([2, 10])  # an outline is where a density has fallen to its peak over one of these
WIDEST, TALLEST = 3, 1.5  # of Figure 16.7
ACROSS = WIDEST * np.linspace(-1, 1, 101) * np.abs(np.linspace(-1, 1, 101))  # finest at the peak
PRIOR_NOISE = 0.5  # σ²/N in Figure 16.7
ROUNDING = 1e-9


@output()
def priors() -> Update:
    """The one-coefficient priors behind lasso and ridge."""

    def frame(lam: float) -> Update:
        update, cut = Update().case(belief="none" if lam == 0 else "certain" if lam == np.inf else "some"), []
        for side, name in zip((-1, 1), SHARES, strict=True):
            if lam == np.inf:  # all of the probability is at 0
                x, y = np.zeros(2), np.array([0, 2 * TALLEST])
            else:
                x, y = ACROSS, prior_density(name, ACROSS, lam, PRIOR_NOISE)
            update.draw("priors", name, x=x.round(3), y=y.round(3))
            if y.max() > TALLEST:
                text = f"{PRIOR_NAMES[name]}: {number(np.inf if lam == np.inf else y.max(), 1)}"
                cut.append(Arrow(0, 0.98 * TALLEST, 0, text, 0.35 * side, 0.96 * TALLEST, ("left", "right")[side < 0]))
        update.draw("priors", "outside", **arrow_columns(*cut))
        return update.fill(prior_width=number(PRIOR_NOISE / lam if lam else np.inf))

    key = [
        Label(-WIDEST + 0.1, height * TALLEST, f"— {PRIOR_NAMES[name]}: {name}", METHODS[name], "left")
        for name, height in zip(SHARES, (0.8, 0.71), strict=True)
    ]
    update = Update().draw("priors", "labels", **columns(*key)).fill(prior_noise=number(PRIOR_NOISE, 1))
    return update.add_frames("prior_lam", LAMBDAS, [frame(lam) for lam in LAMBDAS])


def _shade(update: Update, source: str, outlines: Array) -> None:
    """`outlines` is 2 × curves × points."""
    xs, ys = outlines.round(3)
    update.draw("posterior", source, xs=list(xs), ys=list(ys))


def _name(update: Update, source: str, label: Label) -> None:
    update.draw("posterior", f"{source}_name", **columns(label))


def _centres(frame: Update, mode: Array, mean: Array, ols: Array) -> None:
    """The least-squares point and the mean are on one side of the mode, so the names go on the others."""
    across, up = np.where(ols >= mode, 1, -1)
    for source, point in [("mode", mode), ("mean", mean)]:
        frame.draw("posterior", source, x=point[:1], y=point[1:])
        frame.fill(**{f"{source}{index}": number(value) for index, value in enumerate(point, 1)})
    _name(frame, "mode", Label(np.clip(mode[0], -2.7, 2.7), np.clip(mode[1] - 0.48 * up, -3.2, 3.2), "mode"))
    side = across if abs(mean[0]) < 1.8 else np.sign(mean[0])
    _name(frame, "mean", Label(mean[0] - 0.28 * side, mean[1], "mean", INK, "right" if side > 0 else "left"))


def _verdict(prior: str, lam: float, mode: Array, mean: Array) -> str:
    if lam in (0, np.inf):
        return "flat" if lam == 0 else "certain"
    if prior == "ridge":
        return "same"
    return "balanced" if not mean.all() else "inside" if mode.all() else "zero"


@output()
def posterior(prior: str, noise: float, bayes_b1: float, bayes_b2: float, bayes_rho: float) -> Update:
    plane, ols = Plane(bayes_rho, SHARES[prior], (bayes_b1, bayes_b2)), np.array([bayes_b1, bayes_b2])
    heights, nothing = noise * np.log(FALLS), np.empty((2, 0, 0))

    update = Update().draw("posterior", "ols", x=ols[:1], y=ols[1:])
    ellipse = unit_contour(correlation_matrix(bayes_rho))
    _shade(update, "likelihood", ols[:, None, None] + np.sqrt(2 * heights)[:, None] * ellipse[:, None])
    # The three shapes overlap, so their names go in the top corner that is far from the data.
    x, align = (3.3, "right") if bayes_b1 < 0 else (-3.3, "left")
    for row, (source, colour) in enumerate([("likelihood", OLS_TEXT), ("prior", BUDGET_TEXT), ("posterior", INK)]):
        _name(update, source, Label(x, 3.1 - 0.56 * row, f"■ {source}", colour, align))

    def frame(lam: float) -> Update:
        mode, mean = plane.at_lambda(lam).coef, posterior_mean(plane, lam, noise)
        mean = np.where(np.abs(mean) < ROUNDING, 0, mean)
        shown = Update().case(centres=_verdict(prior, lam, mode, mean))
        if 0 < lam < np.inf:
            regions = [region_outline(Penalty(plane.l1_ratio), it) for it in prior_reach(prior, FALLS, lam, noise)]
            _shade(shown, "prior", np.stack(regions, axis=1)[..., :: 36 if prior == "lasso" else 2])
        else:
            _shade(shown, "prior", nothing)
        _shade(shown, "posterior", objective_contours(plane, lam, heights) if lam < np.inf else nothing)
        _centres(shown, mode, mean, ols)
        return shown

    update.fill(peak1=number(bayes_b1), peak2=number(bayes_b2), noise=number(noise), bayes_rho=number(bayes_rho))
    return update.add_frames("bayes_lam", LAMBDAS, [frame(lam) for lam in LAMBDAS])
