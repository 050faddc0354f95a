"""The step-by-step solvers, principal components, notations and data sets."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import shrinkage_core as sc

SIX = sc.datasets.six_inputs()
MOMENTS = sc.moments(SIX.X, SIX.y)


@pytest.mark.parametrize("method", ["coordinate_descent", "admm"])
@pytest.mark.parametrize("l1_ratio", [1, 0.5, 0])
@pytest.mark.parametrize("lam", [0, 0.3, np.inf])
def test_both_solvers_reach_the_fit(method, l1_ratio, lam):
    start = np.arange(6.0)
    trace = sc.trace_solver(method, MOMENTS.gram, MOMENTS.correlations, lam, l1_ratio, start, max_steps=2000)
    assert trace.converged and trace.violation[-1] < 1e-4 + (lam == np.inf) * 10
    assert_array_equal(trace.coef[:, 0], start)
    assert_allclose(
        trace.coef[:, -1], sc.elastic_net(SIX.X, SIX.y, l1_ratio=l1_ratio, lambdas=lam).coef[:, 0], atol=1e-4
    )


def test_coordinate_descent_moves_one_input_downhill_at_each_step():
    trace = sc.trace_solver("coordinate_descent", MOMENTS.gram, MOMENTS.correlations, 0.3, 1, np.ones(6), max_steps=9)
    assert not trace.converged and trace.moved.tolist() == [-1, 0, 1, 2, 3, 4, 5, 0, 1, 2]
    assert not (np.diff(trace.coef) * (1 - np.eye(6)[:, trace.moved[1:]])).any()
    mse = (SIX.y[:, None] - SIX.X @ trace.coef).var(axis=0) - sc.least_squares(SIX.X, SIX.y).mse
    assert_allclose(trace.objective, mse / 2 + 0.3 * np.abs(trace.coef).sum(axis=0))
    assert (np.diff(trace.objective) <= 0).all()


def test_the_first_round_of_admm_by_hand():
    smooth, sparse = next(sc.admm(np.eye(2), np.array([4.0, 1]), 1, 1, [0, 0]))
    assert (smooth.tolist(), sparse.tolist()) == ([2, 0.5], [1, 0])


@pytest.mark.parametrize("rows", [80, 4])
def test_components_add_up_to_ridge(rows):
    X, y, lambdas = SIX.X[:rows] * 3, SIX.y[:rows], [0, 0.5, 7, np.inf]
    parts, fit = sc.ridge_by_component(X, y, lambdas), sc.ridge(X, y, lambdas=lambdas)
    assert_allclose(parts.directions @ parts.shrunken, fit.standardized_coef)
    assert_allclose(parts.df, fit.df)
    assert_allclose(parts.scores.var(axis=0), parts.variances)
    assert parts.df[0] == min(rows - 1, 6) and (np.diff(parts.shrinkage[:, 1]) < 0).all()


def test_a_pair_of_inputs():
    X = SIX.X[:, :2] * [5, 0.1]
    pair = sc.input_pair(X, 1000 * SIX.y)
    assert_allclose(pair.correlation, np.corrcoef(X.T)[0, 1])
    assert_allclose(pair.least_squares, np.linalg.lstsq(SIX.X[:, :2], 1000 * SIX.y * pair.y_factor)[0])
    assert_allclose(np.abs(pair.least_squares).max(), 2)
    for bad in (SIX.X, X[:, [0, 0]], X * [1, 0]):
        with pytest.raises(ValueError, match=r"^X "):
            sc.input_pair(bad, SIX.y)


# Each objective as its source writes it, from the RSS, ‖β‖₁, ‖β‖₂², λ and α, for N = 50 and s = 3.
OBJECTIVES = {
    "ours": lambda rss, l1, l2, lam, a: rss / 100 + lam * (a * l1 + (1 - a) / 2 * l2),
    "textbook_lasso": lambda rss, l1, l2, lam, a: rss + lam * l1,
    "textbook_ridge": lambda rss, l1, l2, lam, a: rss + lam * l2,
    "textbook_enet": lambda rss, l1, l2, lam, a: rss + lam * (a * l2 + (1 - a) * l1),
    "half_rss": lambda rss, l1, l2, lam, a: rss / 2 + lam * l1,
    "glmnet": lambda rss, l1, l2, lam, a: rss / 100 + lam * (a * l1 + (1 - a) / 6 * l2),
}
OBJECTIVES |= {
    "sklearn": OBJECTIVES["ours"],
    "matlab": OBJECTIVES["ours"],
    "sklearn_ridge": OBJECTIVES["textbook_ridge"],
}


@pytest.mark.parametrize("key", sc.NOTATIONS)
@pytest.mark.parametrize("l1_ratio", [0, 0.3, 1])
def test_each_notation_is_a_multiple_of_our_objective(key, l1_ratio):
    theirs = sc.to_notation(key, 0.7, l1_ratio, rows=50, y_scale=3)
    if theirs is None:
        assert sc.NOTATIONS[key].mix_name is None and sc.NOTATIONS[key].only != l1_ratio
        return
    weights, ours = OBJECTIVES[key](*np.eye(3), *theirs), OBJECTIVES["ours"](*np.eye(3), 0.7, l1_ratio)
    assert_allclose(weights / weights[0], ours / ours[0])
    assert_allclose(sc.from_notation(key, *theirs, rows=50, y_scale=3), (0.7, l1_ratio))


@pytest.mark.parametrize("key", sc.datasets.TEACHING_SETS)
def test_data_sets_repeat_and_obey_their_truth(key):
    data, again = sc.datasets.TEACHING_SETS[key](), sc.datasets.TEACHING_SETS[key]()
    assert_array_equal(data.y, again.y)
    assert data.X.shape == (len(data.y), len(data.names))
    if data.truth is None:
        assert "Efron" in data.credit
    else:
        assert (data.y - data.X @ data.truth).std() == pytest.approx(data.noise, rel=0.3)


def test_the_six_input_data_keeps_its_true_three_over_a_range():
    assert_array_equal(sc.lasso(SIX.X, SIX.y, lambdas=[0.168, 1.455]).coef.T != 0, [SIX.truth != 0] * 2)
    assert sc.lasso(SIX.X, SIX.y, lambdas=[0.166, 1.457]).df.tolist() == [4, 2]


def test_the_diabetes_data_are_scikit_learns():
    from sklearn.datasets import load_diabetes

    from shrinkage_core.datasets import diabetes

    ours, theirs = diabetes(), load_diabetes(scaled=False)
    assert (theirs.data == ours.X).all() and (ours.y == theirs.target).all()
    assert list(ours.names) == theirs.feature_names
