"""plot_path and plot_cv draw the fit's own numbers."""

import numpy as np
import pytest
from bokeh.embed import file_html
from bokeh.models import FixedTicker, LogScale

import shrinkage_core as sc
from shrinkage_app.plots import plot_cv, plot_path

DATA = sc.datasets.six_inputs()
X, y = DATA.X * [1, 10, 100, 0.1, 1, 1], DATA.y


def drawn(plot, source):
    return plot.select_one({"name": source}).data


@pytest.mark.parametrize("against", ["lambda", "norm", "df"])
@pytest.mark.parametrize("method", [sc.lasso, sc.ridge])
def test_both_plots_hold_the_fit(method, against):
    fit = method(X, y, cv=5)
    across = {"lambda": fit.lambdas, "norm": fit.l1_norm, "df": fit.df}[against]
    close = {"rtol": 1e-4, "atol": 0 if against == "lambda" else 1e-3}
    paths, errors = plot_path(fit, against), plot_cv(fit, against)
    np.testing.assert_allclose(drawn(paths, "strong")["xs"][0], across, **close)
    np.testing.assert_allclose(drawn(paths, "strong")["ys"], fit.coef * X.std(axis=0)[:, None], atol=1e-4)
    np.testing.assert_allclose(drawn(errors, "curve")["x"], across, **close)
    np.testing.assert_allclose(drawn(errors, "bars")["high"], fit.mse + fit.se, atol=1e-3)
    np.testing.assert_allclose(drawn(errors, "min")["x"], across[fit.mse.argmin()], **close)
    np.testing.assert_allclose(drawn(errors, "1se")["x"], across[fit.index_1se], **close)
    for plot in (paths, errors):
        low, high = sorted([plot.x_range.start, plot.x_range.end])
        assert low < across.min() and across.max() < high
        assert isinstance(plot.x_scale, LogScale) == (against == "lambda") == (plot.x_range.start == high)
        assert not any(isinstance(axis.ticker, FixedTicker) for axis in [*plot.below, *plot.left])


def test_coefficients_can_be_in_the_data_s_units():
    fit = sc.lasso(X, y)
    np.testing.assert_allclose(drawn(plot_path(fit, standardized=False), "strong")["ys"], fit.coef, atol=1e-3)


@pytest.mark.parametrize("method", [sc.lar, sc.best_subset, sc.backward_stepwise, sc.least_squares])
def test_other_kinds_of_fit_end_at_least_squares(method):
    ols = np.linalg.lstsq((X - X.mean(axis=0)) / X.std(axis=0), y)[0]
    np.testing.assert_allclose([line[0] for line in drawn(plot_path(method(X, y)), "strong")["ys"]], ols, atol=1e-4)


def test_lar_against_lambda_is_the_lasso_between_its_knots():
    lines = drawn(plot_path(sc.lar(X, y, lasso=True), "lambda"), "strong")
    lasso = sc.lasso(X, y, lambdas=lines["xs"][0][1:])
    np.testing.assert_allclose(np.array(lines["ys"])[:, 1:], lasso.standardized_coef, atol=1e-3)


def test_subsets_are_cross_validated_by_size():
    fit = sc.forward_stepwise(X, y, cv=5)
    plot = plot_cv(fit)
    assert dict(zip(drawn(plot, "curve")["x"], drawn(plot, "curve")["y"], strict=True)) == dict(enumerate(fit.mse))
    assert [*drawn(plot, "min")["x"], *drawn(plot, "1se")["x"]] == [fit.index_min_mse, fit.index_1se]


def test_each_line_of_a_wide_fit_carries_its_input_s_name():
    rng = np.random.default_rng(0)
    fit = sc.ridge(rng.normal(size=(20, 40)), rng.normal(size=20), num_lambda=10)
    plot = plot_path(fit)
    ends = {
        name: ys[0]
        for it in ("strong", "crowd")
        for name, ys in zip(*map(drawn(plot, it).get, ("input", "ys")), strict=True)
    }
    assert ends == pytest.approx(dict(zip(fit.predictor_names, fit.standardized_coef[:, 0], strict=True)), abs=1e-4)


@pytest.mark.parametrize(
    "fit",
    [
        sc.lasso(X, y, lambdas=[1e9], cv=3),
        sc.lasso(X, y, lambdas=[0, 0.1, np.inf], cv=3),
        sc.lasso(X, y * 1e-40, cv=3),
        sc.lasso(X[:, :1], y * 1e40, cv=3),
        sc.lasso(X, np.ones(len(y)), cv=3),
        sc.lar(X, np.ones(len(y))),
    ],
    ids=["all zero", "λ from 0 to ∞", "tiny", "huge", "constant", "no steps"],
)
@pytest.mark.parametrize("against", ["lambda", "norm", "df"])
@pytest.mark.filterwarnings("error")
def test_odd_fits_get_finite_axes(fit, against):
    for plot in [plot_path(fit, against), *([plot_cv(fit, against)] if hasattr(fit, "se") else [])]:
        for it in (plot.x_range, plot.y_range):
            assert np.isfinite([it.start, it.end]).all() and it.start != it.end


def test_names_stay_text_in_a_saved_page():
    names = ["</script><b>", "$$x$$", *"abcd"]
    plot = plot_path(sc.lasso(X, y, predictor_names=names))
    assert drawn(plot, "labels")["text"] == names
    assert names[0] not in file_html(plot)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plot_cv(sc.lasso(X, y)), "no cross-validation.*cv=10"),
        (lambda: plot_cv(sc.lar(X, y)), "no cross-validation"),
        (lambda: plot_path(sc.lasso(X, y), "L1"), "against.*norm"),
        (lambda: plot_path(sc.best_subset(X, y), "lambda"), "has no λ"),
        (lambda: plot_path(X), "fit must be.*not ndarray"),
    ],
)
def test_a_slip_gets_a_clear_error(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
