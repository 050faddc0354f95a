"""Five methods, judged on rows that none of them has seen."""

from __future__ import annotations  # so that `help` shows ArrayLike by its name

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array, Indices
from .display import Summarised, Summary, shown
from .fits import default_l1_ratio, elastic_net
from .groups import group_numbers
from .progress import Progress, portion
from .results import PathFit, ScoredFits
from .subsets import forward_stepwise
from .table import read_table

FEWEST_ROWS = 6
FEWEST_GROUPS = 4  # two to test on, and two to cross-validate
MOST_STEPS = 200  # of forward stepwise, each of which costs a pass over all the inputs


@dataclass(frozen=True, eq=False)
class Contender:
    """One method, tuned and fitted on the training rows, and its error on the others."""

    name: str
    lam: float | None  # None for least squares and forward stepwise
    coef: Array
    intercept: float
    test_mse: float
    test_se: float  # the standard error of `test_mse`
    gap_se: float  # the standard error of its gap to the best, which is smaller: hard rows are hard for all

    @property
    def nonzero(self) -> int:
        return int(np.count_nonzero(self.coef))


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Summarised):
    contenders: tuple[Contender, ...]  # least squares, ridge, lasso, elastic net, forward stepwise
    train: Indices  # rows of X, from 0
    test: Indices
    null_mse: float  # of predicting the training rows' mean, or 0 without an intercept
    l1_ratio: float  # the elastic net's

    @property
    def best(self) -> Contender:
        return min(self.contenders, key=lambda contender: contender.test_mse)

    def _summary(self) -> Summary:
        title = f"Methods tuned on {len(self.train):,} rows, and tested on {len(self.test):,}"
        head = ["test_mse", "test_se", "gap_se", "nonzero"]
        rows = [[one.name, *(shown(getattr(one, field)) for field in head)] for one in self.contenders]
        return Summary(
            title, head, rows, f"Least error: {self.best.name}. With no inputs it is {shown(self.null_mse)}."
        )


def compare_methods(
    X: ArrayLike,
    y: ArrayLike,
    *,
    test_share: float = 0.25,
    cv: int = 10,
    groups: ArrayLike | None = None,
    rule: str = "min",
    l1_ratio: float | None = None,
    weights: ArrayLike | None = None,
    intercept: bool = True,
    mc_reps: int = 1,
    predictor_names: Sequence[str] | None = None,
    n_jobs: int | None = 1,
    seed: int | None = 0,
    progress: Progress | None = None,
    **path_options: Any,
) -> Comparison:
    """Set `test_share` of the rows aside, tune and fit each method on the rest, and score them all on those rows.

    Where least squares has many solutions, the shortest is taken.

    Args:
        X: the inputs, rows × columns.
        y: the response.
        test_share: the share of the rows, or of the groups, to set aside.
        cv: the number of folds of the training rows on which λ and the number of steps are chosen. If there are
            fewer rows or groups, each is a fold.
        groups: a label for each row. Rows with the same label are set aside together, and share a fold.
        rule: "min" for the least cross-validated error, or "1se" for the simplest fit within a standard error of it.
        l1_ratio: the elastic net's α. By default, `default_l1_ratio` of the training rows.
        weights, intercept, mc_reps, predictor_names, n_jobs, seed, progress: as in `elastic_net`.
        path_options: `num_lambda`, `lambda_ratio`, `standardize` and `rel_tol`, for the three penalties.
    """
    if l1_ratio is not None:
        checks.number("l1_ratio", l1_ratio, 0, 1)
    checks.one_of("rule", rule, ("min", "1se"))
    if checks.number("test_share", test_share, 0, 1) in (0, 1):
        raise ValueError("test_share must be more than 0 and less than 1")
    table, source = read_table(X, y, weights, intercept, predictor_names)
    if table.rows < FEWEST_ROWS:
        raise ValueError(f"X and y need at least {FEWEST_ROWS} usable rows to hold some out, but have {table.rows}")
    checks.same_index(X=X, y=y, groups=groups)
    rng, group = checks.generator(seed), group_numbers(groups, source.used)
    train, test = _hold_out(rng, group, test_share)
    training, testing = table.data[train], table.data[test]
    inputs, response, train_weights = training[:, :-1], training[:, -1], table.weights[train]
    test_weights = table.weights[test] / table.weights[test].sum()
    del table

    training_groups = len(np.unique(group[train]))
    folds = min(checks.whole_number("cv", cv, 2), training_groups)
    shared: dict[str, Any] = {"weights": train_weights, "intercept": intercept}
    repeats = mc_reps if folds < training_groups else 1
    tuned: dict[str, Any] = {"cv": folds, "mc_reps": repeats, "seed": int(rng.integers(2**32)), "n_jobs": n_jobs}
    tuned |= shared | {"groups": None if groups is None else group[train]}
    if l1_ratio is None:
        l1_ratio = default_l1_ratio(response, **shared)
    stages = [portion(progress, stage / 5, (stage + 1) / 5) for stage in range(5)]
    standardize = path_options.get("standardize", True)
    least_squares = elastic_net(
        inputs, response, l1_ratio=0, lambdas=0, standardize=standardize, progress=stages[0], **shared
    )
    fits: dict[str, ScoredFits] = {"least squares": least_squares}
    for stage, (name, share) in enumerate({"ridge": 0.0, "lasso": 1.0, "elastic net": l1_ratio}.items(), 1):
        fits[name] = elastic_net(inputs, response, l1_ratio=share, progress=stages[stage], **tuned, **path_options)
    fits["forward stepwise"] = forward_stepwise(inputs, response, max_size=MOST_STEPS, progress=stages[4], **tuned)

    chosen = {name: (fit.index_min_mse if rule == "min" else fit.index_1se) or 0 for name, fit in fits.items()}
    errors = {name: (testing[:, -1] - fit.predict(testing[:, :-1], chosen[name])) ** 2 for name, fit in fits.items()}
    least = min(errors.values(), key=lambda squares: test_weights @ squares)
    contenders = tuple(
        Contender(
            name=name,
            lam=float(fit.lambdas[chosen[name]]) if isinstance(fit, PathFit) and fit is not least_squares else None,
            coef=fit.coef[:, chosen[name]].copy(),
            intercept=float(fit.intercept[chosen[name]]),
            test_mse=float(test_weights @ errors[name]),
            test_se=_standard_error(errors[name], test_weights, group[test]),
            gap_se=_standard_error(errors[name] - least, test_weights, group[test]),
        )
        for name, fit in fits.items()
    )
    null_mse = float(test_weights @ (testing[:, -1] - least_squares.y_mean) ** 2)
    given = np.flatnonzero(source.used)
    return Comparison(contenders, given[train], given[test], null_mse, l1_ratio)


def _hold_out(rng: np.random.Generator, group: Indices, share: float) -> tuple[Indices, Indices]:
    """The training and test rows, with a share of the groups set aside: at least 2, leaving 4 if it can."""
    count = int(group.max()) + 1
    if count < FEWEST_GROUPS:
        raise ValueError(
            f"groups must have at least {FEWEST_GROUPS} different labels to hold some out, but has {count}"
        )
    held_out = max(min(round(share * count), count - 4), 2)
    is_tested = np.isin(group, rng.permutation(count)[:held_out])
    return np.flatnonzero(~is_tested), np.flatnonzero(is_tested)


def _standard_error(values: Array, weights: Array, group: Indices) -> float:
    """Of a weighted mean. A group's rows err together, so each group counts as one observation.

    With equal weights and a row to a group, it is the sample standard deviation over √N.
    """
    parts = np.bincount(np.unique(group, return_inverse=True)[1], weights * (values - weights @ values))
    size = max(np.abs(parts).max(), 1e-300)  # squaring a squared error could overflow
    return float(size * np.linalg.norm(parts / size) * np.sqrt(len(parts) / (len(parts) - 1)))
