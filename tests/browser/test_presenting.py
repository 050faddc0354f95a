"""Presenting: what holds for every scene, and the lecturer's keys."""

import re
from itertools import pairwise

import pytest
from driver import SCRIPTS
from playwright.sync_api import expect
from serving import free_port

from shrinkage_app.course import PAGES
from shrinkage_app.course.scenes import built_in, steps

SCENES = built_in()
SCREENS = [(1024, 768), (1920, 1080), (819, 614), (1536, 864)]  # the last two are the first two at 125%
LEAVING, ARRIVING = next((one, other) for one, other in pairwise(SCENES) if one.page != other.page)


@pytest.fixture
def lecturer(visitor):
    driver = visitor(reduced_motion="reduce")
    driver.context.add_init_script(path=SCRIPTS / "scene_probe.js")
    return driver


def link_to(scene, suffix=""):
    return f"{PAGES[scene.page].path}?scene={scene.id}{suffix}"


def wait_at(driver, scene):
    driver.page.wait_for_function("id => window.lab?.settings.state.scene === id && !window.earlyKeys", arg=scene)
    expect(driver.page.locator("[aria-busy=true]")).to_have_count(0)
    return driver.settle()


def press(driver, *keys):
    for key in keys:
        driver.page.keyboard.press(key)
    return driver.settings()["scene"]


@pytest.mark.parametrize("name", sorted({scene.page for scene in SCENES}))
@pytest.mark.sweep
def test_every_scene_keeps_its_answer_and_is_whole_and_readable(lecturer, name):
    own, faults = [step.id for step in steps() if step.page.name == name], []
    page = lecturer.open(f"{PAGES[name].path}?scene={own[0]}").page
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for scene in own:
            page.evaluate("scene => lab.settings.set({scene})", scene)
            faults += wait_at(lecturer, scene).page.evaluate("sceneProbe.faults()")
    assert not faults, "\n".join(faults)


def test_the_clicker_alone_finishes_the_plan(lecturer):
    page = lecturer.open(f"{PAGES[SCENES[0].page].path}?present={SCENES[0].stage}").page
    for step in steps():
        page.keyboard.press("PageDown")
        page.wait_for_function("id => window.lab?.settings.state.scene === id", arg=step.id)
        shown = {name: "inf" if value == float("inf") else value for name, value in lecturer.settings().items()}
        assert shown == step.settings.to_browser() | {"present": step.stage, "scene": step.id}
    assert press(lecturer, "PageDown", "PageDown") == "end" and page.get_by_role("heading", name="The end").is_visible()
    assert press(lecturer, "PageUp") == steps()[-1].id


def test_a_scene_is_hidden_from_the_first_frame_and_from_screen_readers(lecturer):
    scene = next(it for it in SCENES if "readout" in it.hide)
    lecturer.context.add_init_script("""(function look() {
        window.leaked ||= sceneProbe.all(".prose, .aside *").some(sceneProbe.seen);
        requestAnimationFrame(look);
    })()""")
    page = lecturer.open(link_to(scene)).page
    assert not page.evaluate("leaked")
    assert page.locator(".in-focus [aria-describedby]:not([aria-describedby=''])").count() == 0
    assert page.locator(".in-focus .aside").first.aria_snapshot() == ""
    press(lecturer, "PageDown")
    assert page.locator(".in-focus .aside").first.aria_snapshot() != ""


def test_a_scene_is_found_from_any_page_and_an_unknown_one_is_named(lecturer):
    lecturer.page.goto(f"{lecturer.root}quiz?scene={SCENES[0].id}-answer")
    assert wait_at(lecturer, f"{SCENES[0].id}-answer").settings()["present"] == SCENES[0].stage
    page = lecturer.open("?scene=nonesuch").page
    assert "no scene called “nonesuch”" in page.locator("#notices").inner_text() and page.locator("h1").is_visible()


def test_a_reload_keeps_what_the_lecturer_changed(lecturer):
    assert lecturer.open("?scene=first-zero").settings()["lam"] == 0
    lecturer.page.evaluate("lab.settings.set({b1: -1})")
    lecturer.page.wait_for_url(re.compile("b1=-1"))
    lecturer.page.reload()
    assert wait_at(lecturer, "first-zero").settings()["b1"] == -1


def test_a_student_fetches_none_of_presenting(lecturer):
    fetched = lecturer.open().page.evaluate("performance.getEntriesByType('resource').map(it => it.name)")
    assert fetched and not [name for name in fetched if "/presenting/" in name]


def test_a_clickers_other_keys_work_unless_a_control_has_them(lecturer):
    page = lecturer.open("?scene=first-zero").page
    for forward, back in [("ArrowRight", "ArrowLeft"), ("ArrowDown", "ArrowUp"), ("Space", "PageUp")]:
        assert (press(lecturer, forward), press(lecturer, back)) == ("first-zero-answer", "first-zero")
    for key in ("b", "."):
        press(lecturer, key)
        assert page.locator("#blank").is_visible()
        assert press(lecturer, "PageDown") == "first-zero" and not page.locator("#blank").is_visible()
    press(lecturer, "F5")
    page.wait_for_function("document.fullscreenElement !== null")
    page.get_by_test_id("ols-handle").focus()
    before = lecturer.settings()["b1"]
    assert press(lecturer, "ArrowRight") == "first-zero" and lecturer.settings()["b1"] > before
    assert press(lecturer, "PageDown") == "first-zero-answer"


@pytest.mark.parametrize("key", ["PageDown", "Space"])
def test_the_clicker_works_with_the_qr_code_open(lecturer, key):
    page = lecturer.open("?scene=first-zero").page
    page.get_by_role("button", name="Share").click()
    assert press(lecturer, key) == "first-zero-answer" and not page.locator("#share").is_visible()


def test_the_pen_and_the_list_of_scenes(lecturer):
    page = lecturer.open(link_to(LEAVING)).page
    before = lecturer.settings()
    press(lecturer, "d")
    lecturer.swipe((300, 300), (500, 400))
    assert page.locator("#ink path").bounding_box()["width"] >= 200 and lecturer.settings() == before
    press(lecturer, "PageDown", "Escape")
    assert page.locator("#ink path").count() == 1 and lecturer.settings()["present"]
    press(lecturer, "e", "l")
    assert page.locator("#ink path").count() == 0
    page.get_by_role("button", name=f"{len(SCENES)}. {SCENES[-1].title}").click()
    wait_at(lecturer, SCENES[-1].id)


@pytest.mark.parametrize("question", ["why-zeros", "soft-threshold", "drag-to-zero"])
def test_a_presented_question_is_revealed_and_leaves_progress_alone(lecturer, question):
    stored = {f"shrinkage-lab/quiz/1/{question}": '{"result":"missed"}'}
    lecturer.open("quiz").page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page = wait_at(lecturer.open(f"quiz?question={question}&present=quiz"), None).page
    stored = page.evaluate("({...localStorage})")
    feedback = page.locator(f"[data-question={question}] .feedback")
    assert feedback.inner_text().strip() == ""
    press(lecturer, "PageDown")
    expect(feedback).to_contain_text(re.compile(r"\w+ \w+ \w+"), use_inner_text=True)
    assert "Not quite" not in feedback.inner_text()
    press(lecturer, "PageUp")
    expect(feedback).to_have_text("", use_inner_text=True)
    press(lecturer, "PageDown", "PageDown")
    assert lecturer.settings()["question"] != question and page.evaluate("({...localStorage})") == stored


def test_one_key_presents_and_the_figures_stay_live(laptop):
    page = laptop.open().page
    page.keyboard.press("p")
    page.wait_for_function("document.fullscreenElement !== null")
    assert page.locator(".prose:visible").count() == 0
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    page.wait_for_function("lab.settings.state.scene?.endsWith('-answer')")
    laptop.settle().drag(page.get_by_test_id("ols-handle"), "plane", -1, 2)
    assert laptop.settings()["b2"] == pytest.approx(2, abs=0.03)
    (left, bottom), (right, top) = laptop.pixel("plane", -3, -3), laptop.pixel("plane", 3, 3)
    assert right - left == pytest.approx(bottom - top, abs=1)
    page.keyboard.press("Escape")
    assert page.locator("h1").is_visible() and laptop.settings()["b2"] == pytest.approx(2, abs=0.03)


@pytest.mark.parametrize("full_screen", [False, True])
def test_two_quick_presses_go_two_steps_into_the_next_chapter(lecturer, full_screen):
    page = lecturer.open(link_to(LEAVING, "-answer")).page
    if full_screen:
        page.keyboard.press("F5")
        page.wait_for_function("document.fullscreenElement !== null")
        page.keyboard.press("PageDown")
    else:  # the second press comes as the page leaves. A real one could fall between two documents, and reach neither
        page.evaluate("probe.pressOnLeaving('PageDown')")
    page.keyboard.press("PageDown")
    page.wait_for_url(re.compile(f"scene={ARRIVING.id}-answer"))
    assert page.evaluate("document.fullscreenElement !== null") == full_screen
    shown = page.frame_locator("iframe.carried") if full_screen else page
    shown.locator("html[data-started]").wait_for()
    shown.get_by_role("button", name="Leave").click()
    page.wait_for_url(lambda url: "present" not in url)
    assert page.locator("h1").is_visible()
    assert re.match(re.escape(lecturer.root + PAGES[ARRIVING.page].path) + r"(/?index.html)?([?#]|$)", page.url)


@pytest.mark.server
def test_an_outage_between_chapters_waits_and_goes_on(start_server, visitor):
    server = start_server("--port", port := free_port())
    driver = visitor(server.url).open(link_to(LEAVING, "-answer"))
    server.kill()
    press(driver, "PageDown")
    driver.page.get_by_text("Waiting for the server").wait_for()
    assert press(driver, "PageDown", "PageDown") == f"{LEAVING.id}-answer"
    start_server("--port", port)
    wait_at(driver, ARRIVING.id)
    driver.problems[:] = [it for it in driver.problems if not re.search("socket|ERR_CONNECTION", it, re.IGNORECASE)]
