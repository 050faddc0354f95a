import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import PredefinedSplit

import shrinkage_core as sc


def test_ridge_has_the_bias_and_variance_of_the_theory():
    result = sc.bias_variance(l1_ratio=0, lambdas=[0, 0.2, 3], rows=30, noise=2, correlation=0.8, samples=300)
    X = result.X
    for k, lam in enumerate(result.lambdas):
        hat = X @ np.linalg.solve(X.T @ X + 30 * lam * np.eye(8), X.T)
        assert_allclose(result.bias_squared[k], (((np.eye(30) - hat) @ X @ result.truth) ** 2).mean(), atol=1e-12)
        assert_allclose(result.variance[k], 4 * (hat**2).sum() / 30)


@pytest.mark.parametrize("l1_ratio", [1, 0.5])
def test_each_point_of_the_cloud_is_a_fit(l1_ratio):
    result = sc.bias_variance(l1_ratio=l1_ratio, lambdas=[0, 0.5, np.inf])
    assert_allclose([result.error[0], result.least_squares_error, result.test_error[0]], [3.6, 3.6, 12.6])
    for sample in (0, 199):
        fit = sc.elastic_net(
            result.X, result.X @ result.least_squares[:, sample], l1_ratio=l1_ratio, lambdas=result.lambdas
        )
        assert_allclose(result.estimates[:, :, sample], fit.coef, atol=1e-7)


def test_lasso_error_agrees_with_plain_sampling():
    result, rng = sc.bias_variance(lambdas=0.4, samples=4000), np.random.default_rng(1)
    signal = result.X @ result.truth
    fits = [sc.lasso(result.X, signal + 3 * rng.standard_normal(20), lambdas=0.4).coef[:, 0] for _ in range(400)]
    errors = ((np.array(fits) @ result.X.T - signal) ** 2).mean(axis=1)
    assert abs(result.error[0] - errors.mean()) < 4 * errors.std() / 20


def test_sparse_truth_favours_lasso_and_dense_truth_ridge():
    best = {
        (truth, a): sc.bias_variance(truth=truth, l1_ratio=a).error.min()
        for truth in ("sparse", "dense")
        for a in (0, 1)
    }
    assert best["sparse", 1] < best["sparse", 0] < 3.6 and best["dense", 0] < best["dense", 1] < 3.6


def test_a_new_seed_redraws_only_the_noise():
    first, second = sc.bias_variance(seed=1), sc.bias_variance(seed=2)
    assert_array_equal(first.X, second.X)
    assert (first.least_squares != second.least_squares).all()


@pytest.mark.parametrize(
    "settings", [{}, {"noise": 0.05}, {"rows": 9, "folds": 3}, {"l1_ratio": 0.5, "truth": "dense"}]
)
def test_the_simulation_is_the_library_run_on_each_sample(settings):
    result = sc.simulate(samples=6, **settings)
    cv = PredefinedSplit(result.fold)
    for sample, (X, y) in enumerate(zip(result.X, result.y, strict=True)):
        fit = sc.elastic_net(X, y, l1_ratio=settings.get("l1_ratio", 1), cv=cv)
        picks = {"min": fit.index_min_mse, "1se": fit.index_1se, "mid": (fit.index_min_mse + fit.index_1se) // 2}
        pairs = [(result.rules[rule], fit, index) for rule, index in picks.items()]
        for outcome, model, index in [*pairs, (result.least_squares, sc.least_squares(X, y, cv=cv), 0)]:
            assert_allclose(outcome.coef[:, sample], model.coef[:, index], atol=1e-6)
            assert_allclose(
                [outcome.cv_mse[sample], outcome.lambdas[sample]], [model.mse[index], model.lambdas[index]], rtol=1e-6
            )


def test_the_test_error_is_the_error_on_many_new_rows():
    result, new = sc.simulate(samples=1), sc.datasets.tibshirani(rows=200_000)
    predictions = sc.least_squares(result.X[0], result.y[0]).predict(new.X, 0)
    assert_allclose(result.least_squares.test_mse, ((new.y - predictions) ** 2).mean(), rtol=0.02)


def test_the_simulation_counts_negative_coefficients_too():
    result = sc.simulate(truth=[-3, 0, 2], noise=0.5, rows=60)
    assert result.rules["1se"].kept_share[[0, 2]].tolist() == [1, 1]
    assert 2 <= result.rules["1se"].mean_kept <= result.rules["mid"].mean_kept < result.rules["min"].mean_kept
    assert result.exact_share("1se") == pytest.approx(1 - result.rules["1se"].kept_share[1])


@pytest.mark.parametrize("experiment", [sc.bias_variance, sc.simulate])
@pytest.mark.parametrize(
    ("name", "value"),
    [("rows", 3), ("noise", -1), ("correlation", 1), ("truth", "none"), ("truth", []), ("samples", 0)],
)
def test_a_bad_setting_is_named(experiment, name, value):
    with pytest.raises(ValueError, match=rf"^{name} "):
        experiment(**{name: value})
