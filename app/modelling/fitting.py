"""Fit a design, or compare the five methods on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from shrinkage_core import ConvergenceError, PathFit, elastic_net
from shrinkage_core.arrays import Array, Indices
from shrinkage_core.comparison import FEWEST_ROWS, MOST_STEPS, Comparison, compare_methods
from shrinkage_core.progress import Progress
from shrinkage_core.splits import make_splits

from ..tables import DataError, Design
from ..tables.limits import listed, quoted
from .options import DEFAULT_FOLDS, USUAL_RATIO, Options, check_work

MOSTLY_RIDGE = 0.95  # of an elastic net's penalty


@dataclass(frozen=True, eq=False)
class Model:
    """A path of fits. Wherever an `index` picks one of them, None means the chosen one."""

    design: Design
    options: Options
    path: PathFit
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
        splits = make_splits(**_validation(options, self.folds, rows), used=np.ones(rows, bool))
        for place, split in enumerate(splits):
            labels[split.test, place // self.folds] = place % self.folds + 1
        return labels


def fit_model(design: Design, options: Options = Options(), *, progress: Progress | None = None) -> Model:  # noqa: B008
    """Raises `DataError` for options that do not suit the data. Raise from `progress` to cancel."""
    (rows, inputs), notes = design.X.shape, list(design.notes)
    folds = 1 if options.holdout else min(options.folds, rows)
    if folds and rows < 3:
        raise DataError(f"Cross-validation needs at least 3 rows, but there are {rows}. Give a λ instead.", "lambdas")
    if folds == rows:
        if options.mc_reps > 1:
            raise DataError(f"With {rows} rows each fold is one row, so repetitions would all be alike.", "mc_reps")
        notes.append(f"With {rows:,} rows, cross-validation leaves out one at a time.")
    check_work(folds, options.mc_reps, len(options.lambdas or range(options.num_lambda)), rows, inputs)
    arguments = _shared_arguments(design, options)
    arguments.setdefault("lambda_ratio", _default_ratio(design, options.l1_ratio))
    with _as_data_errors():
        path = elastic_net(
            design.X,
            design.y,
            l1_ratio=options.l1_ratio,
            lambdas=options.lambdas,
            df_max=options.df_max,
            progress=progress,
            **_validation(options, folds, rows),
            **arguments,
        )
    if options.standardize and not path.standardize:
        notes.append("Without an intercept the inputs are not standardised, so their units decide what is penalised.")
    if options.lambdas and (cut := len(options.lambdas) - len(path.lambdas)):
        notes.append(f"The smallest {cut} of the λ values gave more than {options.df_max} degrees of freedom.")
    if path.index_min_mse == 0 and len(path.lambdas) > 1 and path.lambdas[0] > 0:
        notes.append("The error is least at the smallest λ tried, so less shrinkage might do better.")
    if constant := [name for name, scale in zip(design.names, path.x_scale, strict=True) if scale == 0]:
        notes.append(f"The same in every row used, so given a coefficient of 0: {listed(constant)}.")
    notes += _acts_as_ridge(design, options, options.l1_ratio, path.coef[:, path.index_min_mse or 0])
    return Model(design, options, path, folds, tuple(notes))


def compare(design: Design, options: Options = Options(), *, progress: Progress | None = None) -> Comparison:  # noqa: B008
    """Least squares, ridge, lasso, elastic net and forward stepwise on the same held-out rows.

    Each penalty is tuned on a grid of its own, so `lambdas`, `df_max` and `holdout` play no part.
    """
    rows, inputs = design.X.shape
    if rows < FEWEST_ROWS:
        raise DataError(f"Comparing methods needs at least {FEWEST_ROWS} rows, but there are {rows}.")
    folds, repetitions = (
        (DEFAULT_FOLDS, 1) if options.holdout or not options.folds else (options.folds, options.mc_reps)
    )
    check_work(min(folds, rows), repetitions, options.num_lambda, rows, inputs)
    with _as_data_errors():
        return compare_methods(
            design.X,
            design.y,
            test_share=options.test_share,
            cv=folds,
            mc_reps=repetitions,
            seed=options.seed,
            rule=options.rule,
            l1_ratio=options.l1_ratio if 0 < options.l1_ratio < 1 else 0.5,
            progress=progress,
            **_shared_arguments(design, options),
        )


def comparison_notes(comparison: Comparison, design: Design, options: Options) -> list[str]:
    """What a reader needs to know to judge a comparison."""
    best, inputs = comparison.best, len(comparison.best.coef)
    notes = [
        f"Each method was tuned and fitted on {len(comparison.train):,} rows, and tested on the other "
        f"{len(comparison.test):,}. The elastic net's lasso share is {comparison.l1_ratio:g}."
    ]
    others = [other for other in comparison.contenders if other is not best]
    if close := [other.name for other in others if other.test_mse - best.test_mse <= 2 * other.gap_se]:
        notes.append(f"Within two standard errors of {best.name}, so too close to call: {', '.join(close)}.")
    if inputs >= len(comparison.train):
        notes.append("With so many inputs least squares has many solutions; the shortest is shown.")
    if min(inputs, len(comparison.train) - 1) > MOST_STEPS:
        notes.append(f"Forward stepwise was allowed at most {MOST_STEPS} inputs.")
    net = next(one for one in comparison.contenders if one.name == "elastic net")
    return notes + _acts_as_ridge(design, options, comparison.l1_ratio, net.coef)


def _acts_as_ridge(design: Design, options: Options, l1_ratio: float, coef: Array) -> list[str]:
    """A note, if the response's large units make an elastic net's squares swamp its absolute values."""
    spread = float(design.y.std())
    if not 0 < l1_ratio < 1 or spread < 10:
        return []
    sizes = np.abs(coef)
    if options.standardize and options.intercept:
        sizes *= [column.std() for column in design.X.T]
    ridge_part, lasso_part = (1 - l1_ratio) / 2 * (sizes @ sizes), l1_ratio * sizes.sum()
    if ridge_part <= MOSTLY_RIDGE * (ridge_part + lasso_part):
        return []
    return [
        f"{quoted(design.response)} is in large numbers, so the elastic net acts almost wholly as ridge: squares make "
        f"up over {MOSTLY_RIDGE:.0%} of its penalty. For a real mixture, divide that column by "
        f"{10 ** round(np.log10(spread)):,.10g} in your table, or raise the lasso share close to 1."
    ]


def _default_ratio(design: Design, l1_ratio: float) -> float:
    """The grid grows with the response's units, but the ridge part's strength has none.

    So with prices in dollars, the usual grid would end while an elastic net still shrank hard. It goes deeper whenever
    the ridge part could be above 0.01 at its end.
    """
    ridge_part_at_start = float(design.y.std()) * (1 - l1_ratio) / l1_ratio if l1_ratio else 0
    return USUAL_RATIO / ridge_part_at_start if ridge_part_at_start * USUAL_RATIO > 0.01 else USUAL_RATIO


def _shared_arguments(design: Design, options: Options) -> dict[str, Any]:
    names = ["num_lambda", "lambda_ratio", "standardize", "intercept", "n_jobs", "rel_tol"]
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    return given | {"weights": design.weights, "predictor_names": design.names}


def _validation(options: Options, folds: int, rows: int) -> dict[str, Any]:
    """The core's arguments for the splits. They give the same splits each time."""
    if not options.holdout:
        return {"cv": folds or None, "mc_reps": options.mc_reps, "seed": options.seed}
    rng, tested = np.random.default_rng(options.seed), min(max(round(options.holdout * rows), 1), rows - 2)
    masks = (rng.permutation(rows) < tested for _ in range(options.mc_reps))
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
        if argument in Options.__dataclass_fields__:
            raise DataError(f"{error}.", argument) from error
        raise
