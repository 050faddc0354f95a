"""The subsets chapter says only what its figures show."""

from functools import partial
from itertools import combinations

import numpy as np
import pytest
import showing
from showing import value
from sklearn.linear_model import LinearRegression, lars_path

from shrinkage_app.chapters.data_sets import TITLES, small_set
from shrinkage_app.chapters.subsets import page
from shrinkage_app.chapters.subsets.nudging import STRIDES
from shrinkage_app.chapters.subsets.settings import CRITERIA
from shrinkage_core import best_subset

searches, steps, sizes, stagewise, rules = (partial(showing.output_shown, page, output) for output in page.outputs)


def percent_left(data, inputs):
    X = data.X[:, list(inputs)]
    return 100 * (1 - LinearRegression().fit(X, data.y).score(X, data.y))


def nudged(query):
    """The table's two columns: stagewise and lasso."""
    return np.array([[value(cell) for cell in row[1:]] for row in stagewise(query)["tables"]["nudged"]["rows"]]).T


def by_rule(query, rule):
    return np.array([value(rules(query)["text"][f"{rule}{place}"]) for place in range(1, 6)])


def test_every_link_has_its_claim_checked_here():
    assert showing.unchecked_links(page, __file__) == []


def test_in_the_trap_both_greedy_pairs_leave_over_twice_the_rss():
    text = searches("size=2")["text"]
    assert len({text[f"{search}_inputs"] for search in ("best", "forward", "backward")}) == 3
    assert 2 * value(text["best_rss"]) < min(value(text["forward_rss"]), value(text["backward_rss"]))
    trap = small_set("trap")
    assert value(text["best_rss"]) == round(min(percent_left(trap, pair) for pair in combinations(range(6), 2)), 2)
    assert np.flatnonzero(trap.truth).tolist() == [3, 4, 5]
    assert min(percent_left(trap, [0]), percent_left(trap, [1])) > 85


@pytest.mark.parametrize(("link", "sizes_missed"), [("data=six&size=3", []), ("data=diabetes&size=5", [5])])
def test_elsewhere_greed_costs_little(link, sizes_missed):
    frames = showing.result(page, "searches", link)[1]["frames"]["size"]["updates"]
    assert [size for size, frame in enumerate(frames) if "ward" in frame["cases"]["missed"]] == sizes_missed
    text = searches(link)["text"]
    assert max(value(text["forward_rss"]), value(text["backward_rss"])) - value(text["best_rss"]) < 1


@pytest.mark.parametrize(
    ("link", "held", "action", "rank"),
    [
        ("search=forward&step=1", "x₃", "forward", "first"),
        ("search=forward&step=3", "x₁, x₂, x₃", "forward", "beaten"),
        ("search=backward&step=3", "x₄, x₅, x₆", "backward", "first"),
        ("search=backward&step=4", "x₅, x₆", "backward", "beaten"),
        ("search=best&step=2", "x₁, x₂", "swap", ""),
        ("search=best&step=3", "x₄, x₅, x₆", "swap", ""),
    ],
)
def test_the_steps_through_the_trap(link, held, action, rank):
    shown = steps(link)
    assert (shown["text"]["held"], shown["cases"]) == (held, {"action": action, "rank": rank})


def test_best_subset_changes_every_input_between_two_sizes():
    assert [searches(link)["text"]["best_inputs"] for link in ("size=2", "size=3")] == ["x₁, x₂", "x₄, x₅, x₆"]


@pytest.mark.parametrize(
    ("link", "size"), [("criterion=cp", 6), ("criterion=bic", 5), ("criterion=adjusted", 8), ("criterion=cv", 8)]
)
def test_the_size_that_each_criterion_chooses(link, size):
    shown = sizes(link)
    assert [value(shown["text"]["chosen_size"])] == shown["sources"]["criteria/best"]["x"] == [size]


def test_cross_validation_cannot_separate_the_larger_sizes():
    data = small_set("diabetes")
    path = best_subset(data.X, data.y, cv=10)
    assert sizes("criterion=cv")["sources"]["criteria/score"]["y"] == pytest.approx(path.mse)
    assert np.ptp(path.mse[5:]) < path.se[5:].min()


def test_with_too_few_rows_for_the_noise_variance_the_page_says_so():
    assert sizes("size_rows=7")["cases"] == {"scored": "no", "variance": "unknown"}
    assert sizes("size_rows=7&criterion=cv")["cases"] == {"scored": "yes", "variance": "unknown"}


@pytest.mark.parametrize("data", TITLES.values())
@pytest.mark.parametrize("rows", ["all", "15", "7"])
def test_each_score_is_in_the_frame_or_marked_at_its_edge(data, rows):
    for criterion in CRITERIA.values():
        shown = sizes(f"size_data={data}&size_rows={rows}&criterion={criterion}")
        up, score = shown["models"]["criteria/y_range"], shown["sources"]["criteria/score"]
        assert all(up["start"] < y < up["end"] for y in score["inside"])
        assert [it == "circle" for it in score["marker"]] == np.equal(score["y"], score["inside"]).tolist()
        assert all(score["marker"][size] == "circle" for size in shown["sources"]["criteria/best"]["x"])


def test_the_work_of_each_search():
    assert steps("data=diabetes&search=best&step=10")["text"]["tried"] == "1,024"
    assert steps("data=diabetes&search=forward&step=10")["text"]["tried"] == "56"


@pytest.mark.parametrize("data", TITLES.values())
@pytest.mark.parametrize("search", ["forward", "backward", "best"])
def test_the_shortest_bar_is_always_the_one_taken(data, search):
    frames = showing.result(page, "steps", f"data={data}&search={search}")[1]["frames"]["step"]
    assert frames["values"][-1] == len(small_set(data).names) <= page.settings.param.step.bounds[1]
    for frame in frames["updates"]:
        bars = frame["sources"]["candidates/bars"]
        assert bars["alpha"].index(1) == np.argmin(bars["rss"]) == 0


def test_fine_nudges_all_but_give_the_lasso():
    def gap(link):
        return np.abs(np.subtract(*nudged(link))).max()

    assert gap("stride=fine&nudges=75") < 0.06 < 0.15 < gap("stride=coarse&nudges=10")


def test_in_the_trap_stagewise_holds_the_decoy_longer_and_then_gives_it_back():
    walked, lasso = nudged("paths=trap&stride=fine&nudges=60")[:, 2]
    earlier, earlier_lasso = nudged("paths=trap&stride=fine&nudges=30")[:, 2]
    assert walked == pytest.approx(earlier, abs=0.03)
    assert lasso < earlier_lasso - 0.2
    assert nudged("paths=trap&stride=fine&nudges=160")[0, 2] < 0.15 * walked


@pytest.mark.parametrize("paths", TITLES.values())
@pytest.mark.parametrize("stride", STRIDES)
def test_the_lasso_column_is_the_lasso_of_the_same_size_and_all_stays_in_the_axes(paths, stride):
    data, link = small_set(paths), f"paths={paths}&stride={stride}&nudges=9"
    path = lars_path((data.X - data.X.mean(0)) / data.X.std(0), data.y - data.y.mean(), method="lasso")[2]
    shown = stagewise(link)["sources"]
    total = np.abs(shown["stagewise/here"]["y"]).sum()
    assert shown["lasso/here"]["y"] == pytest.approx(
        [np.interp(total, abs(path).sum(0), row) for row in path], abs=0.01
    )

    axes, lines = showing.result(page, "stagewise", link)[1]["models"], shown["stagewise/strong"]
    assert np.max(lines["xs"]) <= axes["stagewise/x_range"]["end"]
    assert axes["stagewise/y_range"]["start"] < np.min(lines["ys"])
    assert np.max(lines["ys"]) < axes["stagewise/y_range"]["end"]


def test_best_subset_jumps_where_the_others_slide():
    assert by_rule("b4=-1.25", "subset")[2:4].tolist() == [1.3, 0]
    assert by_rule("b4=-1.35", "subset")[2:4].tolist() == [0, -1.35]
    for rule in ("ridge", "lasso"):
        assert np.abs(by_rule("b4=-1.25", rule) - by_rule("b4=-1.35", rule)).max() < 0.1001


def test_at_the_largest_lambda_only_ridge_has_anything_left():
    link = "lam=3"
    assert not by_rule(link, "lasso").any()
    assert by_rule(link, "ridge") == pytest.approx(by_rule(link, "ols") / 4, abs=0.0051)
