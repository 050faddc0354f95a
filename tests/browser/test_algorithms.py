import inspect

import numpy as np
import pytest
from showing import value

import shrinkage_core

GRAM = np.array([[1, 0.8], [0.8, 1]])


def point(visitor, slot):
    return [value(visitor.slot(f"{slot}{index}")) for index in (1, 2)]


def route(visitor, figure):
    drawn = visitor.source(figure, "route")
    return np.array([drawn["x"], drawn["y"]])


def test_stepping_and_lambda_need_no_server(laptop):
    laptop.open("algorithms")
    laptop.page.evaluate("() => { lab.connection.ask = () => { throw new Error('The server was asked'); }; }")
    stage = laptop.page.locator("#descent")
    assert point(laptop, "descent") == point(laptop, "exact") == [1.667, 0.267]

    stage.get_by_label("Rewind").click()
    assert point(laptop, "descent") == [-2, 2.5]
    stage.get_by_label("Step forward").click()
    assert "β₁ is set to exactly 0. Here c\xa0=\xa00.480" in stage.inner_text()
    laptop.slide("lam", 2)
    assert "β₁ is set to 0.280" in stage.inner_text()

    laptop.slide("round", 1)
    smooth = np.linalg.solve(GRAM + 0.5 * np.eye(2), GRAM @ [2, 0.6] + 0.5 * np.array([-2, 2.5]))
    assert point(laptop, "smooth") == pytest.approx(smooth, abs=5e-4)
    assert point(laptop, "admm") == pytest.approx(np.sign(smooth) * np.maximum(abs(smooth) - 0.4, 0), abs=5e-4)
    assert laptop.source("admm", "contours") == laptop.source("descent", "contours")

    laptop.slide("lam", 20)
    stage.get_by_label("Play").click()
    assert point(laptop.settle(), "descent") == [0, 0]
    assert "Converged" in stage.inner_text()


def test_the_listings_unfold_to_the_cores_own_source(laptop):
    laptop.open("algorithms")
    for name in ("coordinate_descent", "admm", "lar_steps"):
        listing = laptop.page.locator(f"[data-listing={name}]")
        assert not listing.is_visible()
        laptop.page.locator("details", has=listing).locator("summary").click()
        assert listing.inner_text() == inspect.getsource(getattr(shrinkage_core, name)).rstrip()


def test_the_race_follows_the_correlation(laptop):
    laptop.open("algorithms").page.locator("#race").get_by_label("Correlation ρ").fill("0")
    assert laptop.settle().slot("descent_passes") == "2"
    assert laptop.source("race", "descent")["y"] == pytest.approx([np.log10(np.hypot(3.4, 2.5)), -4, -4], abs=0.005)


def test_a_finger_moves_the_start(phone):
    phone.open("algorithms").show("descent")
    phone.swipe(phone.centre(phone.page.get_by_label("Start in Figure 17.1")), phone.pixel("descent", -1, -2))
    start = [phone.settings()["start1"], phone.settings()["start2"]]
    assert start == pytest.approx([-1, -2], abs=0.1)
    for solver, figure in [("coordinate_descent", "descent"), ("admm", "admm")]:
        trace = shrinkage_core.trace_solver(solver, GRAM, GRAM @ [2, 0.6], 0.6, 1, start, stiffness=0.5)
        assert route(phone, figure)[:, :6] == pytest.approx(trace.coef[:, :6], abs=6e-4)


def test_s3_leaves_and_returns_under_a_finger(phone):
    phone.open("algorithms")
    stage = phone.page.locator("#lar-lasso")
    phone.page.get_by_role("link", name="At step 9").click()
    phone.settle()
    for sentence, row in [("s3 leaves", ["−0.104", "0"]), ("s3 returns", ["0.062", "0"]), ("This is", ["0", "4.81"])]:
        stage.get_by_label("Step forward").tap()
        assert stage.locator(".sentence > :not([hidden])").text_content().startswith(sentence)
        assert ["s3", "−0.39", *row] in phone.table("lar-values")
