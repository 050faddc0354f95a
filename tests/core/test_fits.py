import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import ElasticNet, Ridge

import shrinkage_core as sc

U, V = np.array([1.0, 1, -1, -1]), np.array([1.0, -1, 1, -1])
UV, Y = np.c_[U, V], 10 + 3 * U + V
SIX = sc.datasets.six_inputs()
PENALTIES = [1, 0.5, 0]


@pytest.mark.parametrize("shape", [(5, 3), (40, 8), (12, 30), (20, 70)])
@pytest.mark.parametrize("l1_ratio", [1, 0.999999, 0.5, 1e-4, 0])
def test_every_fit_is_optimal_on_awkward_data(awkward, violation, shape, l1_ratio):
    for seed in range(3):
        X, y = awkward(seed, *shape)
        weights = 10 ** np.random.default_rng(seed).uniform(-3, 3, len(y)) if seed == 1 else None
        options = {"l1_ratio": l1_ratio, "weights": weights, "standardize": seed != 2}
        fit = sc.elastic_net(X, y, num_lambda=12, **options)
        assert violation(X, y, fit.lambdas, fit.coef, **options) < 1e-6
        fit = sc.elastic_net(X, y, lambdas=[np.inf, 0, 0.01 * y.std()], **options)
        assert violation(X, y, fit.lambdas, fit.coef, **options) < 1e-6


@pytest.mark.parametrize(("l1_ratio", "want"), [(1, [2, 0]), (0.5, [5 / 3, 1 / 3]), (0, [1.5, 0.5])])
def test_orthonormal_inputs_by_hand(l1_ratio, want):
    fit = sc.elastic_net(UV, Y, l1_ratio=l1_ratio, lambdas=1)
    assert_allclose(fit.coef[:, 0], want)
    assert_allclose(fit.intercept, 10)
    assert_allclose(fit.mse, ((3 - want[0]) ** 2 + (1 - want[1]) ** 2))


@pytest.mark.parametrize("intercept", [True, False])
def test_unstandardised_fits_match_scikit_learn(intercept):
    X, options = SIX.X * [1, 5, 0.2, 1, 3, 1] + 2, {"standardize": False, "intercept": intercept, "lambdas": 0.3}
    peers = {
        0: Ridge(0.3 * 80),
        0.4: ElasticNet(0.3, l1_ratio=0.4, tol=1e-13),
        1: ElasticNet(0.3, l1_ratio=1, tol=1e-13),
    }
    for l1_ratio, peer in peers.items():
        peer.set_params(fit_intercept=intercept, max_iter=10**5).fit(X, SIX.y)
        fit = sc.elastic_net(X, SIX.y, l1_ratio=l1_ratio, **options)
        assert_allclose(fit.coef[:, 0], peer.coef_, atol=1e-8)
        assert_allclose(fit.predict(X, 0), peer.predict(X), atol=1e-7)
        assert_allclose(fit.intercept[0], peer.intercept_, atol=1e-7)


def test_without_an_intercept_nothing_is_standardised_and_a_column_of_ones_counts():
    fit = sc.lasso(np.c_[np.ones(4), 2 * U, np.zeros(4)], Y, lambdas=1, intercept=False)
    assert_allclose(fit.coef[:, 0], [9, 1.25, 0])
    assert not fit.standardize and fit.intercept[0] == 0


@pytest.mark.parametrize("l1_ratio", [1, 0.3])
def test_default_grid_starts_at_the_smallest_lambda_with_all_zeros(l1_ratio):
    fit = sc.elastic_net(SIX.X, SIX.y, l1_ratio=l1_ratio)
    top = np.abs(SIX.X.T @ SIX.y).max() / 80 / l1_ratio
    assert_allclose(fit.lambdas, np.geomspace(1e-4 * top, top, 100))
    assert fit.df[-1] == 0 < fit.df[-2]
    short = sc.elastic_net(SIX.X, SIX.y, l1_ratio=l1_ratio, num_lambda=3, lambda_ratio=0)
    assert_allclose(short.lambdas, [0, top / 100, top])


@pytest.mark.parametrize("l1_ratio", PENALTIES)
@pytest.mark.parametrize("inputs", [6, 200])
def test_default_grid_ends_at_the_first_nearly_exact_fit(l1_ratio, inputs):
    X = np.random.default_rng(0).standard_normal((30, inputs))
    y = X[:, 0] - X[:, 1]
    fit = sc.elastic_net(X, y, l1_ratio=l1_ratio)
    assert fit.train_mse[0] < 0.001 * y.var() <= fit.train_mse[1]
    assert len(sc.elastic_net(X, y, l1_ratio=l1_ratio, lambdas=[1e-7, 1e-6, 1e-6, 1]).lambdas) == 4


@pytest.mark.parametrize("l1_ratio", PENALTIES)
@pytest.mark.parametrize("df_max", [1, 3, 5])
def test_df_max_ends_the_path_before_the_first_larger_fit(l1_ratio, df_max):
    whole = sc.elastic_net(SIX.X, SIX.y, l1_ratio=l1_ratio)
    cut = sc.elastic_net(SIX.X, SIX.y, l1_ratio=l1_ratio, df_max=df_max, cv=4)
    assert_array_equal(cut.lambdas, whole.lambdas[np.flatnonzero(whole.df > df_max)[-1] + 1 :])


def test_ridge_spans_its_degrees_of_freedom():
    fit = sc.ridge(SIX.X, SIX.y)
    traces = [np.trace(SIX.X @ np.linalg.solve(SIX.X.T @ SIX.X + 80 * lam * np.eye(6), SIX.X.T)) for lam in fit.lambdas]
    assert_allclose(fit.df, traces)
    assert fit.df[0] > 5.99 and fit.df[-1] < 0.06
    assert_allclose(sc.ridge(np.c_[U, U, V], Y, lambdas=[0, np.inf]).df, [2, 0])


@pytest.mark.parametrize("l1_ratio", PENALTIES)
def test_lambda_zero_is_least_squares_even_where_the_gram_matrix_is_too_coarse(l1_ratio):
    rng = np.random.default_rng(0)
    x, y = rng.random(60), rng.standard_normal(60)
    want = np.polynomial.Chebyshev.fit(x, y, 11)(x)
    X = x[:, None] ** np.arange(1, 12)
    assert_allclose(sc.elastic_net(X, y, l1_ratio=l1_ratio, lambdas=0).predict(X, 0), want, atol=1e-5)


@pytest.mark.parametrize("l1_ratio", [1, 0.01])
def test_tiny_penalties_on_powers_of_one_input(violation, l1_ratio):
    for seed in range(15):
        rng = np.random.default_rng(seed)
        X, y = rng.random((16, 1)) ** np.arange(1, 13), rng.standard_normal(16)
        fit = sc.elastic_net(X, y, l1_ratio=l1_ratio, lambdas=[0, 1e-8, 1e-7, 1e-3], cv=3)
        assert violation(X, y, fit.lambdas, fit.coef, l1_ratio) < 1e-6


def test_identical_columns():
    assert_allclose(sc.lasso(np.c_[U, U, V], Y, lambdas=0.5).coef[:, 0], [2.5, 0, 0.5])
    assert_allclose(sc.least_squares(np.c_[U, U, V], Y).coef[:, 0], [1.5, 1.5, 1])


@pytest.mark.parametrize("l1_ratio", PENALTIES)
def test_constant_columns_and_responses(l1_ratio):
    X = np.c_[U, [0.1 + 0.2, 0.3, 0.3, 0.3], np.full(4, 1e9)]
    assert not sc.elastic_net(X, Y, l1_ratio=l1_ratio, lambda_ratio=0).coef[1:].any()
    for inputs, y in [(UV, np.full(4, 0.1)), (X[:, 1:], Y), (UV, U * V)]:
        fit = sc.elastic_net(inputs, y, l1_ratio=l1_ratio, cv=2)
        assert np.isfinite(fit.lambdas).all() and not fit.coef.any()
        assert_allclose(fit.intercept, y.mean())


@pytest.mark.parametrize("l1_ratio", PENALTIES)
def test_weights_act_as_repeated_rows(l1_ratio):
    times = np.arange(80) % 4
    weighted = sc.elastic_net(SIX.X, SIX.y, l1_ratio=l1_ratio, weights=1e300 * times)
    repeated = sc.elastic_net(SIX.X.repeat(times, axis=0), SIX.y.repeat(times), l1_ratio=l1_ratio)
    for field in ("lambdas", "coef", "intercept", "mse", "x_scale"):
        assert_allclose(getattr(weighted, field), getattr(repeated, field), atol=1e-9)
    assert (weighted.rows_used, weighted.rows_dropped) == (60, 20)


def test_units_and_offsets_change_nothing_else():
    units = np.array([1e-200, 1e200, 1, 1e-9, 1e9, 1])
    plain = sc.lasso(SIX.X, SIX.y, cv=5)
    scaled = sc.lasso(SIX.X * units + [0, 0, 1e6, 0, 0, 0], (SIX.y + 1e5) * 1e-100, cv=5)
    assert_allclose(scaled.standardized_coef * 1e100, plain.coef, atol=1e-8)
    assert_allclose(scaled.se * 1e200, plain.se, rtol=1e-7)
    assert scaled.index_1se == plain.index_1se


def test_a_data_frame_gives_names_and_loses_its_incomplete_rows():
    frame = pd.DataFrame(
        {"u": pd.array([1, 1, None, -1, -1, 5], dtype="Int64"), "v": [True, False, True, True, False, True]}
    )
    fit = sc.lasso(frame, pd.Series([14, 12, 99, 8, 6, None]), lambdas=0.5)
    assert fit.predictor_names == ("u", "v") and fit.used.tolist() == [True, True, False, True, True, False]
    assert_allclose(fit.coef[:, 0], [2.5, 1])
    assert_allclose(fit.predict(frame[["v", "u"]])[:3, 0], [13, 12, np.nan])


def test_the_arguments_are_left_alone():
    X, y, weights, lambdas = arrays = SIX.X.copy(), SIX.y.copy(), np.ones(80), np.array([0.1, 1, 0])
    for array in arrays:
        array.flags.writeable = False
    assert sc.elastic_net(X, y, weights=weights, lambdas=lambdas, cv=3).lambdas.tolist() == [0, 0.1, 1]


def test_rel_tol_is_honoured(violation):
    X, y = sc.datasets.diabetes().X, sc.datasets.diabetes().y
    loose = sc.elastic_net(X, y, rel_tol=0.1)
    assert 1e-6 < violation(X, y, loose.lambdas, loose.coef, 0.5) < 0.1


@pytest.mark.parametrize("l1_ratio", [1, 0])
def test_a_spoiled_fit_is_mended_or_refused(monkeypatch, l1_ratio):
    want = sc.elastic_net(SIX.X, SIX.y, l1_ratio=l1_ratio, cv=3)
    for solver in ("_lasso_path", "ridge_path"):
        monkeypatch.setattr(f"shrinkage_core.solvers.path.{solver}", lambda *_: np.ones((4, 100, 6)))
    assert_allclose(sc.elastic_net(SIX.X, SIX.y, l1_ratio=l1_ratio, cv=3).mse, want.mse)
    monkeypatch.setattr("shrinkage_core.solvers.gram.StoredGram.solve", lambda _, free, *__: 0.0 * free)
    with pytest.raises(sc.ConvergenceError):
        sc.elastic_net(SIX.X, SIX.y, l1_ratio=l1_ratio, cv=3)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[
            ("X", X)
            for X in (U, np.ones((4, 0)), np.ones((4, 2, 2)), UV.astype(str), UV * 1j, UV * np.inf, UV * np.nan)
        ],
        *[("X", X) for X in ([[1, 2], [3]], None, pd.DataFrame({"day": pd.date_range("2020", periods=4), "u": U}))],
        *[("y", y) for y in (Y[:3], UV, list("abcd"), pd.Series(list("1234")), Y * 1e200)],
        *[("weights", weights) for weights in ([1, 1], [1, 1, 1, -1], [0, 0, 0, 0], [1, 1, 1, np.inf], "equal")],
        *[("lambdas", lambdas) for lambdas in (-1, [1, np.nan], [], [[1, 2]], "1")],
        *[("l1_ratio", l1_ratio) for l1_ratio in (-0.1, 1.1, np.nan, "1", None)],
        *[("num_lambda", 0), ("num_lambda", 2.5), ("lambda_ratio", 1), ("lambda_ratio", -1), ("df_max", -1)],
        *[("rel_tol", 0), ("standardize", "no"), ("intercept", "no"), ("n_jobs", 0), ("seed", -1), ("progress", 3)],
        *[("predictor_names", ["u"]), ("predictor_names", "uv")],
    ],
)
def test_a_bad_argument_is_named(name, value):
    with pytest.raises(ValueError, match=rf"^{name} "):
        sc.elastic_net(**{"X": UV, "y": Y, name: value})


def test_errors_say_where():
    with pytest.raises(ValueError, match="'tall' in column 'height'"):
        sc.lasso(pd.DataFrame({"u": U, "height": [1, 2, "tall", 4]}), Y)
    with pytest.raises(ValueError, match="at least 2 rows"):
        sc.lasso([[1]], [1])
    with pytest.raises(ValueError, match=r"^df_max "):
        sc.lasso(UV, Y, lambdas=0.1, df_max=1)
