"""Sharing a view: as a link, an embed, a picture or a scene."""

from xml.etree import ElementTree

import numpy as np
import pytest
from driver import Driver, launch
from PIL import Image
from serving import fetch

from shrinkage_app.chapters import CHAPTERS
from shrinkage_app.course import shell
from shrinkage_app.course.scenes import read_scenes
from shrinkage_app.framework.qr import qr_svg

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def test_sharing_gives_the_exact_view_and_warns_of_a_local_address(visitor):
    driver = visitor(permissions=CLIPBOARD).open("?penalty=ridge&t=0.912345&present=path")
    page = driver.page
    page.get_by_role("button", name="Share", exact=True).click()
    assert page.locator("#share").get_by_text("Only this computer can open").is_visible()
    page.get_by_role("button", name="Copy link").click()
    link = page.evaluate("navigator.clipboard.readText()")
    code = page.locator("#share-code[src]").evaluate("image => image.decode().then(() => image.src)")
    assert fetch(code).body == qr_svg(link)
    student = visitor().open(link.removeprefix(driver.root))
    assert student.settings() == driver.settings() | {"present": None}
    assert 0 < student.page.locator("#figure-paths").bounding_box()["y"] < 400


def test_an_address_that_others_can_reach_gets_no_warning(playwright, server):
    browser = launch(playwright, args=["--host-resolver-rules=MAP lab.example 127.0.0.1"])
    driver = Driver(browser, server.url.replace("127.0.0.1", "lab.example")).open()
    driver.page.wait_for_function("lab.connection.store.state.status === 'online'")
    driver.page.get_by_role("button", name="Share", exact=True).click()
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


@pytest.mark.parametrize("name", CHAPTERS)
@pytest.mark.sweep
def test_every_stage_fits_a_course_pages_column(visitor, name):
    driver = visitor(viewport={"width": 760, "height": 720}).open(f"{CHAPTERS[name].path}?embed={name}")
    for stage in driver.page.locator(".stage").evaluate_all("stages => stages.map(it => it.id)"):
        driver.page.evaluate("embed => lab.settings.set({embed})", stage)
        main = driver.settle().page.locator("main")
        if main.locator(".in-focus figure").count():
            assert driver.page.evaluate("probe.stageFits()"), stage
        else:  # a long form or table may scroll, but only downwards
            assert main.evaluate("main => main.scrollWidth <= main.clientWidth + 1"), stage


def test_copy_works_in_a_frame_that_is_refused_the_clipboard(visitor, tmp_path):
    driver, course = visitor(), tmp_path / "course.html"
    course.write_text(f'<textarea></textarea><iframe width="760" height="720" src="{driver.root}?embed=code"></iframe>')
    driver.page.goto(course.as_uri())
    frame = driver.page.frame_locator("iframe")
    frame.locator("html[data-started]").wait_for()
    frame.get_by_role("button", name="Copy").click()
    frame.get_by_role("button", name="Copied").wait_for()
    driver.page.locator("textarea").press("ControlOrMeta+v")
    assert "from sklearn" in driver.page.locator("textarea").input_value()
    driver.problems[:] = [it for it in driver.problems if it != course.as_uri() and "ermissions policy" not in it]


def test_downloads_suit_a_slide(laptop, tmp_path):
    page = laptop.open("?embed=plane").page
    for kind in ("png", "svg"):
        with page.expect_download() as download:
            page.locator(f"#figure-plane [data-save={kind}]").click()
        download.value.save_as(tmp_path / f"plane.{kind}")
    pixels = np.array(Image.open(tmp_path / "plane.png").convert("RGBA"))
    assert min(pixels.shape[:2]) >= 1600 and (pixels[..., 3] == 255).all()
    assert (pixels[-400:, :, :3] < 128).any() and page.evaluate("devicePixelRatio") == 1
    drawing = ElementTree.parse(tmp_path / "plane.svg").getroot()
    assert drawing.get("viewBox") == f"0 0 {drawing.get('width')} {drawing.get('height')}"
    words = [it.text for it in drawing.findall(".//{*}text")]
    assert words.count("solution") == 1 and "β₁" in words and not drawing.findall(".//{*}image")


def test_two_views_are_copied_as_a_scene_that_a_course_accepts(visitor, tmp_path):
    page = visitor(permissions=CLIPBOARD).open("?lam=0.5&rho=0.2&present=geometry").page
    page.get_by_role("button", name="Share").click()
    page.get_by_text("Copy this view as a scene").click()
    page.locator("#scene-toml:not(:empty)").wait_for()
    page.get_by_label("Title").fill("Où est le zéro?")
    page.get_by_role("textbox", name="Question").fill(question := r'Is $\beta_2$ "zero"?')
    page.get_by_role("button", name="Ask from this view").click()
    page.evaluate("lab.settings.set({lam: null, t: 1, rho: 0.6, zeros: true})")
    page.get_by_role("button", name="Share").click()
    page.get_by_label("plane/trail").check()
    page.get_by_label("The number that proves it").select_option("coef2")
    page.get_by_role("button", name="Copy scene").click()
    (file := tmp_path / "scenes.toml").write_text(page.evaluate("navigator.clipboard.readText()"), encoding="utf-8")
    faults = []
    (scene,) = read_scenes(file, faults, [], lambda it: shell(it).html({}))
    assert faults == [] and (scene.id, scene.question, scene.proof) == ("ou-est-le-zero", question, "coef2")
    assert scene.hide == ("readout", "plane/trail")
    asking, revealing = scene.settings(scene.asking), scene.settings(scene.revealing)
    assert (asking.lam, asking.rho, asking.t) == (0.5, 0.2, None)
    assert (revealing.lam, revealing.rho, revealing.t, revealing.zeros) == (None, 0.6, 1, True)
