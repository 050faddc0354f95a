import numpy as np
import pytest
from showing import value

from shrinkage_core import backward_stepwise, datasets, forward_stagewise, lar


def column(visitor, rule):
    return [value(visitor.slot(f"{rule}{place}")) for place in range(1, 6)]


def test_stepping_and_lambda_need_no_server(laptop):
    laptop.open("subsets?search=backward&step=0").show("criteria")  # or it would ask as it came near
    laptop.page.evaluate("() => { lab.connection.ask = () => { throw new Error('The server was asked'); }; }")
    trap = datasets.greedy_trap()
    rss = backward_stepwise(trap.X, trap.y).rss

    laptop.drag(laptop.page.get_by_label("Size of the subset"), "rss", 3, 50)
    assert (laptop.slot("best_inputs"), laptop.slot("forward_inputs")) == ("x₄, x₅, x₆", "x₁, x₂, x₃")
    assert laptop.source("members", "chosen")["y"] == [3, 4, 5, 0, 1, 2, 3, 4, 5]
    assert "Forward misses the best" in laptop.page.inner_text("#picks")

    for size in range(5, 1, -1):
        laptop.page.locator("#steps").get_by_label("Step forward").click()
        assert value(laptop.slot("held_rss")) == pytest.approx(100 * rss[size] / rss[0], abs=0.005)
    assert "Drop x₄" in laptop.page.inner_text("#step-taken")

    laptop.slide("lam", 20).slide("m", 2)
    assert column(laptop, "subset") == [2.6, -1.8, 0, 0, 0]
    assert column(laptop, "ridge") == [1.3, -0.9, 0.65, -0.3, 0.25]
    assert column(laptop, "lasso") == [1.6, -0.8, 0.3, 0, 0]
    assert laptop.source("lasso-rule", "zeros")["x"] == [4, 5]


def test_stagewise_follows_its_data_and_its_nudge(laptop):
    laptop.open("subsets")
    stage, data = laptop.page.locator("#stagewise"), datasets.diabetes()
    stage.get_by_label("Data").select_option(label="Diabetes")
    stage.get_by_label("Fine").check()
    laptop.settle().slide("nudges", 70)
    walk = forward_stagewise(data.X, data.y, step=0.02 * lar(data.X, data.y).lambdas[0])
    assert [value(row[1]) for row in laptop.table("nudged")] == pytest.approx(walk.standardized_coef[:, 70], abs=0.005)


def test_a_finger_moves_an_estimate_and_all_three_rules_follow(phone):
    phone.open("subsets#figure-lasso-rule").show("lasso-rule")
    handle = phone.page.get_by_label("Estimate b₄ in Figure 15.10")
    phone.swipe(phone.centre(handle), phone.pixel("lasso-rule", 4, -2.2))
    b = phone.settings()["b4"]
    assert b == pytest.approx(-2.2, abs=0.1)
    moved = [column(phone, rule)[3] for rule in ("subset", "ridge", "lasso")]
    assert moved == pytest.approx([b, b / 1.8, b + 0.8], abs=0.005)
    assert np.flatnonzero(column(phone, "subset")).tolist() == [0, 1, 3]
    assert phone.page.locator("#rules .controls").bounding_box()["y"] >= 0

    phone.page.locator("#membership").get_by_label("Step back").tap()
    assert phone.slot("best_inputs") == "x₃"
