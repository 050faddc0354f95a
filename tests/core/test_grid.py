import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import shrinkage_core as sc

RNG = np.random.default_rng(0)
Z, NOISE = RNG.standard_normal((200, 6)), RNG.standard_normal(200)
YEAR = RNG.uniform(1990, 2020, 200)
HARD = {
    "one input explains nearly all": (Z, 1000 * Z[:, 0] + 5 * Z[:, 1] + NOISE),
    "dollars": (Z, 1e5 * (Z[:, 0] + Z[:, 1] + 0.3 * NOISE)),
    "the useful input has the smallest units": (Z * [5e8, 1e8, 1e7, 1e7, 1, 0.05], Z[:, 5] + 0.1 * NOISE),
    "a trend in powers of the year": (np.c_[YEAR, YEAR**2, Z], ((YEAR - 2005) / 10) ** 2 + 0.1 * NOISE),
}


@pytest.mark.parametrize("table", HARD)
@pytest.mark.parametrize("l1_ratio", [1, 0.5, 0])
@pytest.mark.parametrize("standardize", [True, False])
def test_cross_validation_does_as_well_as_least_squares(table, l1_ratio, standardize):
    X, y = HARD[table]
    options = {"l1_ratio": l1_ratio, "standardize": standardize, "num_lambda": 40}
    fit, usual = sc.elastic_net(X, y, cv=4, **options), sc.elastic_net(X, y, **options)
    assert fit.mse.min() < 1.01 * sc.least_squares(X, y, cv=4).mse[0]
    assert_array_equal(fit.lambdas[-len(usual.lambdas) :], usual.lambdas)
    assert_allclose(fit.lambdas[1:] / fit.lambdas[:-1], usual.lambdas[-1] / usual.lambdas[-2])


@pytest.mark.parametrize("l1_ratio", [1, 0.5, 0])
def test_the_longer_grid_holds_optimal_fits(awkward, violation, l1_ratio):
    for shape in [(30, 6), (18, 70)]:
        X, y = awkward(1, *shape)
        fit = sc.elastic_net(X, y, l1_ratio=l1_ratio, cv=3, num_lambda=15)
        assert violation(X, y, fit.lambdas, fit.coef, l1_ratio) < 2e-6


@pytest.mark.parametrize("method", [sc.lasso, sc.ridge])
@pytest.mark.parametrize("data", [sc.datasets.diabetes, sc.datasets.thousand_inputs])
def test_a_grid_that_was_long_enough_is_left_alone(method, data):
    rows = data()
    assert_array_equal(method(rows.X, rows.y, cv=3).lambdas, method(rows.X, rows.y).lambdas)


def test_a_wide_table_goes_on_while_its_error_falls_steeply():
    X = np.random.default_rng(1).standard_normal((60, 200))
    fit = sc.lasso(X, X[:, 0] + X[:, 1] + 0.002 * NOISE[:60], cv=5)
    assert fit.mse.min() < 3 * 0.002**2 and len(fit.lambdas) < 120


@pytest.mark.parametrize("cv", [None, 4])
@pytest.mark.parametrize("ratio", [0.01, 1e-4, 1e-9])
def test_a_given_ratio_is_honoured_in_full(cv, ratio):
    fit = sc.lasso(*HARD["one input explains nearly all"], lambda_ratio=ratio, cv=cv)
    assert len(fit.lambdas) == 100
    assert fit.lambdas[0] / fit.lambdas[-1] == pytest.approx(ratio)


@pytest.mark.parametrize("method", [sc.lasso, sc.ridge, sc.elastic_net])
def test_df_max_and_progress_hold_along_the_longer_grid(method):
    seen = []
    fit = method(*HARD["one input explains nearly all"], cv=4, df_max=5, progress=seen.append)
    assert 4 <= fit.df.max() <= 5
    assert seen == sorted(seen) and seen[-1] == 1


def test_a_constant_response_and_a_single_lambda_end_at_once():
    assert not sc.lasso(Z, np.full(200, 3.0), cv=4).coef.any()
    assert len(sc.lasso(Z, NOISE, cv=4, num_lambda=1).lambdas) == 1


def test_the_comparison_reaches_the_best_lambda_too():
    least_squares, *others = sc.compare_methods(*HARD["one input explains nearly all"]).contenders
    assert max(one.test_mse for one in others) < 1.1 * least_squares.test_mse


@pytest.mark.parametrize("options", [{}, {"weights": 1 + np.arange(200) % 3}, {"intercept": False}])
@pytest.mark.parametrize("unit", [1e-6, 1e3, 1e8])
def test_the_default_mix_gives_the_same_model_in_any_units(options, unit):
    y = 2 + Z[:, 0] + Z[:, 1] + NOISE
    one, other = (
        sc.elastic_net(Z, response, l1_ratio=sc.default_l1_ratio(response, **options), cv=4, **options)
        for response in (y, y * unit)
    )
    assert one.index_1se == other.index_1se and one.df[one.index_1se] < 6
    assert_allclose(other.coef / unit, one.coef, atol=1e-5)
    nets = [sc.compare_methods(Z, response, cv=3, **options).contenders[3] for response in (y, y * unit)]
    assert_allclose(nets[1].coef / unit, nets[0].coef, atol=1e-5)


def test_the_default_mix_is_one_half_in_glmnets_notation():
    y = 5e4 * NOISE
    assert sc.to_notation("glmnet", 3.0, sc.default_l1_ratio(y), rows=200, y_scale=y.std())[1] == pytest.approx(0.5)
    assert sc.default_l1_ratio([0, 6, np.nan]) == 0.75
    assert sc.default_l1_ratio([7, 7]) == 0.5
