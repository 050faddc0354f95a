"""/tuning in a browser."""

import numpy as np
import pytest

import shrinkage_core as sc


def estimates(visitor):
    return [float(row[-1].replace("−", "-")) for row in visitor.table("coefficients")]


def test_one_cursor_links_the_figures_with_no_server(laptop):
    data = sc.datasets.tibshirani()
    fit = sc.lasso(data.X, data.y, cv=10)
    laptop.open("tuning")
    assert laptop.source("validation", "curve")["y"] == pytest.approx(fit.mse, abs=0.01)
    assert estimates(laptop) == pytest.approx(fit.coef[:, fit.index_min_mse], abs=0.0051)

    laptop.page.evaluate("lab.connection.ask = () => { throw new Error('asked the server') }, 0")
    place = np.log10(fit.lambdas[60])
    laptop.drag(laptop.page.locator("#figure-validation .handle"), "validation", place, 30)
    assert laptop.settings()["lam"] == pytest.approx(fit.lambdas[60])
    assert laptop.source("paths", "cursor")["x"] == pytest.approx([place], abs=1e-4)
    assert estimates(laptop) == pytest.approx(fit.coef[:, 60], abs=0.0051)
    laptop.page.locator("#figure-paths .handle").press("ArrowLeft")
    assert laptop.settings()["lam"] == pytest.approx(fit.lambdas[61])


def test_lambda_follows_the_rule_through_a_reshuffle_and_a_reload(laptop):
    data = sc.datasets.diabetes()
    fit = sc.lasso(data.X, data.y, cv=10, seed=1)
    laptop.open("tuning?data=diabetes&lam=3")
    laptop.page.locator("#validation").get_by_label("One SE").check()
    laptop.page.locator("#validation").get_by_role("button", name="Reshuffle").click()
    laptop.page.wait_for_url("**seed=1**")
    for _ in range(2):
        assert estimates(laptop.settle()) == pytest.approx(fit.standardized_coef[:, fit.index_1se], abs=0.0051)
        assert laptop.page.locator("#validation").get_by_label("One SE").is_checked()
        laptop.page.reload()


def test_the_simulation_follows_its_settings(laptop):
    laptop.open("tuning").show("kept").slide("noise", 1)
    laptop.page.get_by_label("Midway").check()
    expected = sc.simulate(noise=1)
    assert laptop.settle().source("kept", "bars")["y"] == pytest.approx(expected.rules["mid"].kept_share)
    assert laptop.slot("test_ratio") == f"{expected.test_ratio('mid'):.2f}"


def test_a_finger_moves_lambda_among_a_thousand_inputs(phone):
    data = sc.datasets.thousand_inputs()
    fit = sc.lasso(data.X, data.y)
    phone.open("tuning?data=wide").show("validation")
    start = phone.centre(phone.page.locator("#figure-validation .handle"))
    phone.swipe(start, (phone.pixel("validation", np.log10(fit.lambdas[40]), 0)[0], start[1]))
    coef = fit.coef[:, 40]
    assert phone.slot("kept") == str(np.count_nonzero(coef))
    assert sorted(estimates(phone)) == pytest.approx(sorted(coef[coef != 0]), abs=0.0051)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 375
