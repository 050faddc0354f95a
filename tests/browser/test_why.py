import numpy as np
import pytest

from shrinkage_core import bias_variance


def expect_errors(visitor, **settings):
    lam = float(visitor.page.evaluate("lab.current('lam')"))
    result = bias_variance(lambdas=lam, **settings)
    assert float(visitor.slot("error")) == pytest.approx(result.error[0], abs=0.005)
    cloud, marks = visitor.source("clouds", "cloud"), result.estimates[:2, 0, :100]
    inside = (np.abs(marks.round(2).T - result.truth[:2]) <= 4).all(axis=1)
    assert np.array([cloud["x"], cloud["y"]]) == pytest.approx(marks[:, inside], abs=0.006)
    return result


def test_lambda_moves_clouds_and_curves_without_the_server(laptop):
    laptop.open("why")
    assert (laptop.slot("ols_error"), laptop.slot("error")) == ("3.60", "2.31")
    laptop.show("trade-off")
    laptop.page.evaluate("() => { lab.connection.ask = () => { throw new Error('λ asked the server'); }; }")
    laptop.drag(laptop.page.get_by_label("λ on the error curves"), "trade-off", 0.75, 3.6)
    assert laptop.settings()["lam"] == 3
    expect_errors(laptop, l1_ratio=0)
    assert "Shrunk too far" in laptop.page.locator("#errors .sentence").inner_text()
    laptop.page.locator("#errors input[data-field=lam]").press("Home")
    assert laptop.settle().source("clouds", "cloud") == laptop.source("clouds", "ols_cloud")


def test_every_control_reaches_the_experiment_and_the_link(laptop):
    stage = laptop.open("why").page.locator("#clouds")
    stage.get_by_role("button", name="More").click()
    for group, option in [("Penalty", "Elastic net"), ("Truth", "Dense"), ("Rows", "50"), ("Noise σ", "6")]:
        stage.get_by_role("radiogroup", name=group).get_by_label(option, exact=True).check()
    stage.get_by_role("button", name="New sample").click()
    laptop.slide("rho", 0.8).slide("l1", 0.9)
    settings = {"l1_ratio": 0.9, "truth": "dense", "rows": 50, "noise": 6, "correlation": 0.8}
    settings["seed"] = laptop.settings()["seed"]
    expect_errors(laptop, **settings)
    laptop.page.wait_for_url("**l1=0.9*")
    laptop.page.reload()
    expect_errors(laptop.settle(), **settings)


def test_links_show_lassos_zeros_and_the_winner(laptop):
    laptop.open("why").page.get_by_role("link", name="Switch to lasso").click()
    coef = expect_errors(laptop.settle(), l1_ratio=1).estimates[:, 0, 0]
    assert [row[3] == "0" for row in laptop.table("coefficient-values")] == list(coef == 0)
    assert len(laptop.source("spreads", "zeros")["x"]) == np.count_nonzero(coef == 0) > 0
    laptop.page.get_by_role("link", name="With a dense truth").click()
    assert laptop.settle().page.locator("#contest .sentence").inner_text().startswith("Ridge predicts better")


def test_on_a_phone_a_finger_moves_lambda_beside_its_figure(phone):
    stage = phone.open("why#errors").page.locator("#errors")
    stage.get_by_role("button", name="More").tap()
    stage.get_by_label("50", exact=True).tap()
    stage.get_by_role("button", name="More").tap()
    phone.show("trade-off")
    start = phone.centre(phone.page.get_by_label("λ on the error curves"))
    phone.swipe(start, (phone.pixel("trade-off", 0.5, 0)[0], start[1]))
    assert phone.settings()["lam"] == pytest.approx(1, abs=0.11)
    expect_errors(phone, l1_ratio=0, rows=50)
    assert 0 <= phone.page.locator("#errors input[data-field=lam]").bounding_box()["y"] < 667
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 375
