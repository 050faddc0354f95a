"""What /tuning draws, and each thing that its text says."""

import numpy as np
import pytest
import showing
from sklearn.linear_model import Lasso, LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import shrinkage_core as sc
from shrinkage_app.chapters.tuning import TuningSettings, page
from shrinkage_app.figures.axes import Scale, lambda_scale
from shrinkage_app.figures.colours import INK
from shrinkage_app.figures.validation import mark_exits
from shrinkage_app.framework.numbers import significant
from shrinkage_app.framework.resources import ASSETS
from shrinkage_app.framework.update import Update
from shrinkage_app.framework.wire import to_json

TEXT = (ASSETS / "chapters" / "tuning" / "text.md").read_text(encoding="utf-8")


def result(output, query=""):
    return showing.result(page, output, query)[1]


def offered(query, stage):
    assert f"](?{query}#{stage})" in TEXT
    return query


def shown(output, query=""):
    return showing.shown(page, query, output)


def frame(query=""):
    """The frame that a link shows."""
    frames, lam = result("validated", query)["frames"]["lam"], TuningSettings.from_link(query)[0].lam
    return frames["updates"][frames["start"] if lam is None else np.abs(np.array(frames["values"]) - lam).argmin()]


def numbers(update, table):
    cells = (row[1:] for row in update["tables"][table]["rows"])
    return np.array([[0 if isinstance(cell, list) else float(cell.replace("−", "-")) for cell in row] for row in cells])


def says(update, slot):
    return float(update["text"][slot].rstrip("%"))


@pytest.mark.parametrize("penalty", ["lasso", "ridge", "enet"])
@pytest.mark.parametrize("data", sc.datasets.TEACHING_SETS)
def test_every_data_set_is_drawn_with_every_penalty(data, penalty):
    update = result("validated", f"data={data}&penalty={penalty}&folds=3")
    frames, across = update["frames"]["lam"], update["models"]["paths/x_range"]
    assert all(across["end"] < one["cursors"]["paths"] < across["start"] for one in frames["updates"])
    assert len(update["sources"]["paths/labels"]["text"]) <= 10
    assert len(to_json(update)) < (450_000 if data == "wide" else 150_000)


def test_the_table_holds_scikit_learns_coefficients():
    data, frames = sc.datasets.diabetes(), result("validated", "data=diabetes")["frames"]["lam"]
    for index in (10, 50, 80):
        peer = Lasso(frames["values"][index], tol=1e-13, max_iter=10**6).fit(data.X / data.X.std(0), data.y).coef_
        expected = np.column_stack([peer / data.X.std(0), peer])
        np.testing.assert_allclose(frames["updates"][index]["listed"]["coefficients"]["values"], expected, rtol=1e-5)


def test_one_standard_error_keeps_four_and_the_minimum_five():
    assert (says(frame(offered("rule=1se", "validation")), "kept"), says(frame("rule=min"), "kept")) == (4, 5)


def test_a_thousand_inputs():
    lasso, ridge = (frame(offered(query, "validation")) for query in ("data=wide", "data=wide&penalty=ridge"))
    assert (says(lasso, "found"), says(lasso, "kept")) == (20, 20 + 65)
    assert (round(says(lasso, "error")), round(says(ridge, "error"))) == (10, 96)
    assert says(frame(offered("data=wide&lam=0", "path")), "kept") == 178
    assert says(frame(offered("data=wide&penalty=enet&lam=0", "path")), "kept") == 274


def test_bmi_and_s5_are_the_strongest_inputs():
    sizes = np.abs(frame(offered("data=diabetes&rule=1se", "path"))["listed"]["coefficients"]["values"])[:, 1]
    assert {sc.datasets.diabetes().names[row] for row in np.argsort(sizes)[-2:]} == {"bmi", "s5"}


@pytest.mark.parametrize("data", ["tibshirani", "diabetes"])
def test_the_paths_and_their_table_are_in_one_unit(data):
    at = frame(f"data={data}&standardize=0")
    listed = np.array(at["listed"]["coefficients"]["values"])[:, -1]
    assert at["sources"]["paths/here"]["y"] == pytest.approx(listed, abs=0.01)


@pytest.mark.parametrize("query", ["fold=1", "fold=2", "fold=5", "fold=3&deal=7"])
def test_a_folds_curve_is_the_error_on_the_rows_drawn_as_held_out(query):
    data, view = sc.datasets.tibshirani(), shown("held_out", query)
    tiles, curve = view.sources["folds/tiles"], view.sources["folds/newest"]
    test = np.isin(
        np.arange(1, 21), [int(row) for row, fill in zip(tiles["text"], tiles["fill"], strict=True) if fill == INK]
    )
    assert sorted(map(int, tiles["text"])) == list(range(1, 21))
    assert view.text["fold_rows"] == ", ".join(map(str, 1 + np.flatnonzero(test)))
    for place, error in list(zip(curve["xs"][0], curve["ys"][0], strict=True))[::25]:
        peer = make_pipeline(StandardScaler(), Lasso(10**place, tol=1e-12, max_iter=10**6)).fit(
            data.X[~test], data.y[~test]
        )
        assert error == pytest.approx(np.mean((data.y[test] - peer.predict(data.X[test])) ** 2), abs=0.01)


def test_the_folds_join_the_average_and_the_training_error_only_falls():
    first, last = shown("held_out", "fold=1"), shown("held_out", "fold=5")
    curves = np.vstack([last.column("folds/earlier", "ys"), last.column("folds/newest", "ys")])
    assert len(curves) == 5 and last.column("folds/average", "ys")[0] == pytest.approx(curves.mean(axis=0), abs=0.01)
    assert (np.diff(last.column("folds/training", "ys")) >= 0).all()
    assert (first.text["fold_lam"], last.text["fold_lam"]) == ("0.145", "0.931")


@pytest.mark.parametrize(("query", "per_metre"), [("unit=km", 1e-3), ("unit=m", 1), ("unit=mm&unit_lam=1", 1e3)])
def test_a_unit_changes_only_the_fit_that_does_not_standardise(query, per_metre):
    data, view = sc.datasets.six_inputs(), shown("rescaled", query)
    X, peer = data.X * [per_metre, 1, 1, 1, 1, 1], Lasso(view.at["unit_lam"], tol=1e-13, max_iter=10**6)
    assert view.column("units/raw", "y") == pytest.approx(peer.fit(X, data.y).coef_ * X.std(axis=0), abs=1e-4)
    assert view.column("units/standardised", "y") == pytest.approx(peer.fit(data.X, data.y).coef_, abs=1e-4)
    for at in result("rescaled", query)["frames"]["unit_lam"]["updates"]:
        assert (at["sources"]["units/raw"]["y"][0] == 0) == (per_metre < 1)
        assert all(-2.5 < y < 3.7 for bars in at["sources"].values() for y in bars["y"])


def test_the_leak_finds_a_good_model_in_pure_noise():
    view = shown("leaked", "screened=10")
    assert [view.number(f"{name}_mse") for name in ("leaky", "true", "honest")] == [0.45, 1.32, 1.39]


def test_an_arrowhead_marks_where_a_curve_leaves_the_frame():
    update = Update()
    mark_exits(update, "plot", np.array([0.0, 1, 2]), np.array([[14.0, 6, 8], [1, 2, 3]]), Scale(0, 10, {}))
    assert update.sources["plot/exits"]["x"] == [0.5]


@pytest.mark.parametrize("query", ["rows=15&noise=0.1&rho=0.95&samples=10", "rows=200&noise=10&samples=10"])
def test_the_boxes_stay_in_their_frame(query):
    view = shown("simulated", query)
    up = view.models["errors/y_range"]
    assert (
        up["start"] < view.column("errors/boxes", "low").min() < view.column("errors/boxes", "high").max() < up["end"]
    )


def test_the_first_shuffle_is_the_one_in_the_first_figure():
    first, others = result("validated")["sources"], result("reshuffled")["sources"]
    for choice in ("min", "1se"):
        assert others[f"shuffles/{choice}"]["x"][0] == pytest.approx(first[f"validation/{choice}"]["x"][0])
        assert len(others[f"shuffles/{choice}"]["x"]) == 20


def test_shuffles_move_the_minimum_unless_each_fold_is_a_row():
    places = result("reshuffled", offered("data=diabetes", "shuffles"))["sources"]
    assert np.ptp(places["shuffles/min"]["x"]) > 2  # powers of ten
    assert np.ptp(places["shuffles/1se"]["x"]) < 1
    assert result("reshuffled", offered("folds=20", "shuffles"))["cases"]["shuffled"] == "once"
    assert frame("folds=20&seed=1")["text"] == frame("folds=20&seed=2")["text"]


def test_the_refit_is_least_squares_on_the_inputs_kept():
    data, (truth, ols, shrunk, refit) = (
        sc.datasets.tibshirani(),
        numbers(result("refitted", "data=tibshirani"), "side-by-side").T,
    )
    X = data.X / data.X.std(axis=0)
    np.testing.assert_allclose(ols, LinearRegression().fit(X, data.y).coef_, atol=0.005)
    np.testing.assert_allclose(refit[shrunk != 0], LinearRegression().fit(X[:, shrunk != 0], data.y).coef_, atol=0.005)
    np.testing.assert_allclose(truth, data.truth * data.X.std(axis=0), atol=0.005)
    assert ols.all() and np.sum(shrunk[truth == 0] == 0) == 4 and (shrunk < truth)[truth != 0].all()


@pytest.mark.parametrize("data", ["tibshirani", "diabetes", "wide"])
def test_the_refits_figure_and_table_are_on_one_scale(data):
    update = result("refitted", f"data={data}")
    for name, column in zip(("ols", "shrunk", "refit"), numbers(update, "side-by-side").T[-3:], strict=True):
        drawn = update["sources"][f"estimates/{name}"]["y"]
        np.testing.assert_allclose(drawn, column[: len(drawn)], atol=0.0051)


def test_the_refit_restores_true_inputs_and_inflates_useless_ones():
    truth, _, shrunk, refit = numbers(result("refitted", offered("data=six", "refit")), "side-by-side").T
    assert ((shrunk != 0) == (truth != 0)).all()
    assert (np.abs(refit) > np.abs(shrunk))[truth != 0].all()
    truth, _, shrunk, refit = numbers(result("refitted", offered("data=wide", "refit")), "side-by-side").T
    assert np.count_nonzero(truth == 0) == 36
    assert np.abs(refit[truth == 0]).sum() > 1.5 * np.abs(shrunk[truth == 0]).sum()


def test_the_simulation_flatters_lasso_and_keeps_too_many():
    usual, simplest = result("simulated", "pick=min"), result("simulated", "pick=1se")
    assert (says(usual, "cv_ratio"), says(usual, "test_ratio"), round(says(usual, "mean_kept"))) == (1.57, 1.17, 5)
    assert (says(simplest, "test_ratio"), says(simplest, "exact"), round(says(simplest, "mean_kept"))) == (1.01, 8, 3)
    quiet, simple = (result("simulated", offered(query, "simulation")) for query in ("noise=1", "noise=1&pick=1se"))
    assert (np.array(quiet["sources"]["kept/bars"]["y"])[[0, 1, 4]] == 1).all() and 5.6 < says(quiet, "mean_kept") < 6
    assert says(simple, "exact") > 5 * says(quiet, "exact")
    assert says(simple, "test_ratio") < 1.02 < says(quiet, "test_ratio")
    assert says(result("simulated", offered("rows=200", "gain")), "test_ratio") == pytest.approx(1, abs=0.02)


def test_no_link_in_the_text_goes_untested():
    assert showing.unchecked_links(page, __file__) == []


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (-1234.56, "−1,235"),
        (0.00012344, "0.0001234"),
        (9.99996, "10.00"),
        (-2.5e-7, "−2.500e−7"),
        (3e9, "3.000e9"),
    ],
)
def test_significant_digits(value, text):
    assert significant(value) == text


@pytest.mark.parametrize("lambdas", [[0], [0.5], [0, 2], [0.11, 0.12], [1e-30, 1e40], np.geomspace(1e-4, 3, 100)])
def test_any_values_of_lambda_get_an_axis(lambdas):
    places, scale = lambda_scale(np.array(lambdas, dtype=float))
    assert (np.diff(places) > 0).all() and scale.end < places[0] <= places[-1] < scale.start
    assert 1 <= len(scale.ticks) <= 8 and all(scale.end < at < scale.start for at in scale.ticks)


def test_a_linear_axis_has_a_few_distinct_ticks_at_any_size():
    rng = np.random.default_rng(0)
    for size, offset in zip(10 ** rng.uniform(-100, 100, 200), rng.choice([0, -0.5, 3, 1e3, 1e8], 200), strict=True):
        ticks = Scale.linear(offset * size, (offset + 1) * size).ticks
        assert 2 <= len(set(ticks.values())) == len(ticks) <= 7
