import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import shrinkage_core as sc


def parts_and_total(offset=0.0, rows=60):
    rng = np.random.default_rng(0)
    parts = rng.standard_normal((rows, 3)) + offset
    return np.c_[parts, parts[:, 0] + parts[:, 1]], parts[:, 0] - parts[:, 2] + rng.standard_normal(rows)


FITS = {
    "least squares": sc.least_squares,
    "lasso": lambda X, y: sc.lasso(X, y, lambdas=[0, 1e-9]),
    "elastic net": lambda X, y: sc.elastic_net(X, y, lambdas=[0, 1e-9]),
    "ridge": lambda X, y: sc.ridge(X, y, cv=4),
    **{fit.__name__: fit for fit in (sc.lar, sc.forward_stepwise, sc.backward_stepwise, sc.best_subset)},
}


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize(("dtype", "offset"), [("float32", 0), ("float32", 1000), ("float16", 0)])
def test_a_rounded_total_is_not_an_input_of_its_own(fit, dtype, offset):
    X, y = parts_and_total(offset)
    assert np.abs(FITS[fit](X.astype(dtype), y).coef).max() < 3


@pytest.mark.parametrize("types", ["float32", "Float32", {0: "float32"}, {3: "float32"}])
def test_a_frame_gives_the_fit_of_the_exact_numbers(types):
    X, y = parts_and_total(50)
    fit, want = sc.least_squares(pd.DataFrame(X).astype(types), y, cv=4), sc.least_squares(X, y, cv=4)
    assert_allclose(fit.coef, want.coef, atol=1e-4)
    assert_allclose(fit.mse, want.mse, rtol=1e-4)


@pytest.mark.parametrize(("dtype", "difference"), [("float32", 1e-5), ("float64", 1e-7)])
def test_a_difference_that_the_type_can_hold_is_fitted(dtype, difference):
    X, _ = parts_and_total()
    hidden = np.random.default_rng(1).standard_normal(len(X))
    X[:, 3] += difference * hidden
    assert sc.least_squares(X.astype(dtype), hidden).train_mse[0] < 1e-3


def test_a_rare_input_and_its_multiple_stay_constant_where_they_were():
    X, y = parts_and_total()
    rare = np.r_[0.7, 1.3, np.zeros(58)]
    X = np.c_[X, rare, rare * 2.54]
    pairs = [(np.arange(10, 60), np.arange(10)), (np.arange(50), np.arange(50, 60))]
    assert_allclose(sc.least_squares(X.astype("float32"), y, cv=pairs).mse, sc.least_squares(X, y, cv=pairs).mse, 1e-4)


@pytest.mark.parametrize("shape", [(50, 10), (20, 90)])
def test_independent_inputs_are_left_as_they_are(shape):
    X = np.random.default_rng(0).standard_normal(shape).astype("float32")
    assert_array_equal(sc.lasso(X, X[:, 0] ** 2).coef, sc.lasso(X.astype(float), X[:, 0] ** 2).coef)
