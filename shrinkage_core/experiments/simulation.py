"""The whole procedure, repeated: draw a sample, choose λ by cross-validation, and see what was kept."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from .. import checks
from ..arrays import Array, Indices
from ..cross_validation import choose, mean_and_standard_error
from ..datasets import chain_correlation, chain_inputs
from ..grid import NEARLY_EXACT, USUAL_RATIO, continued, default_grid, far_enough
from ..progress import Progress, portion, run_tasks
from ..solvers.path import solve_path
from ..solvers.problems import Problems
from .design import Truth, check_correlation, true_coefficients

RULES = ("min", "mid", "1se")  # the least cross-validated error, one standard error from it, and midway by index
_NUM_LAMBDA = 100  # `elastic_net`'s default
_CELLS_AT_ONCE = 400_000


@dataclass(frozen=True, eq=False)
class Outcome:
    """One way of fitting, over all the samples, which run along the last axis."""

    coef: Array
    lambdas: Array
    cv_mse: Array
    test_mse: Array  # exact: the expected squared error on a new row

    @property
    def kept_share(self) -> Array:
        """For each input, the share of samples in which it is not zero."""
        return (self.coef != 0).mean(axis=1)

    @property
    def kept(self) -> Indices:
        return np.count_nonzero(self.coef, axis=0)

    @property
    def mean_kept(self) -> float:
        return float(self.kept.mean())

    @property
    def median_cv_mse(self) -> float:
        return float(np.median(self.cv_mse))

    @property
    def median_test_mse(self) -> float:
        return float(np.median(self.test_mse))


@dataclass(frozen=True, eq=False)
class Simulation:
    truth: Array
    noise: float
    X: Array  # samples × rows × inputs
    y: Array  # samples × rows
    fold: Indices  # for each row, the fold that tests on it; the rows are in random order already
    least_squares: Outcome
    rules: Mapping[str, Outcome]

    def cv_ratio(self, rule: str) -> float:
        """Least squares' median cross-validated error over the rule's. It flatters the rule, which saw those folds."""
        return self.least_squares.median_cv_mse / self.rules[rule].median_cv_mse

    def test_ratio(self, rule: str) -> float:
        return self.least_squares.median_test_mse / self.rules[rule].median_test_mse

    def exact_share(self, rule: str) -> float:
        """The share of samples in which the rule kept the inputs that matter and no others."""
        return float(((self.truth != 0) == (self.rules[rule].coef != 0).T).all(axis=1).mean())


def simulate(
    *,
    samples: int = 100,
    rows: int = 20,
    noise: float = 3.0,
    correlation: float = 0.5,
    truth: Truth = "sparse",
    folds: int = 5,
    l1_ratio: float = 1.0,
    seed: int | None = 0,
    progress: Progress | None = None,
) -> Simulation:
    """Draw X and y afresh for each sample, and fit it as `elastic_net(X, y, cv=folds)` would, under each of `RULES`."""
    coef, correlation = true_coefficients(truth), check_correlation(correlation)
    samples, rows = checks.whole_number("samples", samples, 1, 10_000), checks.whole_number("rows", rows, 4, 10_000)
    if samples * rows * len(coef) > 2e7:
        raise ValueError("samples × rows × inputs must be at most 20 million")
    fold = np.arange(rows) % checks.whole_number("folds", folds, 2, min(rows, 100))
    noise, l1_ratio = checks.number("noise", noise, 1e-6, 1e100), checks.number("l1_ratio", l1_ratio, 1e-6, 1)
    rng, inputs = checks.generator(seed), len(coef)
    data = np.empty((samples, rows, inputs + 1))

    def draw_and_fit(some: Array, report: Progress) -> Array:
        for sample in some:
            sample[:, :-1] = X = chain_inputs(rng, rows, inputs, correlation)
            sample[:, -1] = X @ coef + noise * rng.standard_normal(rows)
        return _fit_samples(some, fold, l1_ratio, report)

    size = max(1, _CELLS_AT_ONCE // ((int(fold.max()) + 2) * inputs * (rows + _NUM_LAMBDA)))
    tasks = [partial(draw_and_fit, data[start : start + size]) for start in range(0, samples, size)]
    outcomes = []
    for found in np.concatenate(run_tasks(tasks, progress)).transpose(1, 2, 0):
        (lambdas, cv_mse, intercept), miss = found[:3], found[3:] - coef[:, None]
        test_mse = noise**2 + intercept**2 + (miss * (chain_correlation(inputs, correlation) @ miss)).sum(axis=0)
        outcomes.append(Outcome(found[3:], lambdas, cv_mse, test_mse))
    rules = dict(zip(RULES, outcomes[1:], strict=True))
    return Simulation(coef, noise, data[:, :, :-1], data[:, :, -1], fold, outcomes[0], rules)


def _fit_samples(data: Array, fold: Indices, l1_ratio: float, report: Progress, longer: bool = False) -> Array:
    """samples × (least squares, then the rules) × (λ, cross-validated error, intercept, then the coefficients)."""
    samples, _, width = data.shape
    parts = np.arange(-1, fold.max() + 1)  # all the rows, then each fold's training rows
    weights = (fold != parts[:, None]) / (fold != parts[:, None]).sum(axis=1, keepdims=True)
    mean = weights @ data
    centred = data[:, None] - mean[:, :, None]
    covariance = (centred * weights[:, :, None]).mT @ centred
    problems = Problems.from_covariance(covariance.reshape(-1, width, width), mean.reshape(-1, width), l1_ratio)

    grid = default_grid(problems, _NUM_LAMBDA, USUAL_RATIO)
    grid = (continued(grid, problems) if longer else grid)[:: len(parts)]
    path = solve_path(problems, grid.repeat(len(parts), axis=0), report=portion(report, 0, 0.9))
    unpenalised = solve_path(replace(problems, l1_ratio=0), np.zeros(1))
    coef = np.concatenate([path, unpenalised], axis=1) * problems.units[:, None]
    coef = coef.reshape(samples, len(parts), -1, width - 1)

    def error(part: int, rows: Indices | slice) -> Array:
        held = centred[:, part, rows]
        return ((held[:, :, -1:] - held[:, :, :-1] @ coef[:, part].mT) ** 2).mean(axis=1)

    fold_mse = np.stack([error(1 + int(k), np.flatnonzero(fold == k)) for k in parts[1:]], axis=1)
    mse, se = mean_and_standard_error(fold_mse)
    null_mse = covariance[:, 0, -1, -1:]
    train = error(0, slice(None)) / null_mse
    usual_end = (train[:, :-1] < NEARLY_EXACT) | (np.arange(grid.shape[1]) >= _NUM_LAMBDA - 1)
    ends = usual_end & far_enough(train[:, :-1], mse[:, :-1] / null_mse, train[:, -1:])
    past_the_end = ends.cumsum(axis=1) - ends > 0
    best, simplest = choose(np.where(past_the_end, np.inf, mse[:, :-1]), se[:, :-1])

    picks = np.column_stack([np.full(samples, -1), best, (best + simplest + 1) // 2, simplest])
    intercept = mean[:, 0, -1:] - np.vecdot(coef[:, 0], mean[:, :1, :-1])
    found = np.dstack([np.pad(grid, [(0, 0), (0, 1)]), mse, intercept, coef[:, 0]])
    found = found[np.arange(samples)[:, None], picks]
    if not longer and (too_short := ~ends.any(axis=1)).any():
        found[too_short] = _fit_samples(data[too_short], fold, l1_ratio, portion(report, 0.9, 1), longer=True)
    return found
