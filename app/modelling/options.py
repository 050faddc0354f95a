"""The options of a fit, declared once: their checks, the command's flags and the page's fields all come from here.

`--help` reads this file, so it imports nothing that is slow to load.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

from ..tables import DataError

MAX_LAMBDAS = 1_000
MAX_SPLITS = 1_000  # folds × repetitions
MAX_FITS = 100_000  # folds × repetitions × λ values
MAX_WORK = 50_000_000_000  # fits × cells: what lets the largest table have five repeats of 10 folds on 100 λ
MAX_JOBS = 64
DEFAULT_FOLDS = 10
EVEN_MIX = 0.5  # the elastic net's α where λ is given and α is not
PENALTIES = {"lasso": 1.0, "ridge": 0.0, "enet": None}  # each one's `l1_ratio`


@dataclass(frozen=True)
class Option:
    """What is declared of one field of `Options`. With a default of None, it may be left out."""

    default: Any
    kind: type  # bool, int, float, str (one of `choices`) or tuple (of floats)
    label: str
    help: str  # of a switch: what happens when it is turned off
    bounds: tuple[float, float] = (0, math.inf)
    choices: Mapping[str, str] = field(default_factory=dict)  # label: value


def _option(default: Any, kind: type, label: str, help: str, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(default, kind, label, help, **more)})


@dataclass(frozen=True)
class Options:
    """The arguments of `elastic_net`, with `cv` spelled out as `folds` or `holdout`. Checked when made.

    `l1_ratio=None` is an elastic net whose α is not given: it follows the response's spread, or is 0.5 with `lambdas`.
    """

    l1_ratio: float | None = _option(1.0, float, "Lasso share α", "From 0 (ridge) to 1 (lasso).", bounds=(0, 1))
    lambdas: tuple[float, ...] | None = _option(None, tuple, "Your own λ values", "In place of the default grid.")
    num_lambda: int = _option(100, int, "Number of λ", "The size of the default grid.", bounds=(1, MAX_LAMBDAS))
    lambda_ratio: float | None = _option(
        None, float, "Smallest λ ÷ largest", "Ends the grid at this share of its largest λ.", bounds=(0, 0.999)
    )
    df_max: int | None = _option(
        None, int, "Most degrees of freedom", "The most non-zeros, or for ridge effective degrees of freedom."
    )
    standardize: bool = _option(True, bool, "Standardise the inputs", "Penalise in the data's own units.")
    intercept: bool = _option(True, bool, "Fit an intercept", "Fit no intercept, and do not standardise.")
    rel_tol: float | None = _option(
        None, float, "Tolerance", "How far a fit may miss its optimality conditions.", bounds=(1e-12, 1)
    )
    folds: int = _option(DEFAULT_FOLDS, int, "Folds", "0 for no cross-validation; as many as the rows leaves one out.")
    holdout: float | None = _option(
        None, float, "Holdout share", "In place of folds, test on this share in each repetition.", bounds=(0.01, 0.9)
    )
    mc_reps: int = _option(
        1, int, "Repetitions", "Of the cross-validation, each shuffled anew.", bounds=(1, MAX_SPLITS)
    )
    seed: int = _option(0, int, "Seed", "Shuffles the rows into folds.")
    n_jobs: int = _option(1, int, "Threads", "For the folds.", bounds=(1, MAX_JOBS))
    rule: str = _option(
        "min",
        str,
        "Choose λ by",
        "The least error, or the largest λ within one standard error of it.",
        choices={"Minimum": "min", "One SE": "1se"},
    )
    test_share: float = _option(0.25, float, "Share held out", "When methods are compared.", bounds=(0.01, 0.9))

    def __post_init__(self) -> None:
        for name, option in DECLARED.items():
            value = getattr(self, name)
            if value is not None or (option.default is not None and name != "l1_ratio"):
                _check(name, option, value)
        if self.holdout is not None:
            if self.mc_reps < 2:
                raise DataError("A holdout needs at least 2 repetitions, or it has no standard error.", "mc_reps")
        elif self.folds == 1:
            raise DataError("The number of folds must be at least 2, or 0 for no cross-validation.", "folds")
        elif self.folds == 0 and self.mc_reps > 1:
            raise DataError("Repetitions need cross-validation: choose a number of folds.", "folds")

    @property
    def method(self) -> str:
        return "lasso" if self.l1_ratio == 1 else "ridge" if self.l1_ratio == 0 else "elastic net"


DECLARED: dict[str, Option] = {one.name: one.metadata["option"] for one in fields(Options)}


def check_work(folds: int, repetitions: int, lambdas: int, rows: int, inputs: int) -> None:
    splits, setting = max(folds, 1) * repetitions, "mc_reps" if repetitions > 1 else "folds"
    if splits * lambdas > MAX_FITS:
        raise DataError(f"Folds × repetitions × λ values is {splits * lambdas:,}; the limit is {MAX_FITS:,}.", setting)
    # A fold costs much the same for one λ as for a hundred, and a row for one input as for ten.
    allowed = min(MAX_SPLITS, MAX_WORK // (max(lambdas, 100) * rows * max(inputs, 10)))
    if splits > allowed:
        raise DataError(
            f"Folds × repetitions is {splits:,}; with {rows:,} rows, {inputs:,} inputs and {lambdas:,} λ values "
            f"the limit is {allowed:,}.",
            setting,
        )


def _check(name: str, option: Option, value: Any) -> None:
    if option.kind is tuple:
        _check_number(name, "The number of λ values", len(value), (1, MAX_LAMBDAS), whole=True)
        for lam in value:
            _check_number(name, "λ", lam, option.bounds)
    elif option.kind in (int, float):
        _check_number(name, option.label, value, option.bounds, whole=option.kind is int)
    elif value not in (allowed := option.choices.values() or (True, False)):
        raise DataError(f"“{option.label}” must be {' or '.join(map(repr, allowed))}, not {value!r}.", name)


def _check_number(name: str, label: str, value: Any, bounds: tuple[float, float], whole: bool = False) -> None:
    (low, high), is_number = bounds, isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not is_number or not low <= value <= high or value == math.inf:
        span = f"of at least {low:g}" if high == math.inf else f"from {low:g} to {high:,g}"
        raise DataError(f"{label} must be a {'whole' if whole else 'finite'} number {span}, not {value}.", name)
