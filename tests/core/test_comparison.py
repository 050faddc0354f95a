import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, LinearRegression, Ridge

from shrinkage_core.comparison import compare_methods


def problem(rows=80, inputs=6, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, inputs)) * rng.uniform(0.1, 10, inputs)
    return X, 5 + 3 * X[:, 0] / X[:, 0].std() + rng.normal(size=rows), rng.uniform(0.5, 2, rows)


def test_each_method_matches_scikit_learn_on_the_training_rows():
    X, y, weights = problem()
    result = compare_methods(X, y, weights=weights, l1_ratio=0.3)
    train, test = result.train, result.test
    assert sorted([*train, *test]) == list(range(80))
    assert len(test) == 20
    scale = np.sqrt(np.diag(np.cov(X[train].T, aweights=weights[train], bias=True)))
    _, ridge, lasso, net, _ = result.contenders
    peers = [
        LinearRegression(),
        Ridge(alpha=ridge.lam * weights[train].sum()),
        ElasticNet(alpha=lasso.lam, l1_ratio=1, tol=1e-12),
        ElasticNet(alpha=net.lam, l1_ratio=0.3, tol=1e-12),
        LinearRegression(),
    ]
    for contender, peer in zip(result.contenders, peers, strict=True):
        Z = (X / scale)[:, contender.coef != 0] if contender.name == "forward stepwise" else X / scale
        predicted = peer.fit(Z[train], y[train], sample_weight=weights[train]).predict(Z[test])
        np.testing.assert_allclose(contender.intercept + X[test] @ contender.coef, predicted, atol=1e-5)
        assert contender.test_mse == pytest.approx(np.average((y[test] - predicted) ** 2, weights=weights[test]), 1e-5)


@pytest.mark.parametrize("shape", [(80, 6), (30, 90), (6, 2)])
def test_the_held_out_rows_change_no_fit(shape):
    X, y, _ = problem(*shape)
    before = compare_methods(X, y)
    X[before.test] *= 7
    y[before.test] += 50
    after = compare_methods(X, y)
    for one, other in zip(before.contenders, after.contenders, strict=True):
        assert (one.lam, one.intercept, one.coef.tolist()) == (other.lam, other.intercept, other.coef.tolist())
        assert one.test_mse != other.test_mse


def test_standard_errors_and_the_null_model():
    X, y, _ = problem()
    X[3, 1] = np.nan
    result = compare_methods(X, y)
    test = result.test
    assert 3 not in [*result.train, *test]
    errors = {one: (y[test] - one.intercept - X[test] @ one.coef) ** 2 for one in result.contenders}
    for one, squares in errors.items():
        assert one.test_se == pytest.approx(squares.std(ddof=1) / np.sqrt(len(test)))
        assert one.gap_se == pytest.approx((squares - errors[result.best]).std(ddof=1) / np.sqrt(len(test)))
    assert result.null_mse == pytest.approx(np.mean((y[test] - y[result.train].mean()) ** 2))


def test_with_many_useless_inputs_lasso_wins_and_one_standard_error_shrinks_more():
    X, y, _ = problem(60, 100)
    least_squares, _, lasso, *_ = compare_methods(X, y).contenders
    assert lasso.test_mse < least_squares.test_mse / 2
    assert compare_methods(X, y, rule="1se").contenders[2].lam > lasso.lam


def test_large_units_of_y_do_not_handicap_the_elastic_net():
    X, y, _ = problem()
    least_squares, _, _, net, _ = compare_methods(X, y * 1e6).contenders
    assert net.test_mse < 1.2 * least_squares.test_mse


def test_progress_rises_to_one():
    seen = []
    compare_methods(*problem()[:2], progress=seen.append)
    assert seen == sorted(seen)
    assert seen[-1] == 1


@pytest.mark.parametrize("option", [{"test_share": 0}, {"rule": "best"}, {"cv": 1}])
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=f"^{next(iter(option))}"):
        compare_methods(*problem()[:2], **option)
