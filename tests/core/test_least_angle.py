import numpy as np
import pytest
from numpy.testing import assert_allclose

import shrinkage_core as sc

SIX = sc.datasets.six_inputs()


@pytest.mark.parametrize("shape", [(6, 4), (40, 10), (10, 30)])
def test_the_lasso_modification_is_optimal_at_and_between_knots(awkward, violation, shape):
    for seed in range(4):
        X, y = awkward(seed, *shape)
        path = sc.lar(X, y, lasso=True)
        assert (np.diff(path.lambdas) < 0).all() and path.lambdas[-1] == 0
        lambdas = np.r_[path.lambdas, (path.lambdas[1:] + path.lambdas[:-1]) / 2]
        assert violation(X, y, lambdas, path.coef_at(lambdas)) < 1e-6


@pytest.mark.parametrize("shape", [(40, 10), (10, 30)])
def test_active_inputs_stay_equally_correlated_until_least_squares(awkward, violation, shape):
    X, y = awkward(0, *shape)
    path = sc.lar(X, y)
    assert violation(X, y, [0], path.coef[:, -1:]) < 1e-6
    unit = (X - path.x_mean) / np.where(path.x_scale > 0, path.x_scale, np.inf)
    correlations, slack = unit.T @ (y[:, None] - path.predict(X)) / len(y), 1e-6 * path.lambdas[0]
    assert_allclose(path.correlations, correlations, atol=slack)
    assert_allclose(np.abs(correlations) * path.active, path.lambdas * path.active, atol=slack)


def test_the_diabetes_path_of_efron_and_others():
    data = sc.datasets.diabetes()
    plain, lasso = sc.lar(data.X, data.y), sc.lar(data.X, data.y, lasso=True)
    assert [event.input + 1 for event in plain.events] == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1]
    assert lasso.events == (*plain.events, sc.LarEvent(10, 6, "leave"), sc.LarEvent(11, 6, "enter"))
    fit = sc.lasso(data.X, data.y)
    assert_allclose(lasso.coef_at(fit.lambdas), fit.coef, atol=1e-8)
    assert_allclose(lasso.rss, ((data.y[:, None] - data.X @ lasso.coef - lasso.intercept) ** 2).sum(axis=0))


@pytest.mark.parametrize("size", [1, 1e-30])
def test_tied_inputs_enter_at_one_knot(size):
    X = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    path = sc.lar(X, 2 * size * X.sum(axis=1))
    assert_allclose(path.lambdas / size, [2, 0])
    assert_allclose(path.coef / size, [[0, 2], [0, 2]])
    assert path.events == (sc.LarEvent(0, 0, "enter"), sc.LarEvent(0, 1, "enter"))


def test_a_constant_response_has_no_steps():
    assert sc.lar(SIX.X, np.ones(80)).events == ()
    assert sc.forward_stagewise(SIX.X, np.ones(80)).coef.shape == (6, 1)


def test_stagewise_nudges_the_most_correlated_input():
    path = sc.forward_stagewise(3 * SIX.X, SIX.y, step=0.05)
    correlations = SIX.X.T @ (SIX.y[:, None] - path.predict(3 * SIX.X)) / 80
    moved = np.abs(correlations[:, :-1]).argmax(axis=0)
    assert path.moved.tolist() == moved.tolist()
    assert_allclose(
        np.diff(path.standardized_coef), 0.05 * np.sign(correlations[:, :-1]) * np.eye(6)[:, moved], atol=1e-12
    )
    assert path.finished and (np.diff(path.rss) < 0).all() and np.abs(correlations[:, -1]).max() <= 0.025
    assert not sc.forward_stagewise(SIX.X, SIX.y, max_steps=5).finished


def test_small_stagewise_steps_follow_the_lasso():
    path = sc.forward_stagewise(SIX.X, SIX.y, step=0.003)
    lasso = sc.lar(SIX.X, SIX.y, lasso=True).coef_at(np.abs(path.correlations).max(axis=0))
    assert_allclose(path.coef, lasso, atol=0.02)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_last_knot_is_written_without_a_minus(sign):
    data = sc.datasets.tibshirani()
    assert str(sc.lar(data.X, sign * data.y, lasso=True).lambdas[-1]) == "0.0"
