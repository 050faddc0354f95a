from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import hadamard
from sklearn.model_selection import KFold

import shrinkage_core as sc

SEARCHES = [sc.best_subset, sc.forward_stepwise, sc.backward_stepwise]


def rss_of(X, y):
    """The RSS of any subset, as a share of the null model's."""
    X = X - X[0]
    X, y = (X - X.mean(axis=0)) / np.where(X.std(axis=0) > 0, X.std(axis=0), 1), (y - y.mean()) / (y.std() or 1)

    def rss(subset):
        chosen = X[:, list(subset)]
        return ((y - chosen @ np.linalg.lstsq(chosen, y, rcond=1e-11)[0]) ** 2).mean()

    return rss


@pytest.mark.parametrize("shape", [(30, 7), (6, 8)])
@pytest.mark.parametrize("seed", range(2))
def test_each_search_matches_brute_force(awkward, shape, seed):
    X, y = awkward(seed, *shape)
    rss, everything = rss_of(X, y), range(X.shape[1])
    rivals = {
        sc.best_subset: lambda found, size: combinations(everything, size),
        sc.forward_stepwise: lambda found, size: [(*found[size - 1], j) for j in everything],
        sc.backward_stepwise: lambda found, size: combinations(found[min(size + 1, len(everything))], size),
    }
    for search in SEARCHES[: 2 + (len(y) > len(everything))]:
        path = search(X, y)
        assert [len(subset) for subset in path.subsets] == list(range(min(X.shape[1], len(y) - 1) + 1))
        assert not path.coef[~path.chosen].any()
        want = [min(map(rss, rivals[search](path.subsets, size))) for size in range(1, len(path.rss))]
        assert_allclose(path.rss[1:] / (path.rss[0] or 1), want, atol=1e-5)


@pytest.mark.parametrize("effect", [0, 1])
def test_pruning_loses_nothing_on_a_deeper_tree(effect):
    rng = np.random.default_rng(effect)
    X = rng.standard_normal((40, 12)) + 0.5 * rng.standard_normal((40, 1))
    y = effect * X @ rng.choice([-1, 1], 12) + rng.standard_normal(40)
    want = [min(map(rss_of(X, y), combinations(range(12), size))) for size in range(1, 13)]
    path = sc.best_subset(X, y)
    assert_allclose(path.rss[1:] / path.rss[0], want)


def test_thirty_inputs_whose_subsets_all_tie():
    X = hadamard(32)[:, 1:31]
    assert_allclose(sc.best_subset(X, X.sum(axis=1)).rss, 32 * np.arange(30, -1, -1), atol=1e-9)


def test_both_greedy_searches_miss_the_best_pair_of_the_trap():
    data = sc.datasets.greedy_trap()
    best, *greedy = (search(data.X, data.y) for search in SEARCHES)
    assert best.subsets[2] == (0, 1)
    assert all(path.rss[2] > 2 * best.rss[2] for path in greedy)


@pytest.mark.parametrize("search", SEARCHES)
def test_each_fold_searches_for_itself(search):
    data, weights = sc.datasets.tibshirani(rows=30), 1.0 + np.arange(30) % 2
    path = search(data.X, data.y, cv=KFold(3), weights=weights, max_size=5)
    for errors, (train, test) in zip(path.fold_mse, KFold(3).split(data.X), strict=True):
        rows = train.repeat(weights[train].astype(int))
        misses = data.y[test, None] - search(data.X[rows], data.y[rows]).predict(data.X[test])[:, :6]
        assert_allclose(errors, np.average(misses**2, axis=0, weights=weights[test]))
    assert path.index_1se <= path.index_min_mse == path.mse.argmin()


def test_forward_stepwise_on_a_wide_table():
    data = sc.datasets.thousand_inputs()
    path = sc.forward_stepwise(data.X, data.y, max_size=30, cv=3)
    assert path.chosen[data.truth != 0, 30].all()


def test_limits():
    X = np.random.default_rng(0).standard_normal((50, 41))
    with pytest.raises(ValueError, match=r"^X has 41 inputs"):
        sc.best_subset(X, X[:, 0])
    with pytest.raises(ValueError, match=r"^X has 30 inputs, of which 16"):
        sc.best_subset(X[:15, :30], X[:15, 40])
    with pytest.raises(ValueError, match=r"^X .* needs more rows"):
        sc.backward_stepwise(X[:41], X[:41, 0])


def test_keep_largest_is_best_subset_for_orthonormal_inputs():
    X, estimates = hadamard(8)[:, 1:6], np.array([0.5, -3, 2, -1, 0.1])
    for count, coef in enumerate(sc.best_subset(X, X @ estimates).coef.T):
        assert_allclose(sc.keep_largest(estimates, count), coef)
    assert sc.keep_largest([1, -1, 1], 2).tolist() == [1, -1, 0]
