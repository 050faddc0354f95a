"""What /tuning draws, and each thing that its text says."""

import re

import numpy as np
import pytest
import showing
from sklearn.linear_model import Lasso, LinearRegression

import shrinkage_core as sc
from shrinkage_app.chapters.tuning import TuningSettings, page
from shrinkage_app.figures.axes import Scale, lambda_scale
from shrinkage_app.framework.numbers import significant
from shrinkage_app.framework.resources import ASSETS
from shrinkage_app.framework.wire import to_json

TEXT = (ASSETS / "chapters" / "tuning" / "text.md").read_text(encoding="utf-8")


def result(output, query=""):
    return showing.result(page, output, query)[1]


def offered(query, stage):
    assert f"](?{query}#{stage})" in TEXT
    return query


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
    assert (says(frame(offered("rule=1se", "validation")), "kept"), says(frame(), "kept")) == (4, 5)


def test_a_thousand_inputs():
    lasso, ridge = (frame(offered(query, "validation")) for query in ("data=wide", "data=wide&penalty=ridge"))
    assert (says(lasso, "found"), says(lasso, "kept")) == (20, 20 + 65)
    assert (round(says(lasso, "error")), round(says(ridge, "error"))) == (10, 96)
    assert says(frame(offered("data=wide&lam=0", "validation")), "kept") == 178
    assert says(frame(offered("data=wide&penalty=enet&lam=0", "validation")), "kept") == 274


def test_without_standardising_s5_pays_for_its_units():
    data = sc.datasets.diabetes()
    s5 = data.names.index("s5")
    sizes = np.abs(frame(offered("data=diabetes&rule=1se", "validation"))["listed"]["coefficients"]["values"])[:, 1]
    assert s5 in np.argsort(sizes)[-2:]
    assert (
        frame(offered("data=diabetes&rule=1se&standardize=0", "validation"))["listed"]["coefficients"]["values"][s5][0]
        == 0
    )
    assert s5 in np.argsort(data.X.std(axis=0))[:2]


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
    data, (truth, ols, shrunk, refit) = sc.datasets.tibshirani(), numbers(result("refitted"), "side-by-side").T
    X = data.X / data.X.std(axis=0)
    np.testing.assert_allclose(ols, LinearRegression().fit(X, data.y).coef_, atol=0.005)
    np.testing.assert_allclose(refit[shrunk != 0], LinearRegression().fit(X[:, shrunk != 0], data.y).coef_, atol=0.005)
    np.testing.assert_allclose(truth, data.truth * data.X.std(axis=0), atol=0.005)
    assert ols.all() and np.mean(shrunk[truth == 0] == 0) > 0.5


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
    usual = result("simulated")
    assert says(usual, "cv_ratio") > says(usual, "test_ratio") > 1.1
    assert says(usual, "mean_kept") > 4
    quiet, simple = (result("simulated", offered(query, "simulation")) for query in ("noise=1", "noise=1&pick=1se"))
    assert (np.array(quiet["sources"]["kept/bars"]["y"])[[0, 1, 4]] == 1).all() and 5.6 < says(quiet, "mean_kept") < 6
    assert says(simple, "exact") > 5 * says(quiet, "exact")
    assert says(simple, "test_ratio") < 1.02 < says(quiet, "test_ratio")
    assert says(result("simulated", offered("rows=200", "simulation")), "test_ratio") == pytest.approx(1, abs=0.02)


def test_no_link_in_the_text_goes_untested():
    assert len(re.findall(r"\]\(\?", TEXT)) == 14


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
