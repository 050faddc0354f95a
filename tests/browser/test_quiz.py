"""The quiz in a real browser: the three kinds of question, the score, and what is stored."""

import json
import re

import numpy as np
import pytest
from driver import PHONE
from playwright.sync_api import expect
from serving import free_port

from shrinkage_app import quiz
from shrinkage_app.commands.main import main
from shrinkage_app.figures.scales import squash
from shrinkage_core import lasso, soft_threshold
from shrinkage_core.datasets import six_inputs
from shrinkage_core.plane import Plane

KEY = "shrinkage-lab/quiz/1/"
TOTAL = sum(len(section.questions) for section in quiz.bank().sections("quiz"))
OPEN = ".question:visible"


def click(driver, name):
    driver.page.locator("#questions").get_by_role("button", name=name).click()


def go_to(driver, question_id):
    driver.page.click(f"[data-goes-to={question_id}]")


def says(driver, verdict, words=""):
    feedback = driver.page.locator(f"{OPEN} .feedback")
    expect(feedback).to_have_attribute("data-verdict", verdict)
    expect(feedback).to_contain_text(words)


def score_is(driver, right, missed):
    expect(driver.page.locator("[data-slot=quiz-right]")).to_have_text(str(right))
    expect(driver.page.locator("[data-slot=quiz-missed]").first).to_have_text(str(missed))


def stored(driver):
    return driver.page.evaluate("({ ...localStorage })")


def numbers_asked(driver):
    expect(driver.page.locator(f"{OPEN} input")).to_be_editable()
    expect(driver.page.locator(f"{OPEN} input")).to_be_visible()
    text = driver.page.locator(f"{OPEN} .ask").inner_text().replace("−", "-")
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text)]


def type_answer(driver, text):
    driver.page.fill(f"{OPEN} input", text)
    driver.page.press(f"{OPEN} input", "Enter")


def task_handle(driver, question_id):
    driver.page.wait_for_selector(f"[data-figure=task-{question_id}]")
    driver.show(f"task-{question_id}")
    expect(driver.page.locator(".settling")).to_have_count(0)
    return driver.page.locator(f"{OPEN} .handle")


def attempt_stored(driver, question_id):
    return json.loads(stored(driver)[KEY + question_id])["answer"]


def test_choose_follow_a_link_retry_and_start_again(laptop):
    page = laptop.open("quiz?question=thousand-features").page
    expect(page.locator(f"{OPEN} .kicker")).to_contain_text(f" of {TOTAL}")
    click(laptop, "Ridge, which")
    says(laptop, "missed", "980 useless")
    page.click(f"{OPEN} .feedback a")
    expect(page.frame_locator(".floating iframe").locator("[data-slot=kept]").first).to_have_text("6")
    expect(page.locator(f"{OPEN} .feedback")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".floating")).to_have_count(0)
    click(laptop, "Lasso, which")
    says(laptop, "late", "Elastic net is a fair choice")
    score_is(laptop, 0, 1)

    go_to(laptop, "why-zeros")
    click(laptop, "Its penalty has the same")
    click(laptop, "Retry the missed ones")
    score_is(laptop, 1, 0)
    says(laptop, "")
    click(laptop, "Lasso, which")
    score_is(laptop, 2, 0)
    expect(page.locator("[data-next]")).to_contain_text("No more to retry", use_inner_text=True)
    before = stored(laptop)
    assert json.loads(before[KEY + "thousand-features"])["first"]["said"].startswith("Ridge, which")
    click(laptop, "Start again")
    page.reload()
    score_is(laptop.settle(), 0, 0)
    expect(page.locator("[data-undo]")).to_be_in_viewport()
    click(laptop, "Undo")
    score_is(laptop, 2, 0)
    assert {key: json.loads(stored(laptop)[key]) for key in before} == {
        key: json.loads(it) for key, it in before.items()
    }


def test_a_chapters_feedback_moves_its_figures_and_a_task_does_not(laptop):
    page = laptop.open().page
    page.evaluate("window.sameLoad = true")
    click(laptop, "Ridge, which")
    page.click(f"{OPEN} .feedback a")
    assert [laptop.settle().settings()[field] for field in ("penalty", "lam")] == ["ridge", 0.3]
    expect(page.locator("#figure-paths")).to_be_in_viewport()
    expect(page.locator(f"{OPEN} .feedback")).to_be_in_viewport()
    page.get_by_role("button", name="Close").click()

    before = laptop.settings()
    click(laptop, "Next question")
    laptop.drag(task_handle(laptop, "drag-to-zero"), "task-drag-to-zero", 2, 0.2)
    click(laptop, "Check")
    says(laptop, "right")
    assert laptop.settings() == before
    page.click(f"{OPEN} .feedback a")  # made by the server after the page was
    assert laptop.settle().settings()["zeros"] and page.evaluate("window.sameLoad")
    expect(page.locator("#settings")).to_be_visible()


def test_numbers_are_marked_kept_and_drawn_afresh(laptop):
    first = numbers_asked(laptop.open("quiz?question=soft-threshold"))
    type_answer(laptop, "dunno")
    expect(laptop.page.locator(f"{OPEN} .trouble")).to_contain_text("not a number")
    score_is(laptop, 0, 0)
    laptop.page.reload()
    assert numbers_asked(laptop) == first
    type_answer(laptop, f"{first[0] + np.sign(first[0]) * first[1]:.3f}")  # ridge's rule is right for some draws
    says(laptop, "missed", "away from 0")
    laptop.page.reload()
    says(laptop, "missed", "away from 0")
    click(laptop, "New numbers")
    second = numbers_asked(laptop)
    assert second != first
    type_answer(laptop, f"{soft_threshold(*second):.2f}".replace(".", ","))
    says(laptop, "right")
    score_is(laptop, 1, 0)


def test_tasks_by_finger_fit_a_phone_and_agree_with_the_core(phone):
    page = phone.open("quiz?question=thousand-features").page
    page.tap(f"{OPEN} [data-right]")
    says(phone, "right")
    page.tap("[data-next]")
    handle = task_handle(phone, "drag-to-zero")
    click(phone, "Check")
    says(phone, "missed", "touches a side")
    phone.swipe(phone.centre(handle), phone.pixel("task-drag-to-zero", -2, -0.2))
    expect(page.locator(f"{OPEN} .feedback > b:visible")).to_have_count(0)
    click(phone, "Check")
    says(phone, "right")
    moved = attempt_stored(phone, "drag-to-zero")
    drawn = phone.source("task-drag-to-zero", "solution")
    coef = Plane(0.3, 1, (moved["b1"], moved["b2"])).at_lambda(0.8).coef
    assert drawn["x"] + drawn["y"] == pytest.approx(coef) and phone.slot("task-beta2", OPEN) == "0"

    go_to(phone, "true-three")
    handle = task_handle(phone, "true-three")
    for piece in (".ask", ".canvas", "[data-check]"):
        expect(page.locator(f"{OPEN} {piece}")).to_be_in_viewport(ratio=0.99)
    start = phone.centre(handle)
    phone.swipe(start, (phone.pixel("task-true-three", 0.4, 0)[0], start[1]))
    click(phone, "Check")
    says(phone, "right")
    data = six_inputs()
    coef = lasso(data.X, data.y, lambdas=[attempt_stored(phone, "true-three")["lam"]]).coef[:, 0]
    assert phone.source("task-true-three", "here")["y"] == pytest.approx(coef)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_task_by_keyboard_is_as_it_was_left_after_a_reload(laptop):
    handle = task_handle(laptop.open("quiz?question=ridge-wrong-sign"), "ridge-wrong-sign")
    for _ in range(6):
        handle.press("Shift+ArrowRight")
    laptop.page.press("[data-check]", "Enter")
    says(laptop, "right")
    lam = laptop.slot("task-lam", OPEN)
    laptop.page.reload()
    says(laptop, "right")
    assert laptop.slot("task-lam", OPEN) == lam


def test_two_tabs_agree_and_nothing_unknown_is_discarded(laptop):
    others = {
        KEY + "a-removed-question": '{"result":"right"}',
        "shrinkage-lab/quiz/2/thousand-features": "from a later release",
    }
    unreadable = {KEY + "thousand-features": "{broken", KEY + "why-zeros": '{"note":"keep me"}'}
    page = laptop.open("quiz?question=thousand-features").page
    page.evaluate("entries => Object.assign(localStorage, entries)", others | unreadable)
    second = laptop.context.new_page()
    second.goto(laptop.root + "quiz?question=why-zeros")
    second.wait_for_selector("[data-started]")
    second.get_by_role("button", name="Its penalty has the same").click()
    click(laptop, "Ridge, which")
    score_is(laptop, 1, 1)
    expect(second.locator(".score")).to_contain_text("1 missed")
    click(laptop, "Start again")
    expect(second.locator(f"{OPEN} .feedback")).to_have_attribute("data-verdict", "")
    left = stored(laptop)
    assert others.items() <= left.items() and json.loads(left[KEY + "why-zeros"])["note"] == "keep me"
    assert [text for key, text in left.items() if "/unreadable/thousand-features/" in key] == ["{broken"]


def test_format_1_opens(laptop):
    entries = {
        "thousand-features": {"kind": "choice", "result": "missed", "answer": "11649124"},
        "soft-threshold": {"kind": "number", "given": {"b": 2, "lam": 0.5}, "answer": "1,5", "result": "right"},
        "drag-to-zero": {"kind": "task", "answer": {"b1": 2, "b2": 0.2}, "result": "right"},
        "true-three": {"kind": "choice", "answer": "01234567", "result": "right"},
    }
    saved = {KEY + name: json.dumps(entry) for name, entry in entries.items()}
    laptop.context.add_init_script(f"Object.assign(localStorage, {json.dumps(saved)})")
    says(laptop.open("quiz?question=thousand-features"), "missed", "980 useless")
    for name in ("soft-threshold", "drag-to-zero"):
        go_to(laptop, name)
        says(laptop, "right")
    score_is(laptop, 3, 1)


def test_a_browser_that_stores_nothing_says_so_and_still_scores(laptop):
    laptop.context.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full') }")
    click(laptop.open("quiz?question=thousand-features"), "Lasso, which")
    score_is(laptop, 1, 0)
    expect(laptop.page.locator("#notices")).to_contain_text("will not store")


@pytest.mark.server
def test_progress_outlives_the_server_and_a_reordered_question_file(start_server, visitor, tmp_path):
    options = [
        '[[question.option]]\ntext = "<b>Yes</b>"\nright = true\nwhy = "Quite <i>so</i>."\n',
        '[[question.option]]\ntext = "No"\nwhy = "Think again."\n',
    ]
    path, port, head = tmp_path / "week.toml", free_port(), '[[question]]\nid = "extra"\nask = "Well?"\n'
    path.write_text(head + "".join(options))
    server = start_server("--port", port, "--quiz", path)
    student = visitor(server.url)
    handle = task_handle(student.open("quiz?question=drag-to-zero"), "drag-to-zero")
    server.terminate()
    server.wait()

    student.drag(handle, "task-drag-to-zero", 2, 0.2)
    assert student.slot("task-beta2", OPEN) == "0"
    click(student, "Check")
    expect(student.page.locator(f"{OPEN} .trouble")).to_contain_text("will be marked")
    go_to(student, "extra")
    click(student, "<b>Yes</b>")
    says(student, "right", "Quite <i>so</i>.")
    score_is(student, 1, 0)
    go_to(student, "soft-threshold")
    expect(student.page.locator(f"{OPEN} .trouble")).to_contain_text("needs the server")

    path.write_text(head + "".join(reversed(options)))
    start_server("--port", port, "--quiz", path)
    assert len(numbers_asked(student)) == 2
    score_is(student, 2, 0)  # the task that was checked offline has been marked
    says(student.open("quiz?question=extra"), "right", "Quite <i>so</i>.")
    score_is(student, 2, 0)
    student.problems[:] = [problem for problem in student.problems if not re.search("websocket|connect", problem, re.I)]


@pytest.mark.sweep
def test_every_question_opens_on_a_phone_and_can_be_got_right(phone):
    page = phone.open("quiz").page
    for question in (question for section in quiz.bank().sections("quiz") for question in section.questions):
        expect(page.locator(OPEN)).to_have_attribute("data-question", question.id)
        if question.kind == "choice":
            page.click(f"{OPEN} [data-right]")  # Chromium swallows a tap that comes this soon after a flick
        elif question.kind == "number":
            numbers_asked(phone)
            type_answer(phone, f"{question.answer(json.loads(stored(phone)[KEY + question.id])['given']):.6g}")
        else:
            start, target = phone.centre(task_handle(phone, question.id)), question.solution
            x = {"lam": squash, "cv": np.log10}.get(question.move, float)(target.get("b1", target.get("lam")))
            point = float(x), target.get("b2", target.get("b1", 0))
            end = phone.pixel(f"task-{question.id}", *point)
            phone.swipe(start, end if "b1" in target else (end[0], start[1]))
            click(phone, "Check")
        says(phone, "right")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        if page.is_enabled("[data-next]"):
            page.click("[data-next]")
    score_is(phone, TOTAL, 0)
    expect(page.get_by_text("Full marks")).to_be_visible()


def test_a_second_tap_on_next_answers_nothing(phone):
    page = phone.open("quiz?question=as-lambda-grows").page
    covered = page.evaluate("probe.nextThenTapsReach()")
    assert covered is False and page.locator("[data-slot=quiz-missed]").first.text_content() == "0"


def test_a_corrected_key_and_a_reworded_option_agree_with_the_tally(laptop):
    right = next(it for it in quiz.bank().find("why-zeros").options if it.right)
    entries = {
        "why-zeros": {"kind": "choice", "result": "missed", "answer": right.earlier_key},
        "thousand-features": {"kind": "choice", "result": "missed", "answer": "0000", "said": "<i>Old</i> words"},
        "soft-threshold": {"kind": "number", "given": {"b": 2, "lam": 0.5}, "answer": "1.5", "result": "missed"},
    }
    saved = {KEY + name: json.dumps(entry) for name, entry in entries.items()}
    laptop.open("quiz").page.evaluate("entries => Object.assign(localStorage, entries)", saved)
    says(laptop.open("quiz?question=thousand-features"), "earlier-missed", "<i>Old</i> words")
    score_is(laptop, 1, 2)
    for name in ("why-zeros", "soft-threshold"):
        go_to(laptop, name)
        says(laptop, "right")
    score_is(laptop, 2, 1)


def test_check_keeps_the_focus(laptop):
    numbers_asked(laptop.open("quiz?question=soft-threshold"))
    laptop.page.fill(f"{OPEN} input", "9")
    laptop.page.press(f"{OPEN} [type=submit]", "Enter")
    says(laptop, "missed")
    expect(laptop.page.locator(f"{OPEN} [type=submit]")).to_be_focused()


def test_results_go_to_another_device_and_into_the_gradebook(visitor, tmp_path, capfd):
    def save(driver, file):
        with driver.page.expect_download() as download:
            click(driver, "Save results")
        download.value.save_as(tmp_path / file)

    laptop, phone = visitor().open("quiz?question=thousand-features"), visitor(**PHONE)
    click(laptop, "Ridge, which")
    laptop.page.get_by_label("Your name").fill("=Zoë")
    save(laptop, "first.json")
    click(phone.open("quiz?question=why-zeros"), "Its penalty has the same")
    (tmp_path / "stray.json").write_text("[]")
    for file, words in [("stray.json", "not a file of results"), ("first.json", "Loaded 1 answer.")]:
        phone.page.locator("[data-results] [type=file]").set_input_files(tmp_path / file)
        expect(phone.page.locator("[data-results]")).to_contain_text(words)
    score_is(phone, 1, 1)
    click(phone, "Retry the missed ones")
    click(phone, "Lasso, which")
    save(phone, "second.json")

    assert main(["marks", str(tmp_path)]) == 0
    out, err = capfd.readouterr()
    assert len(rows := out.splitlines()) == 2 and rows[1].startswith(f'"\'=Zoë",2,1,2,{TOTAL},')
    assert "thousand-features: 0% of 1 right at first try; commonest wrong answer (1): 'Ridge, which" in err
