import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from shrinkage_core import datasets
from shrinkage_core.subsets.every import every_subset


def test_each_rss_is_that_of_least_squares_even_with_a_duplicate_input():
    data = datasets.tibshirani()
    X = np.c_[data.X[:, :4], data.X[:, 0]] * [1, 10, 0.1, 5, 3] + 7
    every = every_subset(X, data.y)
    assert len({members.tobytes() for members in every.chosen.T}) == 32
    assert every.rss[0] == pytest.approx(len(X) * data.y.var())
    for members, rss in zip(every.chosen.T[1:], every.rss[1:], strict=True):
        fitted = LinearRegression().fit(X[:, members], data.y).predict(X[:, members])
        assert rss == pytest.approx(((data.y - fitted) ** 2).sum())


def test_ranking_can_be_kept_to_one_move_away():
    data = datasets.greedy_trap()
    every = every_subset(data.X, data.y)
    pairs, beside_third = every.ranked(2), every.ranked(2, np.arange(6) == 2)
    assert (len(pairs), len(beside_third)) == (15, 5)
    assert every.chosen[2, beside_third].all()
    assert (np.diff(every.rss[pairs]) >= 0).all()


def test_too_many_inputs_are_refused():
    with pytest.raises(ValueError, match="15 inputs"):
        every_subset(np.eye(20, 15), np.arange(20))
