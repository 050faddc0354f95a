"""Presenting, sharing and embedding."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from driver import Driver, launch
from serving import fetch

from shrinkage_app.course.scenes import steps


def test_a_clicker_steps_through_the_whole_lesson(visitor):
    driver = visitor(reduced_motion="reduce").open("?present=geometry")
    for step in steps():
        driver.page.keyboard.press("PageDown")
        driver.page.wait_for_function("id => window.lab?.settings.state.scene === id", arg=step.id)
        shown = {name: "inf" if value == float("inf") else value for name, value in driver.settle().settings().items()}
        assert shown == step.settings.to_browser() | {"present": step.stage, "scene": step.id}
        assert driver.page.locator(".stage:visible").get_attribute("id") == step.stage
        assert bool(driver.page.locator("#scene-answer").inner_text()) == bool(step.answer)
        assert driver.page.evaluate("probe.stageFits()"), step.id
    driver.page.keyboard.press("PageUp")
    assert driver.settings()["scene"] == steps()[-2].id


def test_one_key_presents_and_the_figures_stay_live(laptop):
    page = laptop.open().page
    page.keyboard.press("p")
    page.wait_for_function("document.fullscreenElement !== null")
    assert page.locator(".prose:visible").count() == 0
    assert page.evaluate("lab.figures.plane.magnification") > 1.4
    page.locator("[data-field=lam][type=range]").focus()
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    page.wait_for_function("lab.settings.state.lam > 0 && lab.settings.state.lam < 1.2")  # on its way
    assert laptop.settle().settings()["lam"] == 1.2
    laptop.drag(page.get_by_test_id("ols-handle"), "plane", -1, 2)
    assert laptop.settings()["b2"] == pytest.approx(2, abs=0.02)
    (left, bottom), (right, top) = laptop.pixel("plane", -3, -3), laptop.pixel("plane", 3, 3)
    assert right - left == pytest.approx(bottom - top, abs=1)
    page.keyboard.press("Escape")
    assert page.locator("h1").is_visible() and laptop.settings()["b2"] == pytest.approx(2, abs=0.02)


def test_full_screen_lasts_into_the_next_chapter(laptop):
    last, following = next(pair for pair in zip(steps(), steps()[1:], strict=False) if pair[0].page is not pair[1].page)
    page = laptop.open().page
    page.keyboard.press("p")
    page.wait_for_function("document.fullscreenElement !== null")
    page.evaluate("scene => lab.settings.set({scene})", last.id)
    page.keyboard.press("PageDown")
    page.wait_for_url(re.compile(f"/{following.page.path}.*scene={following.id}"))
    page.keyboard.press("PageDown")
    page.wait_for_url(re.compile(f"scene={following.id}-answer"))
    assert page.evaluate("document.fullscreenElement !== null")
    page.frame_locator("iframe.carried").get_by_role("button", name="Leave").click()
    page.wait_for_selector("h1")
    assert urlsplit(page.url).path == f"/{following.page.path}" and "present" not in page.url


def test_sharing_gives_the_exact_view_and_warns_of_a_local_address(visitor):
    driver = visitor(permissions=["clipboard-read", "clipboard-write"]).open("?penalty=ridge&t=0.912345&present=path")
    page = driver.page
    page.get_by_role("button", name="Share").click()
    assert page.get_by_text("Only this computer can open").is_visible()
    page.get_by_role("button", name="Copy link").click()
    link = page.evaluate("navigator.clipboard.readText()")
    code = page.locator("#share-code").evaluate("image => image.decode().then(() => image.src)")
    assert parse_qs(urlsplit(code).query)["link"] == [link] and fetch(code).body.count(b"<svg") == 1
    student = visitor().open(link.removeprefix(driver.root))
    assert student.settings() == driver.settings() | {"present": None}
    assert 0 < student.page.locator("#figure-paths").bounding_box()["y"] < 400


def test_an_address_that_others_can_reach_gets_no_warning(playwright, server):
    browser = launch(playwright, args=["--host-resolver-rules=MAP lab.example 127.0.0.1"])
    driver = Driver(browser, server.url.replace("127.0.0.1", "lab.example")).open()
    driver.page.wait_for_function("lab.connection.store.state.status === 'online'")
    driver.page.get_by_role("button", name="Share").click()
    driver.page.get_by_role("button", name="Copy link").click()  # with no clipboard API, as this is plain HTTP
    assert driver.page.get_by_role("button", name="Copied").is_visible()
    assert not driver.page.locator("#share-local").is_visible() and driver.problems == []
    browser.close()


def test_a_figure_embeds_alone_in_another_page(laptop, tmp_path):
    course = tmp_path / "course.html"
    course.write_text(f'<iframe width="760" height="740" src="{laptop.root}?embed=plane&lam=0.2"></iframe>')
    laptop.page.goto(course.as_uri())
    laptop.problems.remove(course.as_uri())
    frame = laptop.page.frame_locator("iframe")
    frame.get_by_test_id("ols-handle").press("ArrowDown")
    assert frame.get_by_test_id("solution").get_attribute("data-ols") == "2,0.55"
    assert frame.locator("figure:visible").count() == 1 and frame.locator("header:visible, .prose:visible").count() == 0
    laptop.page.frames[1].wait_for_function("lab.connection.store.state.status === 'online'")
