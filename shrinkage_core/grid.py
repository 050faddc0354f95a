"""The default values of λ: where they start, and how far down they go.

The usual grid is MATLAB's: geometric steps down to 1e-4 of the top, ending early once R² passes 0.999. Either end can
come before the best λ, so under cross-validation the grid goes on in the same steps until nothing is left to gain.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from .arrays import Array, Mask
from .cross_validation import Scored
from .progress import Progress, portion, silent
from .solvers.problems import ROUNDING, Problems
from .solvers.spectral import ridge_path

USUAL_RATIO = 1e-4
NEARLY_EXACT = 1e-3  # the usual grid ends once the training error is under this share of the null model's
_SMALL_GAP = 1e-4  # of the cross-validated error: a fit that trains this nearly as well has reached least squares
_NO_ERROR = 1e-12  # of the null model's: the fit passes through every row
_NO_PENALTY = 1e-15  # on a standardised coefficient: it is lost in rounding


def default_grid(problems: Problems, count: int, ratio: float, variances: Array | None = None) -> Array:
    """Descending values of λ, a row for each problem. Ridge needs the eigenvalues of G as `variances`."""
    if variances is None:
        top = unit = np.where(problems.lambda_max > 0, problems.lambda_max, 1)  # with nothing to fit, any λ will do
        if np.isinf(top).any():
            raise ValueError("l1_ratio is too small for a default grid: use 0, or give lambdas")
    else:  # No λ makes ridge zero. Run from where it is under 1% of least squares to `ratio` of an input's variance.
        unit = 1 / problems.l2.max(axis=1)
        top = 100 * np.maximum(variances.max(), unit)
    steps = np.arange(count) / max(count - 1, 1)
    grid = top[:, None] * ((ratio or USUAL_RATIO) * unit / top)[:, None] ** steps
    if ratio == 0:
        grid[:, -1] = 0
    return grid


def continued(grid: Array, problems: Problems) -> Array:
    """The grids, carried on in the same steps until no input of any problem feels the penalty."""
    step, penalty = grid[:, 1] / grid[:, 0], grid[:, -1] * (problems.l1 + problems.l2).max(axis=1)
    more = int(np.max(np.log(_NO_PENALTY / penalty) / np.log(step), initial=0))
    return np.column_stack([grid, grid[:, -1:] * step[:, None] ** np.arange(1, more + 1)])


def far_enough(train: Array, validated: Array, least_squares: Array | float) -> Mask:
    """For each fit along descending λ, whether the grid may end there. Errors are shares of the null model's.

    All that a smaller λ can gain is the gap between this fit's training error and that of least squares. So stop when
    the cross-validated error has risen above its lowest by more than that gap, or when the gap is too small to matter.
    A rise alone is not enough: an input in small units can enter long after the others, and explain the most.
    """
    lowest = np.minimum.accumulate(validated, axis=-1)
    # Where least squares passes through every row, the last steps towards it are the dearest and the least use.
    too_small = np.where(least_squares < _NO_ERROR, 100 * _SMALL_GAP, _SMALL_GAP) * lowest + ROUNDING
    return np.asarray(train - least_squares <= validated - lowest + too_small)


def fit_far_enough(
    fit: Callable[[Array, float, Progress], Scored], grid: Array, whole: Problems, progress: Progress
) -> tuple[Array, Scored]:
    """Cross-validate the usual grid, and a longer one if it ends too soon. Returns the grid and its fits.

    `fit` takes a grid, and the share of the null model's training error at which to end it.
    """
    null_mse = whole.scale[0, -1] ** 2 or 1.0

    def errors(scored: Scored) -> tuple[Array, Array]:
        return scored.train_mse / null_mse, scored.fold_mse.mean(axis=0) / null_mse

    done = 0.8
    scored = fit(grid, NEARLY_EXACT, portion(progress, 0, done))
    usual, fitted = len(scored.coef), 0
    train, validated = errors(scored)
    # A rise that is larger than the whole training error is larger than the gap, whatever least squares can do.
    floor = 0.0 if train[-1] <= validated[-1] - validated.min() else _least_squares_error(whole)
    # Otherwise go on, unless `df_max` or the end of the longer grid has kept the last try from adding a fit.
    while not (ends := far_enough(train, validated, floor)[usual - 1 :]).any() and len(train) > fitted:
        grid, fitted = continued(grid[None], whole)[0], len(train)
        start, done = done, (1 + done) / 2
        best_possible = floor if floor >= _NO_ERROR else validated.min()
        scored = fit(grid, floor + (_SMALL_GAP * best_possible + ROUNDING) / 2, portion(progress, start, done))
        train, validated = errors(scored)
    progress(1)
    return grid, scored.first(usual + int(ends.argmax())) if ends.any() else scored


def _least_squares_error(whole: Problems) -> float:
    """As a share of the null model's. A trace of ridge leaves out directions too thin for any path to follow."""
    ridge = replace(whole, l1_ratio=0, standardize=True)
    coef = ridge_path(ridge, np.array([[ROUNDING]]), silent)
    return max(1 - float(np.vecdot(coef, ridge.correlations + ridge.residual_correlations(coef))[0, 0]), 0.0)
