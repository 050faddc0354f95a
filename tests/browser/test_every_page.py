"""What holds on all pages: accessibility, phones, and downloads."""

import re
from xml.etree import ElementTree

import pytest
from axe_playwright_python.sync_playwright import Axe
from driver import PHONE
from PIL import Image
from playwright.sync_api import expect

from shrinkage_app.course import PAGES

every_page = pytest.mark.parametrize("path", [page.path for page in PAGES.values()])
CONTROLS = ":is(a[href], button, input, select, textarea, summary, [tabindex='0'])"


def open_whole(driver, path, unfold=True):
    driver.open(path)
    for opener in driver.page.locator("[data-opens]:visible").all() if unfold else []:
        opener.click()
    for stage in driver.page.locator(".stage:visible").all():  # some work waits until its stage is in sight
        stage.scroll_into_view_if_needed()
        driver.settle()
    driver.page.evaluate("probe.showAll()")
    return driver.settle().page


def faults(page):
    found = Axe().run(page, options={"preload": False}).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["html"][:160]) for fault in serious for node in fault["nodes"]]


@every_page
@pytest.mark.sweep
def test_axe_finds_no_serious_fault(laptop, path):
    assert faults(open_whole(laptop, path)) == []


def test_axe_finds_no_serious_fault_when_presenting_or_sharing(laptop):
    page = laptop.open("?present=geometry&scene=first-zero-answer&rho=9").page
    assert faults(page) == []
    page.get_by_role("button", name="Share").click()
    assert faults(page) == []


@every_page
@pytest.mark.sweep
def test_tab_reaches_every_control_and_shows_where_it_is(laptop, path):
    page = open_whole(laptop, path, unfold=False)  # or Tab would start work whose Cancel button comes after it
    page.evaluate("probe.watchFocus()")
    for _ in range(page.locator(CONTROLS).count() + 5):
        page.keyboard.press("Tab")
    laptop.settle()
    assert page.evaluate("controls => probe.missedByFocus(controls)", CONTROLS) == []


@every_page
def test_nothing_scrolls_sideways_on_the_narrowest_phone(visitor, path):
    page = visitor(**PHONE | {"viewport": {"width": 320, "height": 568}}).open(path).page
    page.evaluate("probe.showAll()")
    assert page.evaluate("[document.documentElement.scrollWidth, innerWidth]") == [320, 320]


@every_page
@pytest.mark.sweep
def test_each_figure_has_a_text_equivalent_and_downloads(laptop, path, tmp_path):
    page = open_whole(laptop, path)
    for figure in page.locator("main figure:visible").all():
        laptop.show(figure.get_attribute("data-figure"))
        for enlarge in figure.locator(".enlarge:visible").all():
            enlarge.click()
        equivalent = figure.get_by_role("img").first.get_attribute("aria-describedby")
        expect(page.locator(f"#{equivalent}")).to_contain_text(re.compile(r"\d"), use_inner_text=True, timeout=20_000)
        for kind in ("png", "svg"):
            with page.expect_download() as download:
                figure.locator(f"[data-save={kind}]").click()
            download.value.save_as(tmp_path / f"figure.{kind}")
        assert len(Image.open(tmp_path / "figure.png").getcolors(1 << 24)) > 50
        assert len(ElementTree.parse(tmp_path / "figure.svg").findall(".//{*}path")) > 5


def test_reduced_motion_jumps_instead_of_gliding(visitor):
    page = visitor(reduced_motion="reduce").open().page
    assert page.locator("[data-above]").evaluate("button => (button.click(), lab.settings.state.tilt)") == 90
