"""The main page: what is drawn and printed, held against the core."""

import subprocess
import sys
from itertools import product
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from numpy.testing import assert_allclose

from shrinkage_app.chapters.main.settings import MainSettings
from shrinkage_app.framework.numbers import number
from shrinkage_core import elastic_net
from shrinkage_core.datasets import six_inputs
from shrinkage_core.penalties import Penalty, hard_threshold
from shrinkage_core.plane import Plane, region_outline

DOT = "[data-testid=ols-handle]"
READOUT = "[data-testid=solution]"


def printed(text, value, places):
    """The text is the value, rounded; a value on a tie may go either way."""
    return text in {number(value * (1 + nudge), places) for nudge in (-1e-9, 0, 1e-9)}


def check_against_core(driver):
    shown = driver.page.evaluate("probe.lesson()")
    settings = MainSettings.from_browser(shown["settings"])
    want, penalty, ols = settings.solve(), Penalty(settings.l1_ratio), (settings.b1, settings.b2)
    problem, sources, slots = Plane(settings.rho, settings.l1_ratio, ols), shown["sources"], shown["slots"]

    coef = np.array(shown["hooks"]["coef"].split(","), dtype=float)
    assert_allclose(coef, want.coef, atol=1e-9)
    assert (coef == 0).tolist() == (want.coef == 0).tolist()
    assert float(shown["hooks"]["lambda"]) == pytest.approx(want.lam, rel=1e-8, abs=1e-10)
    assert tuple(map(float, shown["hooks"]["ols"].split(","))) == ols
    readout = {"coef1": want.coef[0], "coef2": want.coef[1], "lam": want.lam, "budget": want.budget}
    for name, value in (readout | {"ols1": settings.b1, "ols2": settings.b2}).items():
        assert printed(slots["solution"][name], value, 2), name

    def points(name):
        return np.array([sources[name]["x"], sources[name]["y"]])

    assert_allclose(points("plane/solution")[:, 0], want.coef, atol=1e-9)
    assert_allclose(points("plane/region"), region_outline(penalty, want.budget), atol=1e-8)
    touching = [problem.excess_rss(point) for point in points("plane/touching").T]
    assert_allclose(touching, problem.excess_rss(want.coef), rtol=1e-4, atol=1e-9)
    assert_allclose(points("plane/trail")[:, [0, -1]], np.c_[ols, [0, 0]], atol=1e-9)

    data = six_inputs()
    six = elastic_net(data.X, data.y, l1_ratio=settings.l1_ratio, lambdas=[want.lam]).coef[:, 0]
    assert_allclose(sources["paths/here"]["y"], six, atol=1e-6)
    for index, value in enumerate(six, 1):
        assert printed(slots["path"][f"path{index}"], value, 3)

    if np.isfinite(want.lam):
        rules = {"subset": hard_threshold(ols, want.lam), settings.penalty: penalty.shrink(ols, want.lam)}
        rules |= {"ridge": Penalty(0).shrink(ols, want.lam), "lasso": Penalty(1).shrink(ols, want.lam)}
        for (rule, estimates), index in product(rules.items(), (0, 1)):
            assert printed(slots["thresholds"][f"{rule}{index + 1}"], estimates[index], 2)
        chosen = sources["rules/chosen"]
        assert_allclose(chosen["ys"][0], penalty.shrink(chosen["xs"][0], want.lam), atol=1e-9)
    return want


def sentence(driver):
    return driver.page.locator(f"{READOUT} .sentence").inner_text()


def query(driver):
    driver.page.wait_for_timeout(400)
    return {key: values[0] for key, values in parse_qs(urlsplit(driver.page.url).query).items()}


def test_the_first_screen_holds_the_start(laptop):
    page = laptop.open().page
    assert check_against_core(laptop).coef.round(2).tolist() == [1.16, 0]
    assert sentence(laptop).startswith("β₂ is exactly 0")
    for selector in (
        "#settings",
        "#figure-bowl",
        "#figure-plane",
        "#figure-paths",
        "#figure-rules",
        READOUT,
        "a.offer",
    ):
        box = page.locator(selector).bounding_box()
        assert box["y"] + box["height"] <= 768
    assert page.locator("#settings input[type=range]:visible").count() == 2
    (left, bottom), (right, top) = laptop.pixel("plane", -1, -1), laptop.pixel("plane", 1, 1)
    assert right - left == pytest.approx(bottom - top, abs=0.5)
    page.get_by_role("heading", name="Three ways to shrink").evaluate("heading => heading.scrollIntoView()")
    assert laptop.settle().page.locator("#settings").bounding_box()["y"] == 0
    assert page.locator("#rule-values").is_visible() and not page.locator(READOUT).is_visible()


@pytest.mark.parametrize("penalty", ["penalty=lasso", "penalty=ridge", "penalty=enet&l1=0.35"])
@pytest.mark.parametrize("held", ["lam=0.7", "t=1.3"])
def test_every_figure_follows_the_dot_while_it_moves(laptop, penalty, held):
    mouse = laptop.open(f"?{penalty}&{held}&rho=-0.45").page.mouse
    mouse.move(*laptop.centre(laptop.page.locator(DOT)))
    mouse.down()
    bowls = []
    for x, y in [*np.random.default_rng(1).uniform(-3, 3, (6, 2)), (0.3, 0.2), (3.3, 3.3)]:
        mouse.move(*laptop.pixel("plane", x, y))
        settings = laptop.settle().settings()
        assert (settings["b1"], settings["b2"]) == pytest.approx(np.clip([x, y], -3, 3), abs=0.02)
        assert settings[held.split("=")[0]] == float(held.split("=")[1])
        check_against_core(laptop)
        bowls.append(laptop.source("bowl", "ols")["x"][0])
    assert len(set(bowls)) == len(bowls)


def test_edge_states(laptop):
    laptop.open()
    links = ["lam=0", "lam=inf", "t=0", "t=6", "b1=0&b2=0", "b1=0&b2=0&t=0", "b2=0&lam=0", "rho=0&b1=1.2", "lam=1e6"]
    links += [
        "rho=0.999&b1=3&b2=-3&lam=0.001",
        "rho=-0.999&t=2",
        "b1=0.6&b2=0.8&t=1",
        "lam=0.123456789",
        "l1=0",
        "l1=1",
    ]
    for penalty, link in product(["lasso", "ridge", "enet"], links):
        settings, _ = MainSettings.from_link(f"penalty={penalty}&{link}")
        laptop.page.evaluate(
            "settings => lab.settings.set(settings)", {name: getattr(settings, name) for name in settings.fields()}
        )
        check_against_core(laptop.settle())


def test_the_sentence_says_what_happened(laptop):
    for link, words in [
        ("b1=0.2&b2=-2&lam=1", "β₁ is exactly 0"),
        ("lam=0.2", "along a side"),
        ("penalty=ridge", "is round"),
        ("penalty=ridge&rho=0&b2=0", "only by chance"),
        ("t=3", "inside the budget"),
        ("lam=3", "Both are exactly 0"),
    ]:
        assert words in sentence(laptop.open(f"?{link}"))


def test_holding_and_switching_keep_the_held_quantity(laptop):
    page = laptop.open().page
    page.get_by_role("button", name="More").click()
    page.get_by_label("Hold budget").check()
    page.get_by_role("radio", name="Ridge", exact=True).check()
    assert check_against_core(laptop.settle()).budget == pytest.approx(1.16)
    assert check_against_core(laptop.slide("t", 0.5)).budget == 0.5
    assert query(laptop)["t"] == "0.5" and "lam" not in query(laptop)
    assert check_against_core(laptop.slide("lam", 0.5)).lam == 1
    assert page.get_by_label("Hold λ").is_checked()
    assert check_against_core(laptop.slide("lam", 1)).lam == np.inf


def test_keys_and_typing_move_the_dot(laptop):
    page = laptop.open().page
    page.locator(DOT).press("ArrowUp")
    page.locator(DOT).press("Shift+ArrowLeft")
    assert (laptop.settings()["b1"], laptop.settings()["b2"]) == (1.5, 0.65)
    page.get_by_role("button", name="More").click()
    laptop.type("b1", "−1,2345").type("rho", "0.997").type("b2", "7")
    assert [laptop.settings()[field] for field in ("b1", "rho", "b2")] == [-1.2345, 0.997, 0.65]
    assert "b₂ must be a number from −3 to 3" in page.locator(".fault").inner_text()
    check_against_core(laptop)


def test_correlation_and_lasso_share_redraw_during_the_gesture(laptop):
    page = laptop.open("?penalty=enet&lam=0.5").page
    for field in ("rho", "l1"):
        box = page.locator(f"input[type=range][data-field={field}]").bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.down()
        seen = set()
        for share in (0.2, 0.35, 0.8):
            page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=4)
            seen.add(check_against_core(laptop.settle()).coef[0])
        page.mouse.up()
        assert len(seen) == 3


@pytest.mark.server
def test_dragging_sends_nothing_to_the_server(laptop):
    sent = []
    laptop.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    laptop.open().page.wait_for_function("lab.connection.store.state.status === 'online'")
    sent.clear()
    laptop.drag(laptop.page.locator(DOT), "plane", -1, 2).slide("lam", 0.2)
    laptop.page.get_by_role("radio", name="Ridge", exact=True).check()
    assert not [frame for frame in sent if frame != "ping"]
    check_against_core(laptop)


def test_the_cursor_reaches_both_ends_and_shows_the_taught_numbers(laptop):
    cursor = laptop.open("?lam=0.3#path").page.locator("#figure-paths .handle")
    assert [laptop.slot(f"path{index}") for index in range(1, 7)] == ["2.746", "0", "0.972", "0", "0", "−1.883"]
    assert check_against_core(laptop.drag(cursor, "paths", 1.01, 0)).lam == np.inf
    assert check_against_core(laptop.drag(cursor, "paths", -0.01, 0)).lam == 0
    assert len(laptop.source("paths", "strong")["xs"]) == 3 and len(laptop.source("paths", "entries")["x"]) == 6
    laptop.page.get_by_role("radio", name="Figure 11.2").check()
    assert laptop.source("paths", "here")["y"] == pytest.approx([2, 0.6])
    assert laptop.source("paths", "entries")["x"] == pytest.approx([2.36 / 3.36, 0.96 / 1.96], abs=1e-6)


def test_moving_a_point_on_the_rules_holds_lambda(laptop):
    lam = check_against_core(laptop.open("?t=1#thresholds")).lam
    laptop.drag(laptop.page.get_by_role("slider", name="Least-squares estimate b₂"), "rules", -2.5, -2.5)
    assert check_against_core(laptop).lam == pytest.approx(lam)
    assert laptop.settings()["b2"] == pytest.approx(-2.5, abs=0.03)


def test_the_bowl_from_above_is_the_plane(laptop):
    page = laptop.open().page
    turn = laptop.settings()["turn"]
    x, y = laptop.centre(page.locator(".turntable"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y)
    page.mouse.up()
    assert laptop.settle().settings()["turn"] == turn + 30
    page.get_by_role("button", name="View from above").click()
    laptop.settle()
    for name in ("region", "solution", "ols"):
        places = []
        for figure in ("bowl", "plane"):
            corner = page.locator(f"#figure-{figure} .canvas").bounding_box()
            x, y = (column[0] for column in laptop.source(figure, name).values())
            places.append(np.subtract(laptop.pixel(figure, x, y), [corner["x"], corner["y"]]))
        assert_allclose(*places, atol=1.5)


@pytest.mark.parametrize("link", ["b1=3&b2=3&rho=0.95", "b1=3&b2=3&rho=-0.95&lam=0", "b1=-3&b2=3&penalty=ridge&t=4"])
def test_the_bowl_and_prism_stay_in_the_frame(laptop, link):
    laptop.open(f"?{link}")
    for name, axis in product(["surface", "near_walls"], ["xs", "ys"]):
        assert np.abs(np.concatenate(laptop.source("bowl", name)[axis])).max() <= 3.4


@pytest.mark.parametrize("link", ["penalty=ridge&lam=3&compare=1", "b1=3&b2=3&lam=0&zeros=1", "b1=-3&b2=0&t=0"])
def test_labels_stay_on_their_marks_and_in_the_frame(laptop, link):
    laptop.open(f"?{link}")
    labels = laptop.source("plane", "labels")
    for text, source in [("solution", "solution"), ("least squares", "ols")]:
        x, y = (labels[axis][labels["text"].index(text)] for axis in "xy")
        mark = laptop.source("plane", source)
        assert abs(x - mark["x"][0]) < 1.4 and abs(y - mark["y"][0]) < 0.6 and max(abs(x) + 0.5, abs(y)) < 3.4
    assert max(laptop.source("rules", "labels")["y"]) < 3.4
    assert not any("−β" in text for text in laptop.source("bowl", "labels")["text"])


def test_overlays(laptop):
    page = laptop.open().page
    assert laptop.source("plane", "zones")["xs"] == laptop.source("plane", "other_region")["x"] == []
    page.get_by_role("button", name="More").click()
    page.get_by_label("Shade where").check()
    page.get_by_label("Overlay the other").check()
    other = laptop.source("plane", "other_solution")
    assert other["x"] + other["y"] == pytest.approx(Plane(0.6, 0, (2, 0.6)).at_lambda(1.2).coef)
    zones = laptop.source("plane", "zones")
    corner = np.array([zones["xs"][1][1], zones["ys"][1][1]])  # where both coefficients are about to enter
    assert np.abs([[1, 0.6], [0.6, 1]] @ corner) == pytest.approx([1.2, 1.2], abs=1e-5)


def test_play_sweeps_lambda_and_reset_restores_the_start(laptop):
    page = laptop.open("?penalty=ridge&t=1&b1=-1&rho=0").page
    page.get_by_role("button", name="Sweep λ").click()
    page.wait_for_function("lab.settings.state.lam > 1")
    page.get_by_role("button", name="Sweep λ").click()
    check_against_core(laptop.settle())
    page.get_by_role("button", name="Reset").click()
    assert laptop.settle().settings() == MainSettings().to_browser() and query(laptop) == {}


def test_the_link_holds_the_view_without_filling_the_history(laptop):
    page = laptop.open("?penalty=enet&l1=0.123456&zeros=1").page
    entries = page.evaluate("history.length")
    settings = laptop.drag(page.locator(DOT), "plane", -1.5, 1).slide("lam", 1).settings()
    assert query(laptop)["lam"] == "inf" and page.evaluate("history.length") == entries
    page.reload()
    assert laptop.settle().settings() == settings and settings["l1"] == 0.123456


def test_a_bad_link_falls_back_field_by_field_and_stays_text(laptop):
    page = laptop.open("?rho=2&b1=-1&penalty=</script><b>x</b>").page
    assert [laptop.settings()[field] for field in ("rho", "b1", "penalty")] == [0.6, -1, "lasso"]
    note = page.locator("#notices").inner_text()
    assert "rho must be a number from -0.999 to 0.999" in note and "</script><b>x</b>" in note


def test_a_link_in_the_prose_moves_the_figures_with_no_reload(laptop):
    page = laptop.open("?b1=-2").page
    page.evaluate("window.sameDocument = true")
    page.get_by_role("link", name="Put the dot inside the budget").click()
    assert "inside the budget" in sentence(laptop.settle()) and page.evaluate("window.sameDocument")
    assert page.locator("#figure-plane .canvas").evaluate("canvas => probe.inSight(canvas)")


@pytest.mark.parametrize("link", ["t=1", "penalty=ridge&lam=0.3", "penalty=enet&l1=0.2&lam=0.05", "lam=0", "lam=inf"])
def test_the_copied_script_prints_the_figure(visitor, link):
    driver = visitor(permissions=["clipboard-read", "clipboard-write"]).open(f"?{link}")
    driver.page.locator("#code").get_by_role("button", name="Copy").click()
    script = driver.page.evaluate("navigator.clipboard.readText()")
    output = subprocess.run([sys.executable, "-W", "error", "-c", script], capture_output=True, text=True, check=True)
    shown = [float(driver.slot(f"path{index}").replace("−", "-")) for index in range(1, 7)]
    assert list(map(float, output.stdout.strip("[]\n").split())) == shown


def test_a_finger_drags_the_dot_and_scrolls_elsewhere(phone):
    page = phone.open().page
    phone.swipe(phone.centre(page.locator(DOT)), phone.pixel("plane", -2, 2))
    assert (phone.settings()["b1"], phone.settings()["b2"]) == pytest.approx((-2, 2), abs=0.05)
    assert page.evaluate("scrollY") == 0
    check_against_core(phone)
    x, y = phone.pixel("plane", 2, -2)
    phone.swipe((x, y), (x, y - 150))
    assert page.evaluate("scrollY") > 60 and phone.settings()["b1"] == pytest.approx(-2, abs=0.05)
