"""The teaching data sets. All but the diabetes data are drawn from a known truth, so a fit can be marked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.resources import files
from types import MappingProxyType

import numpy as np

from .arrays import Array
from .table import numbered_names

TIBSHIRANI_TRUTH = (3.0, 1.5, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Inputs and a response. `truth` (in the units of X) and `noise` (σ) are None for measured data."""

    X: Array
    y: Array
    names: tuple[str, ...]
    title: str
    truth: Array | None = None
    noise: float | None = None
    credit: str = ""
    response: str = "y"


def chain_correlation(inputs: int, correlation: float) -> Array:
    """The matrix correlation^|i − j|: neighbours are alike, and distant inputs hardly related."""
    position = np.arange(inputs)
    return np.asarray(float(correlation) ** np.abs(position[:, None] - position))


def chain_inputs(rng: np.random.Generator, rows: int, inputs: int, correlation: float) -> Array:
    """Standard normal inputs whose correlations are `chain_correlation`."""
    return rng.standard_normal((rows, inputs)) @ np.linalg.cholesky(chain_correlation(inputs, correlation)).T


def six_inputs(seed: int = 9) -> Dataset:
    """80 rows of six standardised inputs. x1, x3 and x6 matter; x2 shadows x1, and x4 shadows x3."""
    rng = np.random.default_rng(seed)
    z = rng.standard_normal((80, 6)).T
    X = np.column_stack([z[0], 0.75 * z[0] + 0.66 * z[1], z[2], 0.8 * z[2] + 0.6 * z[3], z[4], z[5]])
    truth, noise = np.array([3, 0, 1.5, 0, 0, -2]), 1.6
    y = X @ truth + noise * rng.standard_normal(80)
    scale = X.std(axis=0)
    return Dataset(
        (X - X.mean(axis=0)) / scale, y, numbered_names(6), "Six inputs, three that matter", truth * scale, noise
    )


def tibshirani(seed: int = 0, *, rows: int = 20, noise: float = 3.0, correlation: float = 0.5) -> Dataset:
    """One sample from the first example of the paper that introduced the lasso."""
    rng = np.random.default_rng(seed)
    X, truth = chain_inputs(rng, rows, 8, correlation), np.array(TIBSHIRANI_TRUTH)
    y = X @ truth + noise * rng.standard_normal(rows)
    credit = "Simulated after Tibshirani (1996), Regression shrinkage and selection via the lasso, example 1."
    return Dataset(X, y, numbered_names(8), "Tibshirani's example", truth, noise, credit)


def near_twins(seed: int = 0, *, correlation: float = 0.99) -> Dataset:
    """60 rows of four standardised inputs. x1 and x2 are nearly the same and matter equally; x4 is useless."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((60, 4))
    X[:, 1] = correlation * X[:, 0] + np.sqrt(1 - correlation**2) * X[:, 1]
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    truth, noise = np.array([1.5, 1.5, -1.0, 0.0]), 1.5
    return Dataset(X, X @ truth + noise * rng.standard_normal(60), numbered_names(4), "Near twins", truth, noise)


def thousand_inputs(seed: int = 0) -> Dataset:
    """200 rows of 1,000 independent inputs, of which 20 matter."""
    rng = np.random.default_rng(seed)
    X, truth, noise = rng.standard_normal((200, 1000)), np.zeros(1000), 2.0
    truth[rng.choice(1000, 20, replace=False)] = rng.choice([-1, 1], 20) * rng.uniform(1, 3, 20)
    y = X @ truth + noise * rng.standard_normal(200)
    return Dataset(X, y, numbered_names(1000), "1,000 inputs, 20 that matter", truth, noise)


def greedy_trap(seed: int = 0) -> Dataset:
    """60 rows of six standardised inputs, whose best pair, x1 and x2, both stepwise searches miss.

    y is x4 + x5 + x6, so backward stepwise holds on to those. x3 is a rough copy of their sum, so forward stepwise
    starts with it. x1 and x2 give the sum closely, but only together.
    """
    rng = np.random.default_rng(seed)
    z = rng.standard_normal((7, 60))
    signal = z[:3].sum(axis=0)
    X = np.column_stack([signal / 2 + 2 * z[3] + 0.7 * z[4], signal / 2 - 2 * z[3], signal + 1.3 * z[5], *z[:3]])
    scale, noise = X.std(axis=0), 0.4
    X, truth = (X - X.mean(axis=0)) / scale, scale * [0, 0, 0, 1, 1, 1]
    return Dataset(X, signal + noise * z[6], numbered_names(6), "A trap for greedy searches", truth, noise)


def diabetes() -> Dataset:
    """442 patients: ten measurements in their own units, and how far the disease had progressed a year later."""
    head, *lines = (files("shrinkage_core") / "diabetes.csv").read_text(encoding="utf-8").splitlines()
    (*names, response), rows = head.split(","), np.loadtxt(lines, delimiter=",")
    credit = "Efron, Hastie, Johnstone and Tibshirani (2004), Least angle regression; as shipped with scikit-learn."
    return Dataset(rows[:, :-1].copy(), rows[:, -1].copy(), tuple(names), "Diabetes", credit=credit, response=response)


# Saved links hold these keys, so they never change.
TEACHING_SETS: Mapping[str, Callable[[], Dataset]] = MappingProxyType(
    {
        "six": six_inputs,
        "tibshirani": tibshirani,
        "twins": near_twins,
        "trap": greedy_trap,
        "wide": thousand_inputs,
        "diabetes": diabetes,
    }
)
