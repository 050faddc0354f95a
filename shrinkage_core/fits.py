"""`elastic_net`, `lasso` and `ridge`: a path of fits over λ, with optional cross-validation."""

from __future__ import annotations  # so that `help` shows ArrayLike by its name

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array
from .cross_validation import Scored, fit_and_score
from .folds import Batch, Folds
from .grid import NEARLY_EXACT, USUAL_RATIO, default_grid, fit_far_enough
from .progress import Progress, portion, run_tasks, worker_count
from .results import PathFit
from .signatures import options_of
from .solvers.least_squares import finish_least_squares
from .solvers.path import solve_path
from .solvers.problems import DEFAULT_TOLERANCE, Ending, Problems
from .solvers.spectral import effective_df, eigenvalues
from .splits import ALL_ROWS, Split, make_splits
from .table import Source, check_scale, read_table


def elastic_net(
    X: ArrayLike,
    y: ArrayLike,
    *,
    l1_ratio: float = 0.5,
    lambdas: ArrayLike | None = None,
    num_lambda: int = 100,
    lambda_ratio: float | None = None,
    df_max: float | None = None,
    standardize: bool = True,
    intercept: bool = True,
    weights: ArrayLike | None = None,
    rel_tol: float = DEFAULT_TOLERANCE,
    cv: Any = None,
    groups: ArrayLike | None = None,
    mc_reps: int = 1,
    predictor_names: Sequence[str] | None = None,
    n_jobs: int | None = 1,
    seed: int | None = 0,
    progress: Progress | None = None,
) -> PathFit:
    """Minimise RSS/(2N) + λ·(α·‖β‖₁ + (1 − α)/2·‖β‖₂²) at each λ, where α is `l1_ratio`.

    Args:
        X: the inputs, rows × columns: an array or a DataFrame of numbers.
        y: the response, one value for each row.
        l1_ratio: α, from 0 (ridge) to 1 (lasso). Its effect depends on the units of y: see `default_l1_ratio`.
        lambdas: the values of λ, from 0 to ∞. By default they fall in geometric steps, from the smallest that gives
            all zeros (for ridge, nearly so).
        num_lambda: how many values the default grid has down to `lambda_ratio`.
        lambda_ratio: the grid's smallest λ over its largest. By default 1e-4, ending sooner if R² passes 0.999; with
            `cv`, that grid then goes on until the error has turned up or least squares is reached.
        df_max: end the path before the first fit whose `df` is larger.
        standardize: penalise the coefficients of inputs scaled to unit variance. Results are in the data's units.
        intercept: fit an unpenalised intercept. Without one, inputs are neither centred nor standardised.
        weights: one for each row. Rows with weight zero or a missing value are dropped.
        rel_tol: how far a fit may miss its optimality conditions, as a share of the largest λ.
        cv: a number of folds, a scikit-learn splitter, or (train, test) pairs of row numbers.
        groups: a label for each row. Rows with the same label stay on the same side of every split.
        mc_reps: repeat the cross-validation with this many shuffles.
        predictor_names: a name for each input. By default a DataFrame's columns, or x1, x2, …
        n_jobs: threads for the folds, or −1 for one on each core.
        seed: shuffles the folds. None gives new ones at each call.
        progress: called with the fraction done; raise from it to cancel.

    Returns:
        A `PathFit`, with a column of `coef` for each λ. With `cv`, `index_min_mse` and `index_1se` choose among them.
    """
    l1_ratio = checks.number("l1_ratio", l1_ratio, 0, 1)
    num_lambda = checks.whole_number("num_lambda", num_lambda, 1)
    if lambda_ratio is not None and checks.number("lambda_ratio", lambda_ratio, 0, 1) == 1:
        raise ValueError("lambda_ratio must be less than 1")
    if checks.number("rel_tol", rel_tol, 0, 1) == 0:
        raise ValueError("rel_tol must be more than 0")
    df_max = np.inf if df_max is None else checks.number("df_max", df_max, 0, finite=False)
    given = None if lambdas is None else np.sort(checks.penalty_weights("lambdas", lambdas))[::-1]
    standardize, workers = checks.switch("standardize", standardize) and bool(intercept), worker_count(n_jobs)

    def plan(report: Progress) -> tuple[Source, list[Split], Folds, Problems, Array | None]:
        table, source = read_table(X, y, weights, intercept, predictor_names)
        if not standardize:
            check_scale("X", source.x_scale, 1e100)
        checks.same_index(X=X, y=y, groups=groups)
        splits = make_splits(cv, mc_reps, seed, source.used, groups)
        report(0.5)
        folds = Folds(table, splits, l1_ratio, standardize)
        [(_place, whole)] = folds.batches([ALL_ROWS])
        return source, splits, folds, whole.problems, eigenvalues(whole.problems)[0] if l1_ratio == 0 else None

    [(source, splits, folds, whole, variances)] = run_tasks([plan], portion(progress, 0, 0.05), getattr(X, "size", 0))

    def fit(grid: Array, error_share: float, report: Progress) -> Scored:
        if variances is not None:  # ridge has no zeros to count, so its limit is on the effective degrees of freedom
            grid = grid[effective_df(variances, grid) <= df_max]
        solver = partial(_solve, grid, rel_tol, Ending(error_share, df_max))
        return fit_and_score(folds, splits, solver, len(grid), workers, report)

    ratio, report = USUAL_RATIO if lambda_ratio is None else lambda_ratio, portion(progress, 0.05, 1)
    grid = default_grid(whole, num_lambda, ratio, variances)[0] if given is None else given
    if given is not None or lambda_ratio is not None:
        scored = fit(grid, -np.inf, report)
    elif splits and num_lambda > 1:
        grid, scored = fit_far_enough(fit, grid, whole, report)
    else:
        scored = fit(grid, NEARLY_EXACT, report)
    kept = grid[: len(scored.coef)]
    df = np.count_nonzero(scored.coef, axis=1) if variances is None else effective_df(variances, kept)
    fields = vars(source) | scored.fields(slice(None, None, -1))
    return PathFit(**fields, lambdas=kept[::-1].copy(), l1_ratio=l1_ratio, df=df[::-1], standardize=standardize)


def _solve(grid: Array, rel_tol: float, ending: Ending, batch: Batch, fits: int | None, report: Progress) -> Array:
    """A batch's path: as many `fits` as the whole table's has or, if this batch begins with that, to its `ending`."""
    wanted, limit = grid[:fits], ending if batch.problems.l1_ratio else Ending(ending.error_share)
    coef = solve_path(batch.problems, wanted, rel_tol, Ending() if fits else limit, report) if grid.size else grid
    if not coef.size:
        raise ValueError(f"df_max is {ending.df_max:g}, but even the largest λ gives a fit with more than that")
    if (unpenalised := wanted[: coef.shape[1]] == 0).any():
        for problem in range(len(coef)):
            report(0.95)
            if not batch.is_well_conditioned(problem):
                coef[problem, unpenalised] = finish_least_squares(batch.factor(problem), coef[problem, -1])
    return coef


@options_of(elastic_net, "l1_ratio")
def lasso(X: ArrayLike, y: ArrayLike, **options: Any) -> PathFit:
    """Minimise RSS/(2N) + λ·‖β‖₁ at each λ."""
    return elastic_net(X, y, l1_ratio=1.0, **options)


@options_of(elastic_net, "l1_ratio")
def ridge(X: ArrayLike, y: ArrayLike, **options: Any) -> PathFit:
    """Minimise RSS/(2N) + λ/2·‖β‖₂² at each λ."""
    return elastic_net(X, y, l1_ratio=0.0, **options)


@options_of(elastic_net, "l1_ratio", "lambdas", "num_lambda", "lambda_ratio", "df_max")
def least_squares(X: ArrayLike, y: ArrayLike, **options: Any) -> PathFit:
    """The one fit at λ = 0. If several fit equally well, the one with the smallest standardised coefficients."""
    return ridge(X, y, lambdas=0, **options)


def default_l1_ratio(y: ArrayLike, *, weights: ArrayLike | None = None, intercept: bool = True) -> float:
    """The α that mixes lasso and ridge evenly whatever the units of y, as glmnet's alpha = 0.5 does.

    Multiply y by 1,000, and ‖β‖₁ grows 1,000 times but ‖β‖₂² a million times, so a fixed α drifts towards ridge.
    With α = s / (1 + s), where s is the standard deviation of y, the two parts keep their balance.

    Args:
        y: the response, in the rows that will be fitted.
        weights: as in the fit.
        intercept: as in the fit. Without one, s is measured from 0.
    """
    _, source = read_table(np.zeros((np.size(y), 1)), y, weights, intercept)
    spread = source.y_scale or 1.0
    return spread / (1 + spread)
