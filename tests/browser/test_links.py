"""Every link in the prose shows its own figure, keeps the reader's place, and is undone by Back."""

import pytest
from driver import LAPTOP, PHONE
from playwright.sync_api import expect

from shrinkage_app.chapters import CHAPTERS

SIZES = pytest.mark.parametrize("size", [LAPTOP, PHONE | {"device_scale_factor": 1}], ids=["laptop", "phone"])


@SIZES
@pytest.mark.parametrize("name", CHAPTERS)
def test_every_link(visitor, name, size):
    reader = visitor(**size, reduced_motion="reduce").open(CHAPTERS[name].path)
    faults = [
        link.evaluate("link => probe.follow(link)") for link in reader.page.locator(".prose a[data-settings]").all()
    ]
    assert faults and [fault for fault in faults if fault] == []


def test_a_link_leaves_other_stages_settings_alone(laptop):
    page = laptop.open("penalties?twin_lam=2&ridge_lam=3&b1=1").page
    page.locator(".prose a[data-settings][href$='#twins']:not([href*='twin_lam'])").first.click()
    assert [laptop.settle().settings()[name] for name in ("twin_lam", "ridge_lam", "b1")] == [0.3, 3, 1]


@SIZES
def test_a_link_from_outside_opens_at_its_figure_and_its_text(visitor, size):
    page = visitor(**size).open("?lam=0.3#path").page
    expect(page.locator("#path")).to_have_class("stage front")
    assert page.get_by_role("heading", name="Every λ at once").evaluate("heading => probe.inSight(heading)")


def test_an_unknown_place_is_named(laptop):
    expect(laptop.open("why#cluods").page.locator("#notices")).to_contain_text("no figure called “cluods”")


def test_share_points_at_its_own_figure(laptop):
    page = laptop.open().page
    page.get_by_role("button", name="Enlarge Figure 11.4").click()
    page.get_by_role("button", name="Share Figure 11.4").click()
    expect(page.locator("#share-link")).to_contain_text("#figure-rules")
