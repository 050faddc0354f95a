"""Fitting a sequence of models to all the rows and to each split, and choosing among them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from .arrays import Array, Indices
from .folds import Batch, Folds
from .progress import Progress, portion, run_tasks
from .splits import ALL_ROWS, Split

# Standardised coefficients (problems × fits × inputs), simplest fit first. The second argument is the number of fits
# wanted, or None when the batch begins with the whole table, whose own path decides that.
Solver = Callable[[Batch, int | None, Progress], Array]


@dataclass(frozen=True, eq=False)
class Scored:
    """Fits to the whole table, simplest first, in the data's units."""

    coef: Array  # fits × inputs
    intercept: Array
    train_mse: Array
    fold_mse: Array  # splits × fits

    def first(self, count: int) -> "Scored":
        return Scored(self.coef[:count], self.intercept[:count], self.train_mse[:count], self.fold_mse[:, :count])

    def fields(self, order: slice) -> dict[str, Any]:
        """The fields of a `ScoredFits` that lists the fits in this order."""
        if not (np.isfinite(self.coef).all() and np.isfinite(self.fold_mse).all()):
            raise ValueError("X and y have sizes too far apart for floating point: change their units")
        fits = {"coef": self.coef[order].T, "intercept": self.intercept[order], "train_mse": self.train_mse[order]}
        if not len(self.fold_mse):
            return fits | {"mse": fits["train_mse"]} | dict.fromkeys(["se", "fold_mse", "index_min_mse", "index_1se"])
        mse, se = mean_and_standard_error(self.fold_mse)
        best, simplest = (range(len(mse))[order].index(int(index)) for index in choose(mse, se))
        errors = {"mse": mse[order], "se": se[order], "fold_mse": self.fold_mse[:, order]}
        return fits | errors | {"index_min_mse": best, "index_1se": simplest}


def fit_and_score(
    folds: Folds, splits: Sequence[Split], solver: Solver, most_fits: int, workers: int, progress: Progress | None
) -> Scored:
    table = folds.table

    def score(group: Sequence[Split], fits: int | None, report: Progress) -> tuple[Array, Array]:
        """The whole table's coefficients if it is in the group, and each split's errors."""
        whole = np.empty(0)
        errors: dict[int, Array] = {}
        for places, batch in folds.batches(group):
            stage = portion(report, len(errors) / len(group), (len(errors) + len(places)) / len(group))
            coef = solver(batch, fits, stage)
            fits = coef.shape[1]
            for place, mean, units, fold_coef in zip(
                places, batch.problems.mean, batch.problems.units, coef, strict=True
            ):
                stage(1)
                whole = fold_coef * units if group[place] is ALL_ROWS else whole
                errors[place] = folds.test_error(group[place], mean, fold_coef, units)
        return whole, np.array([errors[place] for place in range(len(group))])

    first, *others = folds.groups([ALL_ROWS, *splits], most_fits)
    share = len(first) / (1 + len(splits))
    [(coef, errors)] = run_tasks([partial(score, first, None)], portion(progress, 0, share), table.data.size)
    if others:
        tasks = [partial(score, group, len(coef)) for group in others]
        rest = run_tasks(tasks, portion(progress, share, 1), table.data.size, workers)
        errors = np.concatenate([errors, *(group_errors for _, group_errors in rest)])
    return Scored(coef, table.mean[-1] - coef @ table.mean[:-1], errors[0], errors[1:])


def mean_and_standard_error(fold_mse: Array) -> tuple[Array, Array]:
    """Over the folds, which run along the last axis but one."""
    size = np.maximum(fold_mse.max(axis=-2), 1e-300)  # squaring a squared error could overflow
    spread = (fold_mse / size[..., None, :]).std(axis=-2, ddof=1) * size
    return fold_mse.mean(axis=-2), spread / np.sqrt(fold_mse.shape[-2])


def choose(mse: Array, se: Array) -> tuple[Indices, Indices]:
    """Among fits listed simplest first: the best, and the first within a standard error of it. Ties go to the first."""
    lowest = mse.min(axis=-1, keepdims=True) * (1 + 1e-12)
    best = (mse <= lowest).argmax(axis=-1)
    return best, (mse <= lowest + np.take_along_axis(se, best[..., None], axis=-1)).argmax(axis=-1)
