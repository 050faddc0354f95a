"""Best subset, forward stepwise and backward stepwise, with optional cross-validation of the size."""

from __future__ import annotations  # so that `help` shows ArrayLike by its name

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..arrays import Array, Mask
from ..cross_validation import fit_and_score
from ..folds import Batch, Folds
from ..progress import Progress, portion, run_tasks, worker_count
from ..results import ScoredFits
from ..signatures import options_of
from ..splits import Split, make_splits
from ..table import Source, read_table
from .adding import add_inputs
from .dropping import backward_order, best_subsets

MOST_INPUTS = 40  # for best subset

# From a factor and the largest size: the inputs chosen and their coefficients, both sizes × inputs.
_Search = Callable[[Array, int, Progress], tuple[Mask, Array]]


@dataclass(frozen=True, eq=False, repr=False)
class SubsetPath(ScoredFits):
    """Least-squares fits on 0, 1, 2, … inputs: a fit's index is its size."""

    chosen: Mask  # inputs × sizes

    @property
    def rss(self) -> Array:
        return self.train_mse * self.rows_used

    @property
    def subsets(self) -> tuple[tuple[int, ...], ...]:
        """For each size, the column numbers of the inputs chosen."""
        return tuple(tuple(np.flatnonzero(members).tolist()) for members in self.chosen.T)

    def _by_fit(self) -> dict[str, Any]:
        return {"size": self.chosen.sum(axis=0)} | self._errors()


def keep_largest(estimates: ArrayLike, count: int) -> Array:
    """Best subset for orthonormal inputs: the `count` estimates of largest size, whole, and zeros for the rest."""
    estimates = checks.finite_numbers("estimates", estimates, (np.size(estimates),))
    rank = np.argsort(-np.abs(estimates), kind="stable").argsort()
    return np.where(rank < checks.whole_number("count", count, 0, len(estimates)), estimates, 0.0)


def _forward(factor: Array, largest: int, report: Progress, order: Any = None) -> tuple[Mask, Array]:
    order, coef = add_inputs(factor, largest, order, report)
    chosen = np.zeros(coef.shape, dtype=bool)
    chosen[:, order] = np.tri(largest + 1, largest, -1, dtype=bool)
    return chosen, coef


def _backward(factor: Array, largest: int, report: Progress) -> tuple[Mask, Array]:
    return _forward(factor, largest, portion(report, 0.7, 1), backward_order(factor, portion(report, 0, 0.7)))


def _best(factor: Array, largest: int, report: Progress) -> tuple[Mask, Array]:
    # An input that the others span is free to drop, so no branch can be pruned until all such are gone.
    inputs = factor.shape[1] - 1
    if inputs + (spanned := inputs - np.linalg.matrix_rank(factor[:, :-1], tol=1e-8)) > MOST_INPUTS:
        raise ValueError(
            f"X has {inputs} inputs, of which {spanned} are combinations of the others and count twice; "
            f"best subset takes at most {MOST_INPUTS}: try forward stepwise"
        )
    chosen = best_subsets(factor, largest, report)
    refits = [add_inputs(factor, size, np.flatnonzero(members))[1][-1] for size, members in enumerate(chosen)]
    return chosen, np.array(refits)


def _run(
    search: _Search,
    X: ArrayLike,
    y: ArrayLike,
    *,
    max_size: int | None = None,
    weights: ArrayLike | None = None,
    intercept: bool = True,
    cv: Any = None,
    groups: ArrayLike | None = None,
    mc_reps: int = 1,
    predictor_names: Sequence[str] | None = None,
    n_jobs: int | None = 1,
    seed: int | None = 0,
    progress: Progress | None = None,
) -> SubsetPath:
    """Run a search on all the rows, and again in each fold.

    Args:
        X: the inputs, rows × columns: an array or a DataFrame of numbers.
        y: the response, one value for each row.
        max_size: the most inputs to choose.
        weights, intercept, cv, groups, mc_reps, predictor_names, n_jobs, seed, progress: as in `elastic_net`.

    Returns:
        A `SubsetPath`, with a column of `coef` for each size from 0. With `cv`, `index_min_mse` is the best size.
    """

    def plan(_: Progress) -> tuple[Source, list[Split], Folds]:
        table, source = read_table(X, y, weights, intercept, predictor_names)
        checks.same_index(X=X, y=y, groups=groups)
        splits = make_splits(cv, mc_reps, seed, source.used, groups)
        inputs, rows = table.inputs, min([table.rows, *(split.training_size(table.rows) for split in splits)])
        if search is _backward and inputs > rows - table.intercept:
            raise ValueError(f"X has {inputs} inputs and {rows} rows to fit: backward stepwise needs more rows")
        if search is _best and inputs > MOST_INPUTS:
            raise ValueError(f"X has {inputs} inputs; best subset takes at most {MOST_INPUTS}: try forward stepwise")
        return source, splits, Folds(table, splits)

    [(source, splits, folds)] = run_tasks([plan], portion(progress, 0, 0.05), getattr(X, "size", 0))
    table = folds.table
    largest = min(table.inputs, table.rows - table.intercept)
    if max_size is not None:
        largest = min(largest, checks.whole_number("max_size", max_size, 0))
    chosen: list[Mask] = []

    def solver(batch: Batch, fits: int | None, report: Progress) -> Array:
        count = len(batch.splits)
        found = [search(batch.factor(k), largest, portion(report, k / count, (k + 1) / count)) for k in range(count)]
        if fits is None:
            chosen.append(found[0][0])
        return np.array([coef for _, coef in found])

    scored = fit_and_score(folds, splits, solver, largest + 1, worker_count(n_jobs), portion(progress, 0.05, 1))
    return SubsetPath(**vars(source), **scored.fields(slice(None)), chosen=chosen[0].T)


@options_of(_run, "search")
def forward_stepwise(X: ArrayLike, y: ArrayLike, **options: Any) -> SubsetPath:
    """Start with no inputs, and keep adding the one that lowers the RSS most."""
    return _run(_forward, X, y, **options)


@options_of(_run, "search")
def backward_stepwise(X: ArrayLike, y: ArrayLike, **options: Any) -> SubsetPath:
    """Start with all the inputs, and keep dropping the one that raises the RSS least. Needs more rows than inputs."""
    return _run(_backward, X, y, **options)


@options_of(_run, "search")
def best_subset(X: ArrayLike, y: ArrayLike, **options: Any) -> SubsetPath:
    """For each size, the inputs with the least RSS of all, found by branch and bound."""
    return _run(_best, X, y, **options)
