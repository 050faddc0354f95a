import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline

import shrinkage_core as sc


@pytest.mark.parametrize("count", [1, 6])
def test_the_three_errors_are_scikit_learns(count):
    result, rng = sc.leakage(rows=32, inputs=60, most=6, seed=3), np.random.default_rng(0)
    X, y, choose = result.X, result.y, SelectKBest(f_regression, k=count)
    whole = make_pipeline(choose, LinearRegression())

    def cross_validated(model, inputs):
        folds = PredefinedSplit(np.arange(32) % 5)
        return -cross_val_score(model, inputs, y, cv=folds, scoring="neg_mean_squared_error").mean()

    assert result.honest_mse[count] == pytest.approx(cross_validated(whole, X))
    assert result.leaky_mse[count] == pytest.approx(cross_validated(LinearRegression(), choose.fit_transform(X, y)))
    misses = rng.standard_normal(50_000) - whole.fit(X, y).predict(rng.standard_normal((50_000, 60)))
    assert result.test_mse[count] == pytest.approx(np.mean(misses**2), rel=0.02)


@pytest.mark.parametrize("seed", range(10))
def test_the_leak_always_flatters(seed):
    result = sc.leakage(seed=seed)
    assert result.leaky_mse[0] == result.honest_mse[0]
    assert result.leaky_mse[10] < min(1, result.honest_mse[10], result.test_mse[10])


def test_more_inputs_than_a_fold_can_fit_are_refused():
    with pytest.raises(ValueError, match="most"):
        sc.leakage(rows=10, most=8)
