"""The options of a fit, and the bounds on how much work they may ask for."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from ..tables import DataError

MAX_LAMBDAS = 1_000
MAX_SPLITS = 1_000  # folds × repetitions
MAX_FITS = 100_000  # folds × repetitions × λ values
MAX_WORK = 50_000_000_000  # fits × cells: what lets the largest table have five repeats of 10 folds on 100 λ
MAX_JOBS = 64
DEFAULT_FOLDS = 10
USUAL_RATIO = 1e-4
PENALTIES = {"lasso": 1.0, "ridge": 0.0, "enet": 0.5}


@dataclass(frozen=True)
class Options:
    """The arguments of `elastic_net`, with `cv` spelled out as `folds` or `holdout`. Checked when made."""

    l1_ratio: float = 1.0
    lambdas: tuple[float, ...] | None = None
    num_lambda: int = 100
    lambda_ratio: float | None = None  # None for `USUAL_RATIO`, or less where the response's units call for it
    df_max: int | None = None
    standardize: bool = True
    intercept: bool = True
    rel_tol: float | None = None  # None for the core's own
    folds: int = DEFAULT_FOLDS  # 0 for no cross-validation; as many as the rows, or more, leaves one out at a time
    holdout: float | None = None  # in place of folds: test on this share of the rows, `mc_reps` times
    mc_reps: int = 1
    seed: int = 0
    n_jobs: int = 1
    rule: str = "min"  # which λ is chosen: "min" or "1se"
    test_share: float = 0.25  # of the rows, held out when methods are compared

    def __post_init__(self) -> None:
        _check("l1_ratio", "The lasso share", self.l1_ratio, 0, 1)
        _check("num_lambda", "The number of λ values", self.num_lambda, 1, MAX_LAMBDAS, whole=True)
        _check("folds", "The number of folds", self.folds, 0, math.inf, whole=True)
        _check("mc_reps", "The number of repetitions", self.mc_reps, 1, MAX_SPLITS, whole=True)
        _check("seed", "The seed", self.seed, 0, math.inf, whole=True)
        _check("n_jobs", "The number of threads", self.n_jobs, 1, MAX_JOBS, whole=True)
        _check("test_share", "The share of rows to compare on", self.test_share, 0.01, 0.9)
        if self.lambdas is not None:
            _check("lambdas", "The number of λ values", len(self.lambdas), 1, MAX_LAMBDAS, whole=True)
            for lam in self.lambdas:
                _check("lambdas", "λ", lam, 0, math.inf)
        if self.lambda_ratio is not None:
            _check("lambda_ratio", "The ratio of the smallest λ to the largest", self.lambda_ratio, 0, 0.999)
        if self.df_max is not None:
            _check("df_max", "The most degrees of freedom", self.df_max, 0, math.inf, whole=True)
        if self.rel_tol is not None:
            _check("rel_tol", "The tolerance", self.rel_tol, 1e-12, 1)
        if self.holdout is not None:
            _check("holdout", "The share of rows to hold out", self.holdout, 0.01, 0.9)
            if self.mc_reps < 2:
                raise DataError("A holdout needs at least 2 repetitions, or it has no standard error.", "mc_reps")
        elif self.folds == 1:
            raise DataError("The number of folds must be at least 2, or 0 for no cross-validation.", "folds")
        elif self.folds == 0 and self.mc_reps > 1:
            raise DataError("Repetitions need cross-validation: choose a number of folds.", "folds")
        if self.rule not in ("min", "1se"):
            raise DataError("The rule for choosing λ must be 'min' or '1se'.", "rule")

    @property
    def method(self) -> str:
        return {1: "lasso", 0: "ridge"}.get(self.l1_ratio, "elastic net")  # type: ignore[call-overload]


def check_work(folds: int, repetitions: int, lambdas: int, rows: int, inputs: int) -> None:
    splits = max(folds, 1) * repetitions
    if splits * lambdas > MAX_FITS:
        raise DataError(
            f"Folds × repetitions × λ values is {splits * lambdas:,}; the limit is {MAX_FITS:,}.",
            "mc_reps" if repetitions > 1 else "folds",
        )
    # A fold costs much the same for one λ as for a hundred, and a row for one input as for ten.
    allowed = min(MAX_SPLITS, MAX_WORK // (max(lambdas, 100) * rows * max(inputs, 10)))
    if splits > allowed:
        raise DataError(
            f"Folds × repetitions is {splits:,}; with {rows:,} rows, {inputs:,} inputs and {lambdas:,} λ values "
            f"the limit is {allowed:,}.",
            "mc_reps" if repetitions > 1 else "folds",
        )


def _check(setting: str, label: str, value: object, low: float, high: float, whole: bool = False) -> None:
    kind = Integral if whole else Real
    if isinstance(value, bool) or not isinstance(value, kind) or not low <= value <= high or value == math.inf:  # type: ignore[operator]
        span = f"of at least {low:g}" if high == math.inf else f"from {low:g} to {high:,g}"
        raise DataError(f"{label} must be a {'whole' if whole else 'finite'} number {span}, not {value}.", setting)
