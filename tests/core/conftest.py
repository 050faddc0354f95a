"""Awkward random problems, and a check of the optimality conditions that shares no code with the solvers."""

import numpy as np
import pytest


def _plain(rng, rows, inputs):
    return rng.standard_normal((rows, inputs))


def _correlated(rng, rows, inputs):
    return rng.standard_normal((rows, 1)) + 10 ** rng.uniform(-2, 0) * _plain(rng, rows, inputs)


def _zero_one(rng, rows, inputs):
    return 1.0 * (rng.random((rows, inputs)) < rng.choice([0.05, 0.2, 0.5]))


def _indicators(rng, rows, inputs):
    """Every level of two factors, so that each factor's columns sum to the intercept."""
    sizes = (inputs + 1) // 2, max(inputs // 2, 1)
    return np.column_stack([np.eye(levels)[rng.integers(levels, size=rows)] for levels in sizes])


def _copies(rng, rows, inputs):
    X = _plain(rng, rows, max(inputs // 2, 1))
    return X[:, rng.integers(X.shape[1], size=inputs)] * rng.choice([1, -1, 2.5, 0], inputs)


def _collinear(rng, rows, inputs):
    rank = max(inputs // 2, 1)
    return rng.integers(-2, 3, (rows, rank)) @ rng.integers(-1, 2, (rank, inputs)) * 0.1


def _nearly_collinear(rng, rows, inputs):
    X = rng.choice([_copies, _collinear])(rng, rows, inputs)
    return X + 10 ** rng.uniform(-9, -3) * _plain(rng, rows, inputs)


def _powers(rng, rows, inputs):
    return rng.random((rows, 1)) ** np.arange(1, min(inputs, 12) + 1)


def _ties(rng, rows, inputs):
    return rng.choice([-1.0, 1.0], (rows, inputs))


def _scales(rng, rows, inputs):
    return (_correlated(rng, rows, inputs) + rng.choice([0, 1e5], inputs)) * 10 ** rng.uniform(-9, 9, inputs)


def _outliers(rng, rows, inputs):
    return _plain(rng, rows, inputs) * np.where(rng.random((rows, inputs)) < 0.03, 1e6, 1)


KINDS = {
    make.__name__[1:]: make
    for make in (
        _plain,
        _correlated,
        _zero_one,
        _indicators,
        _copies,
        _collinear,
        _nearly_collinear,
        _powers,
        _ties,
        _scales,
        _outliers,
    )
}


def make_awkward(kind, seed, rows, inputs):
    rng = np.random.default_rng(seed)
    X = KINDS[kind](rng, rows, inputs)
    if kind in ("ties", "zero_one", "indicators"):  # whole numbers throughout give exact ties
        return X, X[:, :3].sum(axis=1) + rng.integers(2) * rng.integers(-1, 2, rows)
    unit = (X - X.mean(axis=0)) / np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    y = unit[:, :4] @ rng.standard_normal(min(4, X.shape[1])) + rng.choice([0, 0.1, 1, 1]) * rng.standard_normal(rows)
    return X, y * 10 ** rng.uniform(-12, 12) if kind == "scales" else y


def worst_violation(X, y, lambdas, coef, l1_ratio=1.0, weights=None, standardize=True, intercept=True):
    """The largest miss of an optimality condition, as a share of the lasso's largest λ."""
    X, y = np.asarray(X, dtype=np.longdouble), np.asarray(y, dtype=np.longdouble)
    weights = np.ones(len(y)) if weights is None else np.asarray(weights)
    X, y, weights = X[weights > 0], y[weights > 0], weights[weights > 0] / np.longdouble(weights.sum())
    if intercept:
        X, y = X - X[0], y - y[0]
        X, y = X - weights @ X, y - weights @ y
    spread = np.sqrt(weights @ X**2)
    assert not coef[spread == 0].any()
    scale = np.where(spread > 0, spread, 1) if standardize and intercept else np.ones(X.shape[1])
    X, coef = X / scale, coef * scale[:, None]
    finite = np.isfinite(lambdas)
    assert not coef[:, ~finite].any()
    coef, lambdas = coef[:, finite], np.asarray(lambdas)[finite]
    correlation = (X.T * weights) @ (y[:, None] - X @ coef) - lambdas * (1 - l1_ratio) * coef
    miss = np.where(
        coef == 0, np.abs(correlation) - lambdas * l1_ratio, np.abs(correlation - lambdas * l1_ratio * np.sign(coef))
    )
    largest = max(np.abs((weights * y) @ X).max(), 1e-6 * np.sqrt(weights @ y**2) * (spread / scale).max())
    return float(miss.max(initial=0) / largest) if largest else float(np.abs(coef).max(initial=0))


@pytest.fixture(params=KINDS)
def awkward(request):
    """A function of (seed, rows, inputs) that gives X and y, for each kind of awkwardness in turn."""
    return lambda seed, rows, inputs: make_awkward(request.param, seed, rows, inputs)


@pytest.fixture
def violation():
    return worst_violation
