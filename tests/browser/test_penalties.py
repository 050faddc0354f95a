import numpy as np
import pytest

from shrinkage_core import lasso, lq_path
from shrinkage_core.datasets import near_twins, six_inputs


def points(visitor, source):
    drawn = visitor.source("lq-plane", source)
    return np.array([drawn["x"], drawn["y"]], dtype=float)


def expect_solution(visitor):
    """The solution is the core's, and lies on both the region's edge and the touching ellipse."""
    settings, lam = visitor.settings(), visitor.page.evaluate("lab.current('lam')")
    b, q, rho = np.array([settings["b1"], settings["b2"]]), settings["q"], settings["rho"]
    path = lq_path(b, rho, q, lam)
    assert points(visitor, "solution") == pytest.approx(path.coef)
    first, second = points(visitor, "touching") - b[:, None]
    assert first**2 + 2 * rho * first * second + second**2 == pytest.approx(path.excess_rss[0], rel=1e-3)
    region = points(visitor, "region")
    assert (np.abs(region) ** q).sum(axis=0) == pytest.approx((np.abs(path.coef) ** q).sum(), rel=0.03)
    assert (np.diff(np.unwrap(np.arctan2(region[1], region[0]))) > -1e-9).all()
    return path.coef[:, 0]


def test_ridge_keeps_each_components_share(laptop):
    laptop.open("penalties").page.locator("#components select").select_option(label="Six inputs")
    laptop.settle().drag(laptop.page.get_by_label("λ on the degrees of freedom"), "freedom", 0.5, 3)
    variances = np.linalg.eigvalsh(np.corrcoef(six_inputs().X.T))[::-1]
    assert laptop.source("shares", "kept")["top"] == pytest.approx(variances / (variances + 1), abs=1e-3)
    assert float(laptop.slot("df")) == pytest.approx((variances / (variances + 1)).sum(), abs=0.005)


def test_q_and_the_dot_move_the_region_and_its_solution(laptop):
    laptop.open("penalties").show("lq-plane")
    assert expect_solution(laptop).all() and points(laptop, "other_solution")[1] == 0
    for q in (0.5, 1, 2, 4):
        assert (expect_solution(laptop.slide("q", q))[1] == 0) == (q <= 1)
    laptop.drag(laptop.page.get_by_role("slider", name="Least-squares point"), "lq-plane", -1, 2.5)
    assert (laptop.settings()["b1"], laptop.settings()["b2"]) == pytest.approx((-1, 2.5), abs=0.03)
    expect_solution(laptop)
    laptop.page.locator("#lq").get_by_role("button", name="More").click()
    laptop.page.locator("#lq").get_by_label("Overlay elastic net").uncheck()
    assert points(laptop.settle(), "other_region").size == 0


def test_lambda_steps_over_a_jump_without_the_server(laptop):
    laptop.open("penalties?q=0.5&b1=2&b2=1.4&lam=0.9").show("lq-plane")
    laptop.page.evaluate("() => { lab.connection.ask = () => { throw new Error('λ asked the server'); }; }")
    assert expect_solution(laptop)[1] > 1
    laptop.page.locator("#lq input[data-field=lam]").press("ArrowLeft")
    assert expect_solution(laptop.settle())[1] == 0
    assert laptop.page.locator("#lq .sentence").inner_text().startswith("β₂ is exactly 0")
    assert np.isnan(points(laptop, "trail")[0]).sum() == 2


def test_each_new_sample_is_fitted(laptop):
    stage = laptop.open("penalties").page.locator("#twins")
    for _ in range(3):
        data = near_twins(laptop.settings()["seed"])
        expected = lasso(data.X, data.y, lambdas=0.3).coef[:2, 0]
        assert laptop.source("twin-bars", "bars")["top"][:2] == pytest.approx(expected, abs=1e-3)
        verdict = "both" if expected.all() else "only x₁" if expected[0] else "only x₂"
        assert stage.locator(".sentence").inner_text() == f"In this sample lasso keeps {verdict}."
        stage.get_by_role("button", name="New sample").click()
        laptop.settle()


def test_the_posterior_gains_its_layers_and_lambda_needs_no_server(laptop):
    stage = laptop.open("penalties").page.locator("#bayes")
    assert stage.locator(".withheld").count() > 0
    laptop.page.get_by_role("link", name="With little noise").click()
    assert laptop.settle().page.locator("#bayes .withheld").count() == 0
    laptop.page.evaluate("() => { lab.connection.ask = () => { throw new Error('λ asked the server'); }; }")
    stage.locator("input[data-field=bayes_lam]").press("ArrowLeft")
    mode, mean = (laptop.settle().source("posterior", name) for name in ("mode", "mean"))
    assert (mode["x"], mode["y"]) == (pytest.approx([2.3 + 0.2 * 0.7 - 1.2]), [0]) and mean["y"][0] > 0


def test_the_converter_works_from_any_notation(laptop):
    stage = laptop.open("penalties").page.locator("#notation")
    stage.get_by_label("Convert from").select_option(label="Textbook lasso")
    box = stage.locator("[data-field=given_lam]:visible")
    box.fill("10,5")
    box.press("Enter")
    laptop.type("rows", "100")
    assert (laptop.slot("sklearn_lambda"), laptop.slot("half_rss_lambda")) == ("0.0525", "5.25")
    laptop.type("rows", "1,000")
    assert laptop.slot("sklearn_lambda") == "0.00525"
    assert "ridge only" in stage.locator("[data-notation=sklearn_ridge]").inner_text()


def test_on_a_phone_a_finger_drags_the_dot_beside_the_q_slider(phone):
    phone.open("penalties?q=0.7").show("lq-plane")
    phone.swipe(
        phone.centre(phone.page.get_by_role("slider", name="Least-squares point")), phone.pixel("lq-plane", 1, -2.5)
    )
    assert (phone.settings()["b1"], phone.settings()["b2"]) == pytest.approx((1, -2.5), abs=0.05)
    expect_solution(phone)
    slider = phone.page.locator("#lq input[type=range][data-field=q]").bounding_box()
    assert 0 <= slider["y"] < 667
    phone.page.touchscreen.tap(slider["x"] + slider["width"] / 2, slider["y"] + slider["height"] / 2)
    assert phone.settle().settings()["q"] == pytest.approx(2, abs=0.1)
    expect_solution(phone)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 375
