import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import GroupKFold, KFold, LeaveOneOut, PredefinedSplit, ShuffleSplit, TimeSeriesSplit

import shrinkage_core as sc

SIX = sc.datasets.six_inputs()
X, y = SIX.X, SIX.y


def refitted_errors(X, y, weights, pairs, **options):
    """Each fold's errors, from a separate call that sees only its training rows."""
    errors = []
    for train, test in pairs:
        fit = sc.elastic_net(X[train], y[train], weights=weights[train], **options)
        errors.append(np.average((y[test, None] - fit.predict(X[test])) ** 2, axis=0, weights=weights[test]))
    return np.array(errors)


@pytest.mark.parametrize("shape", [(30, 6), (18, 70)])
@pytest.mark.parametrize("l1_ratio", [0.5, 0])
def test_folds_equal_separate_fits_to_their_own_rows(awkward, shape, l1_ratio):
    for seed, splitter in enumerate([KFold(3), TimeSeriesSplit(2)]):
        X, y = awkward(seed, *shape)
        y, weights, pairs = y / (y.std() or 1), 1.0 + np.arange(len(y)) % 3, list(splitter.split(X))
        options = {"l1_ratio": l1_ratio, "lambdas": [0.05, 0.3, 1]}
        fit = sc.elastic_net(X, y, weights=weights, cv=pairs, **options)
        assert_allclose(fit.fold_mse, refitted_errors(X, y, weights, pairs, **options), rtol=1e-5, atol=1e-20)


@pytest.mark.parametrize("inputs", [4, 80])
@pytest.mark.parametrize("options", [{}, {"standardize": False}, {"intercept": False}])
@pytest.mark.parametrize("wild", ["nothing", "input", "response", "weight", "only non-zero"])
def test_nothing_leaks_from_a_wild_test_row(inputs, options, wild):
    rng = np.random.default_rng(0)
    X, weights, pairs = rng.standard_normal((24, inputs)), np.ones(24), list(KFold(4).split(range(24)))
    y = X[:, 0] + rng.standard_normal(24)
    X[:, 1] *= wild != "only non-zero"
    X[0, 1], y[0], weights[0] = (1e12 if wild == kind else 1 for kind in ("input", "response", "weight"))
    fit = sc.lasso(X, y, weights=weights, cv=pairs, lambdas=[0.02, 0.2], **options)
    want = refitted_errors(X, y, weights, pairs[:1], l1_ratio=1, lambdas=fit.lambdas, **options)
    assert_allclose(fit.fold_mse[0], want[0], rtol=1e-6)


def test_summaries_and_choices():
    fit = sc.lasso(X, y, cv=5, mc_reps=3)
    assert fit.fold_mse.shape == (15, 100) and len(set(fit.fold_mse[:, 0])) == 15
    assert_allclose(fit.mse, fit.fold_mse.mean(axis=0))
    assert_allclose(fit.se, fit.fold_mse.std(axis=0, ddof=1) / np.sqrt(15))
    best = fit.mse.argmin()
    assert (fit.index_min_mse, fit.lambda_min_mse) == (best, fit.lambdas[best])
    assert fit.lambda_1se == fit.lambdas[fit.mse <= fit.mse[best] + fit.se[best]].max() == fit.lambdas[fit.index_1se]
    assert_allclose(fit.coef, sc.lasso(X, y).coef, atol=1e-12)
    assert sc.lasso(X, y).lambda_1se is None


def test_ties_go_to_the_larger_lambda():
    fit = sc.lasso(X, y, lambdas=[50, 60, 70], cv=4)
    assert fit.lambda_min_mse == fit.lambda_1se == 70


@pytest.mark.parametrize("cv", [5, KFold(5, shuffle=True), ShuffleSplit(1, test_size=0.3)])
def test_the_seed_decides_the_shuffles(cv):
    first, again, other = (sc.lasso(X, y, cv=cv, mc_reps=2, seed=seed).fold_mse for seed in (1, 1, 2))
    assert_array_equal(first, again)
    assert len({*first[:, 0], *other[:, 0]}) == 2 * len(first)


def test_leave_one_out_both_ways():
    assert_allclose(sc.lasso(X, y, cv=LeaveOneOut()).mse, sc.lasso(X, y, cv=80).mse)


def test_dropped_rows_keep_their_numbers_in_pairs_but_not_in_folds():
    gappy, fold = np.insert(X, [0, 7], np.nan, axis=0), np.arange(80) % 4
    longer, longer_fold = np.insert(y, [0, 7], 0), np.insert(fold, [0, 7], [4, 1])
    masks = ((longer_fold != k, longer_fold == k) for k in range(5))
    clean = PredefinedSplit(fold)
    for dirty_cv, clean_cv in [(masks, clean), (PredefinedSplit(longer_fold), clean), (4, 4), (KFold(4), KFold(4))]:
        assert_allclose(sc.lasso(gappy, longer, cv=dirty_cv).fold_mse, sc.lasso(X, y, cv=clean_cv).fold_mse)


@pytest.mark.parametrize("l1_ratio", [1, 0.5, 0])
def test_threads_and_batches_change_nothing(monkeypatch, l1_ratio):
    together = sc.elastic_net(X, y, l1_ratio=l1_ratio, cv=8)
    monkeypatch.setattr("shrinkage_core.folds._BATCH_CELLS", 3000)
    one, many = (sc.elastic_net(X, y, l1_ratio=l1_ratio, cv=8, n_jobs=jobs) for jobs in (1, 3))
    assert_array_equal(one.fold_mse, many.fold_mse)
    assert_allclose(one.fold_mse, together.fold_mse)


@pytest.mark.parametrize(
    "cv",
    [1, 81, 2.5, True, "5", [], [1, 2], ShuffleSplit(1), KFold(81), GroupKFold(2)]
    + [[pair] * 2 for pair in [([0, 1], [1, 2]), ([0, 1], [80]), ([0, 1], [-1]), ([0, 1], []), ([0.5], [2])]],
)
def test_bad_splits_are_refused(cv):
    with pytest.raises(ValueError, match=r"^cv "):
        sc.lasso(X, y, cv=cv)


@pytest.mark.parametrize("cv", [None, 80, KFold(5), KFold(80, shuffle=True), LeaveOneOut(), list(KFold(2).split(X))])
def test_repeating_fixed_splits_is_refused(cv):
    with pytest.raises(ValueError, match=r"^mc_reps "):
        sc.lasso(X, y, cv=cv, mc_reps=2)


@pytest.mark.parametrize("noise", [1, 1e-7])
@pytest.mark.parametrize("intercept", [True, False])
def test_a_long_table_has_the_errors_of_its_own_residuals(noise, intercept):
    rng = np.random.default_rng(0)
    X = np.c_[rng.standard_normal((4001, 3)) * [1e-3, 1, 1e3] + [0, 2, -50], np.full(4001, 7.0)]
    y = X @ [900, -2, 1e-3, 0.1] + noise * rng.standard_normal(4001)
    weights, fold = rng.uniform(0.5, 2, 4001), np.arange(4001) % 3
    options = {"lambdas": [0, 0.01, 0.5], "intercept": intercept}
    splits = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(3)]
    fit = sc.lasso(X, y, weights=weights, cv=splits, **options)
    for errors, (train, test) in zip(
        [fit.train_mse, *fit.fold_mse], [(slice(None), slice(None)), *splits], strict=True
    ):
        alone = sc.lasso(X[train], y[train], weights=weights[train], **options)
        residuals = X[test] @ alone.coef + alone.intercept - y[test, None]
        assert_allclose(errors, np.average(residuals**2, axis=0, weights=weights[test]), rtol=1e-6)


@pytest.mark.parametrize(
    "tested",
    [
        [range(1500), range(1500, 3000), range(0, 3000, 2), range(1, 3000, 2)],
        [range(1500), range(1000, 2500)],
        [range(1200), range(1200, 2400)],
        [range(1000, 3000), range(2000)],
    ],
    ids=["shared out twice", "as many rows, but some twice", "some rows in no fold", "more than all the rows"],
)
def test_long_folds_leave_the_whole_tables_fit_as_it_is(tested):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((3000, 4)) + np.linspace(0, [3, 0, -2, 1e6], 3000)
    y, weights = X[:, :3].sum(axis=1) + rng.standard_normal(3000), rng.uniform(0.5, 2, 3000)
    pairs, options = [(np.setdiff1d(range(3000), test), np.array(test)) for test in tested], {"lambdas": [0.01, 0.5]}
    fit, alone = (sc.lasso(X, y, weights=weights, cv=cv, **options) for cv in (pairs, None))
    assert_allclose(fit.coef, alone.coef, rtol=1e-9)
    assert_allclose(fit.fold_mse, refitted_errors(X, y, weights, pairs, l1_ratio=1, **options), rtol=1e-8)
