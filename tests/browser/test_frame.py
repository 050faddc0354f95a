"""The runtime that all pages share."""

import numpy as np
import pytest
from playwright.sync_api import expect
from slow_link import SlowLink

from shrinkage_app.framework.numbers import number, significant
from shrinkage_app.framework.typed_numbers import readings


def test_the_browser_writes_and_reads_numbers_as_python_does(laptop):
    def in_browser(name, calls):
        return laptop.page.evaluate("it => probe.call(...it)", ["numbers", name, calls])

    laptop.open()
    rng = np.random.default_rng(0)
    values = [
        *(rng.standard_normal(400) * 10.0 ** rng.integers(-14, 9, 400)).tolist(),
        *(n / 16 for n in range(-40, 40)),
    ]
    values += [float("inf"), 999_999.996, 9999.5, 0.00009996]
    for places in range(4):
        assert in_browser("format", [[it, places] for it in values]) == [number(it, places) for it in values]
    assert in_browser("significant", [[it] for it in values]) == [significant(it) for it in values]
    pieces = [*"0159,.,. −/e'∞", "000", "234"]
    texts = ["".join(rng.choice(pieces, rng.integers(1, 6))) for _ in range(1500)]
    assert in_browser("readings", [[it] for it in texts]) == [readings(it) for it in texts]


def test_lightening_spares_bokeh_its_unused_work(laptop):
    """Fails if a new BokehJS does this work in a way that bokeh.js no longer turns off."""
    page = laptop.open().show("plane").page
    assert page.evaluate("probe.workOfRedraw('plane')") == {
        "spareGlyphs": 0,
        "styleLookups": 0,
        "styleWrites": 0,
        "painted": True,
    }


def test_a_held_arrow_key_stays_under_webkits_limit_on_addresses(laptop):
    page = laptop.open().page
    page.evaluate("probe.countAddressChanges()")
    page.locator("input[type=range][data-field=rho]").first.evaluate("slider => probe.holdKey(slider, 120)")
    assert page.evaluate("probe.addressChanges") < 20 + 2 + page.evaluate("performance.now()") / 350
    page.wait_for_url(lambda url: "rho=-0.6&" in url)


@pytest.mark.server
def test_numbers_of_an_earlier_setting_say_so(server, visitor):
    with SlowLink(server.url) as link:
        driver = visitor(link.url).open()
        driver.page.wait_for_function("lab.connection.online")
        stage = driver.page.locator("#geometry")
        link.cut = True
        driver.page.evaluate("lab.settings.set({rho: -0.3})")
        expect(stage).to_have_attribute("data-stale", "")
        driver.page.evaluate("lab.settings.set({b1: 1})")
        expect(stage).to_have_attribute("data-stale", "")
        link.cut = False
        expect(stage).not_to_have_attribute("data-stale", "", timeout=60_000)
        driver.problems[:] = [problem for problem in driver.problems if "socket" not in problem.lower()]


def test_a_refused_value_keeps_its_message_until_mended_or_reset(laptop):
    page = laptop.open().page
    page.locator("#settings [data-opens]").click()
    laptop.type("lam", "1,000").type("b1", "9").type("b2", "1,5")
    expect(page.locator(".fault")).to_have_text(
        ["b₁ must be a number from −3 to 3.", "Is 1,000 meant as 1000 or 1? Write one of those."]
    )
    assert [laptop.settings()[name] for name in ("lam", "b1", "b2")] == [1.2, 2, 1.5]
    laptop.type("b1", "1")
    expect(page.locator(".fault")).to_have_count(1)
    page.locator("#settings [data-reset]").click()
    expect(page.locator(".fault")).to_have_count(0)


@pytest.mark.parametrize("link", ["", "why"])
def test_lambdas_thumb_moves_with_its_cursor(laptop, link):
    page = laptop.open(link).page
    before = page.evaluate("lab.current('lam')")
    page.locator("input[type=range][data-field=lam]").first.press("ArrowLeft")
    assert page.evaluate("lab.current('lam')") > before


def test_two_students_draw_different_samples(laptop):
    def draw():
        laptop.open("why").page.locator("[data-reseed]").first.dispatch_event("click")
        return laptop.settings()["seed"]

    assert len({draw() for _ in range(3)} - {0}) > 1
