"""Fit a design, or compare the five methods on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from shrinkage_core import ConvergenceError, PathFit, default_l1_ratio, elastic_net
from shrinkage_core.arrays import Array, Indices
from shrinkage_core.comparison import FEWEST_GROUPS, FEWEST_ROWS, MOST_STEPS, Comparison, compare_methods
from shrinkage_core.groups import group_numbers
from shrinkage_core.progress import Progress
from shrinkage_core.splits import make_splits

from ..tables import DataError, Design
from ..tables.limits import listed, quoted
from .options import DECLARED, DEFAULT_FOLDS, EVEN_MIX, Options, check_work

MOSTLY_RIDGE = 20  # times as much of the ridge part as an even mix has


@dataclass(frozen=True, eq=False)
class Model:
    """A path of fits. Wherever an `index` picks one of them, None means the chosen one."""

    design: Design
    options: Options
    path: PathFit  # its `l1_ratio` is the α that was used
    folds: int  # in each repetition: 0 without cross-validation, 1 for a holdout
    notes: tuple[str, ...]  # everything to tell the user, the design's notes included

    @property
    def chosen(self) -> int:
        """The index of the λ that the options' rule picks; without cross-validation, of the smallest."""
        return (self.path.index_min_mse if self.options.rule == "min" else self.path.index_1se) or 0

    def at(self, index: int | None) -> int:
        return self.chosen if index is None else range(len(self.path.lambdas))[index]

    def fitted(self, index: int | None = None) -> Array:
        return self.path.predict(self.design.X, self.at(index))

    def r_squared(self, index: int | None = None) -> float:
        """On the rows fitted; measured from 0 if there is no intercept."""
        return float(1 - self.path.train_mse[self.at(index)] / self.path.y_scale**2)

    def standardized_coef(self) -> Array:
        """Inputs × fits: the change in the response for one standard deviation of each input."""
        if self.options.intercept:
            return self.path.standardized_coef
        weights = self.design.weights  # without an intercept the core measures spread from 0, not from the mean
        spread = [np.sqrt(np.cov(column, aweights=weights, bias=True)) for column in self.design.X.T]
        return self.path.coef * np.array(spread)[:, None]

    def fold_labels(self) -> Indices:
        """Rows × repetitions: the fold, from 1, in which each row was tested; 0 if in none."""
        rows, options = len(self.design.y), self.options
        labels = np.zeros((rows, options.mc_reps if self.folds else 0), np.intp)
        splits = make_splits(**_validation(self.design, options, self.folds), used=np.ones(rows, bool))
        for place, split in enumerate(splits):
            labels[split.test, place // self.folds] = place % self.folds + 1
        return labels


def fit_model(design: Design, options: Options = Options(), *, progress: Progress | None = None) -> Model:  # noqa: B008
    """Raises `DataError` for options that do not suit the data. Raise from `progress` to cancel."""
    (rows, inputs), notes = design.X.shape, list(design.notes)
    folds, l1_ratio = _fold_count(design, options, notes), _l1_ratio(design, options, notes)
    check_work(folds, options.mc_reps, len(options.lambdas or range(options.num_lambda)), rows, inputs)
    with _as_data_errors():
        path = elastic_net(
            design.X,
            design.y,
            l1_ratio=l1_ratio,
            lambdas=options.lambdas,
            df_max=options.df_max,
            progress=progress,
            **_validation(design, options, folds),
            **_shared_arguments(design, options),
        )
    if options.standardize and not path.standardize:
        notes.append("Without an intercept the inputs are not standardised, so their units decide what is penalised.")
    if options.lambdas and (cut := len(options.lambdas) - len(path.lambdas)):
        notes.append(f"The smallest {cut} of the λ values gave more than {options.df_max} degrees of freedom.")
    is_cut_short = options.lambdas or options.lambda_ratio or options.df_max is not None
    if is_cut_short and path.index_min_mse == 0 and len(path.lambdas) > 1 and path.lambdas[0] > 0:
        notes.append("The error is least at the smallest λ tried, so less shrinkage might do better.")
    if constant := [name for name, scale in zip(design.names, path.x_scale, strict=True) if scale == 0]:
        notes.append(f"The same in every row used, so given a coefficient of 0: {listed(constant)}.")
    return Model(design, options, path, folds, tuple(notes))


def compare(design: Design, options: Options = Options(), *, progress: Progress | None = None) -> Comparison:  # noqa: B008
    """Least squares, ridge, lasso, elastic net and forward stepwise on the same held-out rows.

    Each penalty is tuned on a grid of its own, so `lambdas`, `df_max` and `holdout` play no part.
    """
    rows, inputs = design.X.shape
    if rows < FEWEST_ROWS:
        raise DataError(f"Comparing methods needs at least {FEWEST_ROWS} rows, but there are {rows}.")
    if (count := _group_numbers(design).max() + 1) < FEWEST_GROUPS:
        raise DataError(f"Comparing methods needs at least {FEWEST_GROUPS} groups, but there are {count}.", "groups")
    folds, repetitions = (
        (DEFAULT_FOLDS, 1) if options.holdout or not options.folds else (options.folds, options.mc_reps)
    )
    check_work(min(folds, int(count)), repetitions, options.num_lambda, rows, inputs)
    with _as_data_errors():
        return compare_methods(
            design.X,
            design.y,
            test_share=options.test_share,
            cv=folds,
            groups=design.groups,
            mc_reps=repetitions,
            seed=options.seed,
            rule=options.rule,
            l1_ratio=options.l1_ratio if options.method == "elastic net" else None,
            progress=progress,
            **_shared_arguments(design, options),
        )


def comparison_notes(comparison: Comparison, design: Design) -> list[str]:
    """What a reader needs to know to judge a comparison."""
    best, inputs = comparison.best, len(comparison.best.coef)
    notes = [
        f"Each method was tuned and fitted on {len(comparison.train):,} rows, and tested on the other "
        f"{len(comparison.test):,}. The elastic net's lasso share is {share_text(comparison.l1_ratio)}."
    ]
    if design.groups_name:
        notes.append(f"Rows with the same {quoted(design.groups_name)} were held out together.")
    others = [other for other in comparison.contenders if other is not best]
    if close := [other.name for other in others if other.test_mse - best.test_mse <= 2 * other.gap_se]:
        notes.append(f"Within two standard errors of {best.name}, so too close to call: {', '.join(close)}.")
    if inputs >= len(comparison.train):
        notes.append("With so many inputs least squares has many solutions; the shortest is shown.")
    if min(inputs, len(comparison.train) - 1) > MOST_STEPS:
        notes.append(f"Forward stepwise was allowed at most {MOST_STEPS} inputs.")
    return notes


def share_text(l1_ratio: float) -> str:
    """α, with enough digits to tell it from 1."""
    return f"{l1_ratio:.{3 + int(-np.log10(1 - l1_ratio or 1))}g}"


def _l1_ratio(design: Design, options: Options, notes: list[str]) -> float:
    if options.l1_ratio is None and options.lambdas:  # a given λ means nothing without a fixed α
        return EVEN_MIX
    with _as_data_errors():
        even = default_l1_ratio(design.y, weights=design.weights, intercept=options.intercept)
    if (given := options.l1_ratio) is None:
        notes.append(
            f"The lasso share α is {share_text(even)}, which mixes lasso and ridge evenly for the spread of "
            f"{quoted(design.response)}. In other units α would differ, and the model would be the same."
        )
        return even
    if given and even >= 0.9 and (1 - given) * even > MOSTLY_RIDGE * given * (1 - even):
        notes.append(
            f"{quoted(design.response)} is in large numbers, so a lasso share of {share_text(given)} acts almost as "
            f"ridge. An even mix is {share_text(even)}."
        )
    return given


def _fold_count(design: Design, options: Options, notes: list[str]) -> int:
    count, unit = int(_group_numbers(design).max()) + 1, "row" if design.groups is None else "group"
    folds = 1 if options.holdout else min(options.folds, count)
    if folds and count < 3:
        message = f"Cross-validation needs at least 3 {unit}s, but there are {count}. Give a λ instead."
        raise DataError(message, "lambdas" if design.groups is None else "groups")
    if folds == count:
        if options.mc_reps > 1:
            message = f"With {count} {unit}s each fold is one {unit}, so repetitions would all be alike."
            raise DataError(message, "mc_reps")
        notes.append(f"With {count:,} {unit}s, cross-validation leaves out one at a time.")
    return folds


def _group_numbers(design: Design) -> Indices:
    """From 0. Without groups, each row is its own."""
    return group_numbers(design.groups, np.ones(len(design.y), bool))


def _shared_arguments(design: Design, options: Options) -> dict[str, Any]:
    names = ["num_lambda", "lambda_ratio", "standardize", "intercept", "n_jobs", "rel_tol"]
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    return given | {"weights": design.weights, "predictor_names": design.names}


def _validation(design: Design, options: Options, folds: int) -> dict[str, Any]:
    """The core's arguments for the splits. They give the same splits each time."""
    if not options.holdout:
        return {"cv": folds or None, "mc_reps": options.mc_reps, "seed": options.seed, "groups": design.groups}
    rng, group = np.random.default_rng(options.seed), _group_numbers(design)
    count = int(group.max()) + 1
    tested = min(max(round(options.holdout * count), 1), count - 2)
    masks = ((rng.permutation(count) < tested)[group] for _ in range(options.mc_reps))
    return {"cv": ((~is_tested, is_tested) for is_tested in masks), "mc_reps": 1, "seed": options.seed}


@contextmanager
def _as_data_errors() -> Iterator[None]:
    """The core's refusals begin with an argument's name."""
    try:
        yield
    except ConvergenceError as error:
        raise DataError(f"The fit did not converge: {error}", "rel_tol") from error
    except ValueError as error:
        argument, _, rest = str(error).partition(" ")
        if argument in ("X", "y"):
            raise DataError(f"{'Each input' if argument == 'X' else 'The response'} {rest}.") from error
        if argument in (*DECLARED, "groups"):
            raise DataError(f"{error}.", argument) from error
        raise
