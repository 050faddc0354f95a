"""Paths with so many inputs that they are followed on working sets."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

import shrinkage_core as sc
from shrinkage_core.solvers.tableau import Tableau, sweep_first

SHAPES = [(60, 400), (300, 200)]


def chained(rows, inputs, rho, seed=0):
    """Each input has correlation `rho` with the next."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((rows, inputs))
    for j in range(1, inputs):
        X[:, j] = rho * X[:, j - 1] + np.sqrt(1 - rho**2) * X[:, j]
    y = X[:, :: inputs // 8] @ rng.standard_normal(8) + 2 * rng.standard_normal(rows)
    return X, y / y.std()


@pytest.fixture
def no_fallback(monkeypatch):
    monkeypatch.setattr("shrinkage_core.solvers.path._walk", lambda *_: pytest.fail("screening gave up"))


@pytest.mark.parametrize("l1_ratio", [1, 0.5, 0.1])
@pytest.mark.parametrize("rho", [0, 0.95])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_path_is_exact_and_each_fold_is_as_if_alone(shape, rho, l1_ratio, violation, no_fallback):
    X, y = chained(*shape, rho)
    fold = np.arange(len(y)) % 3
    pairs = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(3)]
    fit = sc.elastic_net(X, y, l1_ratio=l1_ratio, lambda_ratio=0.005, cv=pairs)
    assert violation(X, y, fit.lambdas, fit.coef, l1_ratio) < 1e-11
    for (train, test), errors in zip(pairs, fit.fold_mse, strict=True):
        alone = sc.elastic_net(X[train], y[train], l1_ratio=l1_ratio, lambdas=fit.lambdas)
        assert violation(X[train], y[train], alone.lambdas, alone.coef, l1_ratio) < 1e-11
        assert_allclose(errors, np.mean((y[test, None] - alone.intercept - X[test] @ alone.coef) ** 2, axis=0), 1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_awkward_tables_meet_the_conditions(awkward, seed, violation):
    rng = np.random.default_rng(seed)
    X, y = awkward(seed, *SHAPES[seed % 2])
    options = {"l1_ratio": [1, 0.999, 0.5, 1][seed], "weights": rng.random(len(y)), "standardize": seed != 2}
    fit = sc.elastic_net(X, y, num_lambda=[100, 8][seed // 2], lambda_ratio=1e-3, cv=2, **options)
    assert violation(X, y, fit.lambdas, fit.coef, **options) < 1e-6


@pytest.mark.parametrize("l1_ratio", [1, 0.5])
def test_a_working_set_that_keeps_missing_inputs_gives_the_same_fits(monkeypatch, l1_ratio, no_fallback):
    X, y = chained(60, 400, 0.7)
    want = sc.elastic_net(X, y, l1_ratio=l1_ratio, cv=4)
    monkeypatch.setattr("shrinkage_core.solvers.forecast._MARGIN", 0.01)
    monkeypatch.setattr("shrinkage_core.solvers.screening._CANDIDATES", 2)
    got = sc.elastic_net(X, y, l1_ratio=l1_ratio, cv=4)
    assert_allclose(got.coef, want.coef, atol=1e-10)
    assert_allclose(got.fold_mse, want.fold_mse, rtol=1e-6)


def test_a_drift_that_is_not_corrected_costs_only_time(monkeypatch, violation, no_fallback):
    monkeypatch.setattr("shrinkage_core.solvers.drift._MOST_ROUNDS", 1)
    X, y = chained(60, 400, 0.7)
    fit = sc.elastic_net(X, y, num_lambda=20, lambda_ratio=0.01)
    assert violation(X, y, fit.lambdas, fit.coef, 0.5) < 1e-7


def test_newtons_method_takes_over_when_far_more_inputs_are_active_than_there_are_rows(violation):
    X, y = chained(20, 400, 0)
    fit = sc.elastic_net(X, y, l1_ratio=0.002, lambda_ratio=0.001, cv=3)
    assert fit.df.max() > 200
    assert violation(X, y, fit.lambdas, fit.coef, 0.002) < 1e-8


def test_the_lasso_at_a_far_lambda_or_at_zero_lies_on_the_path_of_least_angle_regression():
    X, y = chained(40, 400, 0.3)
    lambdas = [0, 1e-6, 1e-3]
    assert_allclose(sc.lasso(X, y, lambdas=lambdas).coef, sc.lar(X, y, lasso=True).coef_at(lambdas), atol=1e-8)


def test_the_elastic_net_at_zero_is_least_squares_in_every_fold():
    X, y = chained(100, 40, 0.5)
    X = np.column_stack([X, X[:, 0] + X[:, 1]])
    assert_allclose(sc.elastic_net(X, y, lambdas=[0, 0.1], cv=5).mse[0], sc.least_squares(X, y, cv=5).mse[0])


def test_inputs_that_tie_at_the_largest_lambda_are_exactly_zero_there():
    X = np.eye(200)[:40]
    assert sc.elastic_net(X, np.arange(40) % 2, df_max=10).df.tolist() == [0]


def test_nothing_to_fit(no_fallback):
    assert not sc.elastic_net(chained(60, 400, 0)[0], np.ones(60), cv=3).coef.any()


@pytest.mark.parametrize("own", [0, 1e-2])
def test_thousands_of_like_inputs_never_share_a_matrix(own, violation):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((30, 1)) + own * rng.standard_normal((30, 6000))
    y = X[:, 0] + rng.standard_normal(30)
    tracemalloc.start()
    fit = sc.lasso(X, y, num_lambda=20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * X.nbytes
    assert violation(X, y, fit.lambdas, fit.coef) < 1e-8


@pytest.mark.parametrize("seed", range(3))
def test_nearly_collinear_inputs_do_not_send_the_path_in_circles(seed, monkeypatch, violation):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((60, 3)) @ rng.standard_normal((3, 300)) + 1e-3 * rng.standard_normal((60, 300))
    y, sweep, sweeps = X[:, 0] + rng.standard_normal(60), Tableau.sweep, []
    monkeypatch.setattr(Tableau, "sweep", lambda *arguments: sweeps.append(1) or sweep(*arguments))
    fit = sc.lasso(X, y, lambda_ratio=1e-6, num_lambda=30, cv=4)
    assert len(sweeps) < 800
    assert violation(X, y, fit.lambdas, fit.coef) < 1e-6


def swept(matrix, active):
    """The tableau by its definition, with the active inputs first."""
    inverse, across = np.linalg.inv(matrix[:active, :active]), matrix[:active, active:]
    rest = matrix[active:, active:] - across.T @ inverse @ across
    return np.block([[2 * np.eye(active) - inverse, inverse @ across], [across.T @ inverse, rest]])


def test_a_tableau_is_the_same_whether_built_at_once_or_carried_over():
    matrix = np.cov(np.random.default_rng(0).standard_normal((90, 200)))
    first = matrix[:80, :80].copy()
    sweep_first(first, 70)
    assert_allclose(first, swept(matrix[:80, :80], 70), atol=1e-12)

    tableau = Tableau(first[None])
    for chosen, leaving in [(75, False), (0, True), (76, False)]:
        tableau.sweep(np.array([chosen]), np.array([leaving]), np.array([True]))
    kept = np.array([75, *range(1, 70), 0, 76])  # as after the first two sweeps
    order, carried = np.r_[kept, 85:90], np.empty((77, 77))
    tableau.carry_over(0, 2, kept, 70, matrix[85:][:, order], out=carried)
    assert_allclose(carried, swept(matrix[np.ix_(order, order)], 70), atol=1e-12)
