"""/tuning in a browser."""

import numpy as np
import pytest
from playwright.sync_api import expect

import shrinkage_core as sc


def estimates(visitor):
    return [float(row[-1].replace("−", "-")) for row in visitor.table("coefficients")]


def test_one_cursor_links_the_figures_with_no_server(laptop):
    data = sc.datasets.tibshirani()
    fit = sc.lasso(data.X, data.y, cv=10)
    laptop.open("tuning#shuffles").show("shuffles").show("validation")  # the next stage would ask as it came near
    assert laptop.source("validation", "curve")["y"] == pytest.approx(fit.mse, abs=0.01)
    assert estimates(laptop) == pytest.approx(fit.standardized_coef[:, fit.index_min_mse], abs=0.0051)

    laptop.page.evaluate("lab.connection.ask = () => { throw new Error('asked the server') }, 0")
    place = np.log10(fit.lambdas[60])
    laptop.drag(laptop.page.locator("#figure-validation .handle"), "validation", place, 30)
    assert laptop.settings()["lam"] == pytest.approx(fit.lambdas[60])
    assert laptop.source("paths", "cursor")["x"] == pytest.approx([place], abs=1e-4)
    assert estimates(laptop) == pytest.approx(fit.standardized_coef[:, 60], abs=0.0051)
    laptop.show("paths").page.locator("#figure-paths .handle").press("ArrowLeft")
    assert laptop.settings()["lam"] == pytest.approx(fit.lambdas[61])


def test_lambda_follows_the_rule_through_a_reshuffle_and_a_reload(laptop):
    data = sc.datasets.diabetes()
    laptop.open("tuning?data=diabetes&lam=3#validation")
    laptop.page.locator("#validation").get_by_label("One SE").check()
    laptop.page.locator("#validation").get_by_role("button", name="Reshuffle").click()
    laptop.page.wait_for_url("**seed=*")
    fit = sc.lasso(data.X, data.y, cv=10, seed=laptop.settings()["seed"])
    for _ in range(2):
        assert estimates(laptop.settle()) == pytest.approx(fit.standardized_coef[:, fit.index_1se], abs=0.0051)
        assert laptop.page.locator("#validation").get_by_label("One SE").is_checked()
        laptop.page.reload()


def test_the_simulation_follows_its_settings(laptop):
    laptop.open("tuning").show("kept").slide("noise", 1)
    laptop.page.locator("#simulation").get_by_label("Midway").check()
    expected = sc.simulate(noise=1)
    assert laptop.settle().source("kept", "bars")["y"] == pytest.approx(expected.rules["mid"].kept_share)
    assert laptop.slot("test_ratio") == f"{expected.test_ratio('mid'):.2f}"


def test_a_finger_moves_lambda_among_a_thousand_inputs(phone):
    data = sc.datasets.thousand_inputs()
    fit = sc.lasso(data.X, data.y)
    phone.open("tuning?data=wide").show("validation")
    start = phone.centre(phone.page.locator("#figure-validation .handle"))
    phone.swipe(start, (phone.pixel("validation", np.log10(fit.lambdas[40]), 0)[0], start[1]))
    coef = fit.standardized_coef[:, 40]
    assert phone.slot("kept") == str(np.count_nonzero(coef))
    assert sorted(estimates(phone)) == pytest.approx(sorted(coef[coef != 0]), abs=0.0051)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 375


def test_slow_work_waits_until_its_stage_is_near(laptop):
    def ready():
        return set(laptop.page.evaluate("Object.keys(lab.updates.state)")) - {"held_out", "rescaled", "leaked"}

    laptop.open("tuning?data=wide&sample=77&folds=2&run=77&samples=10#validation")
    assert ready() == {"validated"}
    laptop.show("kept")
    assert ready() == {"validated", "simulated"}


def test_the_figure_in_view_comes_before_its_neighbours_which_then_follow(laptop):
    laptop.open("tuning#shuffles").page.evaluate("document.getElementById('shuffles').scrollIntoView()")
    laptop.settle().page.evaluate("""() => {
        const ask = lab.connection.ask.bind(lab.connection);
        window.asked = [];
        lab.connection.ask = (name, ...rest) => (asked.push(name), ask(name, ...rest));
    }""")
    laptop.page.locator("#shuffles").get_by_role("button", name="New sample").click()
    first, *others = [name for name in laptop.settle().page.evaluate("asked") if name not in ("held_out", "rescaled")]
    assert first == "reshuffled"
    assert "validated" in others
    assert laptop.page.locator("#path").get_attribute("data-stale") is None


def test_a_stage_that_was_out_of_sight_catches_up(laptop):
    laptop.open("tuning#refit")
    laptop.show("validation").page.locator("#validation").get_by_label("Data").select_option(label="Diabetes")
    assert laptop.show("estimates").table("side-by-side")[0][0] == "age"
    assert laptop.page.locator("#refit").get_attribute("data-stale") is None


def test_every_figure_that_is_not_standardised_says_so(phone):
    phone.open("tuning?standardize=0")
    for stage in ("validation", "path", "shuffles", "refit"):
        expect(phone.page.locator(f"#{stage} .controls").get_by_text("inputs not standardised")).to_be_visible()


def test_the_folds_the_units_and_the_leak_move_with_no_server(laptop):
    laptop.open("tuning?unit=km")
    for figure in ("validation", "shuffles", "estimates", "kept"):  # their stages would ask as they came near
        laptop.show(figure)
    laptop.page.evaluate("lab.connection.ask = () => { throw new Error('asked the server') }, 0")
    laptop.page.locator("#folds").get_by_label("Step forward").click()
    assert laptop.source("folds", "newest")["text"] == ["fold 2"]
    assert laptop.slide("unit_lam", 29).table("unit-effects")[0][:2] == ["x₁", "0"]
    assert laptop.slide("screened", 3).slot("leaky_mse") == f"{sc.leakage().leaky_mse[3]:.2f}"
