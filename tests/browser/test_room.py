"""A live room as the lecturer and a student see it. The rest of the class is simulated."""

import csv
import re

import pytest
from crowd import Crowd
from driver import SCRIPTS
from playwright.sync_api import expect
from room_pages import RoomPage
from serving import free_port

from shrinkage_app.course.scenes import built_in
from shrinkage_app.quiz import bank

pytestmark = pytest.mark.server
NEXT, BACK = "PageDown", "PageUp"
SLOW = {"timeout": 20_000}


class Lecture:
    def __init__(self, driver):
        self.driver, self.page, self.crowd = driver, driver.page, None
        driver.context.add_init_script(path=SCRIPTS / "scene_probe.js")

    def open(self, link, size=0):
        self.driver.open(link).page.get_by_test_id("open-room").click()
        self.code = self.page.wait_for_selector("[data-testid=room-code][data-code]").get_attribute("data-code")
        self.crowd = Crowd(self.driver.root, self.code, size)
        return self

    def admit(self, phone):
        phone.page.goto(f"{phone.root}join/{self.code.lower()}")
        return phone.page

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def has_counted(self, count):
        expect(self.page.get_by_test_id("vote-count")).to_have_attribute("data-count", str(count), **SLOW)

    def says(self, text):
        expect(self.page.locator(".room-key")).to_contain_text(text, **SLOW)

    def counts(self):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Download the counts").click()
        return list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))


@pytest.fixture
def lecture(visitor):
    made = Lecture(visitor(viewport={"width": 1024, "height": 768}, reduced_motion="reduce"))
    yield made
    if made.crowd:
        made.crowd.close()


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text, use_inner_text=True, **SLOW)


def test_vote_discuss_and_vote_again(lecture, phone):
    options, poll = bank().find("why-zeros").options, "question/why-zeros"
    keys, right = [it.key for it in options], next(at for at, it in enumerate(options) if it.right)
    student = lecture.open("quiz?question=why-zeros&present=quiz", 4).admit(phone)
    student.get_by_test_id("vote").nth(0).click()
    student.get_by_test_id("vote").nth(1).press("Enter")
    shows(student, "Received: B")
    lecture.crowd.answer(poll, [keys[0], keys[0], keys[3], "<b>no option</b>"])
    student.reload()
    shows(student, "Received: B")
    lecture.has_counted(4)

    lecture.press(NEXT)
    shows(student, "Voting is closed")
    student.get_by_test_id("vote").nth(3).click(force=True)
    bars = lecture.page.locator(".room-choices .bar")
    assert bars.count() == 0
    lecture.press(NEXT)
    expect(bars).to_have_text(["50%", "25%", "0%", "25%"])
    lecture.press(BACK)
    shows(student, "You have not answered yet")
    expect(bars).to_have_count(0)
    lecture.crowd.answer(poll, [keys[right]] * 4, round=2)
    lecture.driver.open("quiz?question=why-zeros&present=quiz")
    lecture.has_counted(4)
    lecture.press(NEXT, NEXT)
    expect(bars.nth(2 * right + 1)).to_have_text("100%")
    assert options[right].why[:30] not in student.content() and not student.locator("[data-seen=right]").count()
    lecture.press(NEXT)
    expect(student.get_by_test_id("vote").nth(right)).to_have_attribute("data-seen", "right", **SLOW)

    lecture.press("r")
    lecture.page.locator("[data-present=endRoom]").dblclick()
    shows(student, "This room has ended")
    rows = lecture.counts()
    assert [(it["round"], it["count"]) for it in rows[:4]] == [("1", "2"), ("1", "1"), ("1", "0"), ("1", "1")]
    assert [it["count"] for it in rows[4:] if it["right"] == "yes"] == ["4"]
    lecture.press(NEXT, NEXT)  # with no room, two clicks ask and reveal
    assert lecture.page.evaluate("lab.lecture.state.step") == "reveal"


def test_the_class_draws_the_band_of_zeros(lecture, phone):
    student = lecture.open("quiz?question=drag-to-zero&present=quiz", 3).admit(phone)
    student.wait_for_selector("[data-drawn]")
    for _ in range(2):
        student.locator(".handle").press("Shift+ArrowDown")
    shows(student, "Received: 1.00, 1.40")
    lecture.crowd.answer("question/drag-to-zero", [[2, 0.2], [-2.5, 0], [0, 0]])
    lecture.says("Right: 2Not yet: 2")
    lecture.crowd.answer("question/drag-to-zero", [[2, 2]])
    lecture.says("Right: 1Not yet: 3")
    assert lecture.driver.source("task-drag-to-zero", "zones")["xs"] == []
    lecture.press(NEXT, NEXT, "r")
    lecture.says("β₂ = 0")
    assert lecture.driver.source("task-drag-to-zero", "zones")["xs"]
    assert [it["answer"] for it in lecture.counts() if it["right"] == "yes"] == ["b1 = -2.5; b2 = 0"]


def test_a_number_question_keeps_one_draw_through_a_reload(lecture, phone):
    question = max((it for it in bank().questions.values() if it.kind == "number"), key=lambda it: len(it.draws))
    link, ask = f"quiz?question={question.id}&present=quiz", lecture.page.locator(f"#ask-{question.id}")
    student = lecture.open(link, 2).admit(phone)
    box = student.get_by_label("Your answer")
    box.fill("many")
    box.press("Enter")
    shows(student, "That is not a number")
    lecture.crowd.answer(f"question/{question.id}", [-777, 1e300])
    box.fill(f"{question.answer(lecture.crowd.phones[0].state['given']):.5f}".replace(".", ","))
    box.press("Enter")
    lecture.has_counted(3)
    lecture.driver.open(link)
    expect(ask).to_have_text(student.locator("#question").text_content(), **SLOW)
    lecture.press(NEXT, NEXT, NEXT)
    lecture.says("1 of 3 right")
    expect(lecture.page.locator(".room-spread > div")).to_have_class(["", "is-right", ""])
    expect(ask).to_have_text(student.locator("#question").text_content(), **SLOW)


def test_guesses_come_before_the_curve_and_samples_build_the_cloud(lecture, phone):
    student = lecture.open("why?scene=biased-wins", 2).admit(phone)
    figures = student.frame_locator("iframe")
    figures.locator(".guess:not(.unplaced)").wait_for()
    figures.locator(".guess").press("ArrowLeft")
    shows(student, "Received")
    expect(figures.locator(".cover")).to_be_visible()
    assert student.frames[1].evaluate("lab.settings.state.lam") == 0
    lecture.crowd.answer("scene/biased-wins", [[0.1], [0.2]])
    lecture.press(NEXT, NEXT)
    lecture.says("middle guess 0.20")
    expect(lecture.page.locator(".cover")).to_be_visible()
    lecture.press(NEXT)
    expect(figures.locator(".cover")).to_have_count(0, **SLOW)

    lecture.press(NEXT)
    student.get_by_role("button", name="New sample").dblclick()
    lecture.crowd.answer("scene/too-much", [[1, 2, 3], ["not a seed"]])
    lecture.says("room: 5")
    lecture.page.wait_for_function(
        """() => { const it = document.querySelector("#figure-clouds .room-marks");
                   return it.getContext("2d").getImageData(0, 0, it.width, it.height).data.some(Boolean); }"""
    )


def test_phones_follow_or_are_let_loose(lecture, phone):
    student = lecture.open("?scene=zero-area").admit(phone)
    dot = student.frame_locator("iframe").get_by_test_id("ols-handle")
    expect(dot).to_have_attribute("inert", "", **SLOW)
    frame = student.frames[1]
    assert not frame.get_by_test_id("solution").is_visible()  # the scene hides it
    lecture.page.evaluate("lab.settings.set({b1: -1})")
    frame.wait_for_function("lab.settings.state.b1 === -1")
    lecture.press("f")
    shows(student, "yours to move")
    frame.wait_for_function("lab.settings.state.b1 === 2")
    lecture.page.evaluate("lab.settings.set({b1: 0})")
    dot.press("ArrowRight")
    assert frame.evaluate("lab.settings.state.b1") == 2.05
    lecture.press("f")
    frame.wait_for_function("lab.settings.state.b1 === 0")
    lecture.press(NEXT)
    expect(frame.get_by_test_id("solution")).to_be_visible(**SLOW)


@pytest.mark.sweep
def test_the_clicker_alone_takes_a_room_through_every_scene(lecture, phone):
    scenes, faults = built_in(), []
    student = lecture.open(f"{scenes[0].page}?scene={scenes[0].id}").admit(phone)
    lecture.press("r")
    for scene in scenes:
        lecture.page.wait_for_function(
            "id => window.lab?.settings.state.scene === id && !window.earlyKeys", arg=scene.id
        )
        if not scene.ask:
            expect(student.locator("#question")).to_have_text(lecture.page.locator("#scene-question").text_content())
            student.wait_for_selector("#figures:not(.waiting) iframe")
        if scene.choices:
            student.get_by_test_id("vote").first.click()
            lecture.has_counted(1)
        for _ in range(3):
            if lecture.driver.settings()["scene"] == scene.id:
                lecture.press(NEXT)
        expect(student.locator("#answer")).to_be_visible(**SLOW)
        found = lecture.driver.settle().page.evaluate("sceneProbe.faults()")
        faults += [it for it in found if not (scene.samples and "proof" in it)]  # that is of the chapter's samples
        lecture.press(NEXT)
    expect(lecture.page.get_by_role("button", name="Download the counts")).to_be_visible()
    assert not faults, "\n".join(faults)


def test_the_room_goes_on_in_full_screen_and_through_a_restart(start_server, visitor):
    server = start_server("--port", port := free_port())
    lecture, phone = Lecture(visitor(server.url, reduced_motion="reduce")), visitor(server.url)
    student = lecture.open("start?scene=into-the-kink-answer").admit(phone)
    lecture.press("F5")
    lecture.page.wait_for_function("document.fullscreenElement")
    lecture.press(NEXT)
    shows(student, "Does either coefficient")
    lecture.page = carried = lecture.page.frame("carried")
    student.get_by_test_id("vote").first.click()
    lecture.has_counted(1)
    lecture.crowd.close()
    server.kill()
    shows(student, "Reconnecting")
    student.get_by_test_id("vote").nth(1).click()
    shows(student, "Sending: B")
    start_server("--port", port)
    shows(student, "Received: B")
    for _ in range(2):
        lecture.driver.page.keyboard.press(NEXT)
    expect(carried.locator(".room-choices .bar")).to_have_text(["0%", "100%", "0%", "0%"])
    for driver in (lecture.driver, phone):
        driver.problems[:] = [it for it in driver.problems if not re.search("ERR_|WebSocket|Failed to fetch", it)]


def test_a_typed_code_and_a_wrong_one(lecture, phone):
    lecture.open("?present=geometry")
    phone.page.goto(phone.root + "join")
    for typed, said in [
        ("aaa aaa", "No room has this code"),
        (f"{lecture.code[:3]} {lecture.code[3:]}".lower(), "follows"),
    ]:
        phone.page.get_by_label("The code on the screen").fill(typed)
        phone.page.keyboard.press("Enter")
        shows(phone.page, said)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_host_cannot_put_its_own_words_or_pages_on_a_phone(laptop, phone):
    host = RoomPage(laptop.context, laptop.root).host().until("code")
    view = {"page": "../../quiz", "stage": "quiz", "settings": {}}
    host.page.evaluate("state => room.publish(state)", {"poll": "<img src=x>", "view": view, "question": "<img src=x>"})
    phone.page.goto(f"{phone.root}join/{host.view['code']}")
    expect(phone.page.locator("#poll")).to_be_visible(**SLOW)
    assert phone.page.locator("main :is(img, iframe)").count() == 0


def test_a_question_that_starts_like_a_formula_stays_text_in_the_counts(start_server, visitor, tmp_path):
    options = "".join(
        f'[[question.option]]\ntext = "{it}"\nright = {right}\nwhy = "So."\n'
        for it, right in [("=1+1", "true"), ("3/4", "false")]
    )
    (path := tmp_path / "mine.toml").write_text(f'[[question]]\nid = "mine"\nask = "=2+2, or not?"\n{options}')
    server = start_server("--quiz", path, "--prefix", "/lab")
    lecture = Lecture(visitor(server.url)).open("quiz?question=mine&present=quiz")
    lecture.admit(visitor(server.url)).get_by_test_id("vote").first.click()
    lecture.has_counted(1)
    assert [(it["question"], it["answer"]) for it in lecture.counts()] == [
        ("'=2+2, or not?", "A. =1+1"),
        ("'=2+2, or not?", "B. 3/4"),
    ]
    assert re.search(
        rf"lab%2Fjoin%2F{lecture.code}$", lecture.page.get_by_alt_text("room’s address").get_attribute("src")
    )
    lecture.crowd.close()
