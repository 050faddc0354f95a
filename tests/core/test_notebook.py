"""The library as it is used with pandas in a notebook."""

import inspect
import pickle
import pydoc
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import shrinkage_core as sc

SIX = sc.datasets.six_inputs()
X = pd.DataFrame(SIX.X, columns=list("abcdef"), index=np.arange(80) + 100)
y = pd.Series(SIX.y, X.index)
METHODS = [sc.lasso, sc.ridge, sc.least_squares, sc.forward_stepwise, sc.lar, sc.forward_stagewise]


@pytest.mark.parametrize("method", METHODS)
def test_predict_matches_columns_by_name(method):
    fit = method(X, y)
    assert_allclose(fit.predict(X[list("fedcba")]), fit.predict(SIX.X))
    with pytest.raises(ValueError, match=r"^X .* it lacks 'a', and it also has 'A'"):
        fit.predict(X.rename(columns={"a": "A"}))
    with pytest.raises(ValueError, match=r"^X .* it also has 'note'"):
        fit.predict(X.assign(note="text"))


def test_which_names_predict_asks_for():
    want = sc.lasso(X, y).predict(X)
    assert_allclose(sc.lasso(SIX.X, SIX.y).predict(X), want)
    renamed = sc.lasso(X, y, predictor_names=list("ABCDEF"))
    for frame in (X, X.rename(columns=str.upper).iloc[:, ::-1]):
        assert_allclose(renamed.predict(frame), want)
    with pytest.raises(ValueError, match="it lacks 'A'"):
        sc.lasso(SIX.X, SIX.y, predictor_names=list("ABCDEF")).predict(X)
    twice = X.set_axis(list("aabcde"), axis=1)
    with pytest.raises(ValueError, match="repeated names"):
        sc.lasso(twice, y).predict(twice.iloc[:, ::-1])


@pytest.mark.parametrize("method", [sc.lasso, sc.forward_stepwise, sc.compare_methods])
@pytest.mark.parametrize("name", ["y", "weights", "groups"])
def test_another_index_is_refused(method, name):
    arguments = {"y": y, "weights": y**2, "groups": y.round(1)}
    method(X, **arguments, cv=3)
    for wrong in (arguments[name].sort_values(), arguments[name].reset_index(drop=True)):
        with pytest.raises(ValueError, match=f"^{name} must have the same index as X"):
            method(X, **arguments | {name: wrong}, cv=3)


def test_categories_are_not_taken_for_amounts():
    codes = pd.Categorical(np.arange(80) % 3)
    with pytest.raises(ValueError, match=r"^X .* categories in column 'c'"):
        sc.lasso(X.assign(c=codes), y)
    with pytest.raises(ValueError, match=r"^X .* categories in column 'c'"):
        sc.lasso(X, y).predict(X.assign(c=codes))
    with pytest.raises(ValueError, match=r"^y .* is categorical"):
        sc.lasso(X, codes)


@pytest.mark.parametrize("method", METHODS)
def test_a_fit_prints_briefly_and_its_frames_hold_its_numbers(method):
    rng = np.random.default_rng(0)
    wide = pd.DataFrame(rng.standard_normal((30, 200))).add_prefix("a very long name " * 9)
    assert len(repr(method(wide, rng.standard_normal(30)))) < 1600
    fit = pickle.loads(pickle.dumps(method(X, y)))
    assert_allclose(X @ fit.coef_frame() + fit.path_frame()["intercept"].to_numpy(), fit.predict(X))
    assert_array_equal(fit.coef_frame(-1, standardized=True), fit.standardized_coef[:, -1:])


def test_the_summary_and_frames_show_the_choices():
    fit = sc.lasso(X, y, cv=5)
    lines = {name: cells for name, *cells in map(str.split, repr(fit).splitlines())}
    assert_allclose(np.array(lines["lambda"], float), [fit.lambda_min_mse, fit.lambda_1se], rtol=1e-3)
    for name, coef in zip(X, fit.coef, strict=True):
        assert_allclose(np.array(lines[name], float), coef[[fit.index_min_mse, fit.index_1se]], rtol=1e-3)
    assert fit.path_frame()["mse"].idxmin() == fit.index_min_mse
    assert_array_equal(fit.coef_frame()[fit.lambda_1se], fit.coef[:, fit.index_1se])
    assert "forward stepwise" in repr(sc.compare_methods(X, y))


def test_names_stay_text_in_html():
    names = ["<b>bold</b>", "a & b", '"quoted"', "$x$", "</table>", "é"]
    page = ElementTree.fromstring(sc.lasso(X, y, predictor_names=names)._repr_html_())
    assert [cell.text for cell in page.iter("th")][-6:] == names


@pytest.mark.parametrize(
    "method", [sc.elastic_net, sc.lasso, sc.ridge, sc.least_squares, sc.best_subset, sc.backward_stepwise]
)
def test_help_shows_and_explains_every_option(method):
    parameters = inspect.signature(method).parameters
    assert {"cv", "groups", "weights", "seed"} <= set(parameters)
    assert "mc_reps: 'int' = 1" in (page := pydoc.render_doc(method)) and "numpy._typing" not in page
    assert all(f"{name}:" in method.__doc__ or f"{name}," in method.__doc__ for name in parameters)
    assert ("l1_ratio" in method.__doc__) == (method is sc.elastic_net)
    method(X, y, **{name: one.default for name, one in parameters.items() if one.default is not one.empty})
