"""A SCORM package in a real browser, run by scorm-again. That runtime logs an error for any value that it refuses."""

import json
import re
from dataclasses import replace

import pytest
from course_site import CONTENT, running_course_site
from playwright.sync_api import expect
from serving import wait_until

from shrinkage_app.course import in_use
from shrinkage_app.export.scorm import MOST_QUESTIONS, Package
from shrinkage_app.export.site import site_files
from shrinkage_app.quiz.bank import QuestionSet

WEEK = ("why-zeros", "as-lambda-grows", "soft-threshold", "drag-to-zero")
OPEN = ".question:visible"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })"


def with_week(ids):
    return replace(in_use(), bank=replace(in_use().bank, sets={"week": QuestionSet("Week 1", ids)}))


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder, course = tmp_path_factory.mktemp("packages"), with_week(WEEK)
    site = site_files(course, for_package=True)
    made = {
        "course": Package(folder / "course", course),
        "week": Package(folder / "week", course, "week"),
        "shorter": Package(folder / "shorter", with_week(WEEK[1::-1]), "week"),
    }
    for package in made.values():
        package.write(site)
    return {name: package.file for name, package in made.items()}


@pytest.fixture
def site(packages):
    with running_course_site(packages["week"]) as running:
        yield running


class Learner:
    def __init__(self, driver, site, name):
        self.page, self.site, self.name = driver.page, site, name
        self.launcher = self.page.frame_locator("iframe[name=package]")
        self.lesson = self.launcher.frame_locator("iframe[name=lesson]")
        self.page.goto(site.link_for(name))
        self.on("")

    def on(self, page_name):
        expect(self.lesson.locator(f"html[data-started] body[class^=page-{page_name}]")).to_be_attached()

    def go_to(self, question):
        self.lesson.locator(f"[data-goes-to={question}]").click()

    def choose(self, question, right):
        self.go_to(question)
        self.lesson.locator(f"{OPEN} [data-option]{'[data-right]' if right else ':not([data-right])'}").first.click()

    def press(self, name):
        self.lesson.locator("#questions").get_by_role("button", name=name).click()

    def reads(self, words):
        expect(self.launcher.locator(".standing [data-case]:visible")).to_contain_text(words)

    def sees(self, **results):
        for question, result in results.items():
            place = self.lesson.locator(f"[data-goes-to={question.replace('_', '-')}]")
            expect(place).to_have_attribute("data-result", result)

    @property
    def record(self):
        return self.site.records[self.name]

    @property
    def standing(self):
        return self.record["core"]["score"]["raw"], self.record["core"]["lesson_status"]

    @property
    def interactions(self):
        return [(it["id"], it["type"], it["result"]) for it in self.record["interactions"].values()]


def test_a_set_is_marked_and_resumes_on_another_device(site, visitor):
    first = Learner(visitor(site.url), site, "a")
    first.reads("0 of 4 right")
    assert first.standing == ("", "incomplete")  # opening it earns no zero
    expect(first.lesson.get_by_text("Load results")).to_have_count(0)
    first.choose("why-zeros", right=True)
    first.choose("as-lambda-grows", right=False)
    first.go_to("soft-threshold")
    first.lesson.locator(f"{OPEN} input").fill("−99,5")
    asked = first.lesson.locator(f"{OPEN} .ask").inner_text()
    first.press("Check")
    first.reads("1 of 4 right, with 1 to answer")
    assert first.standing == ("25", "incomplete")
    first.go_to("drag-to-zero")
    first.lesson.locator(f"{OPEN} [data-check]").click()
    first.reads("with 0 to answer")
    assert first.standing == ("25", "completed")
    assert first.interactions == [
        ("why-zeros", "choice", "correct"),
        ("as-lambda-grows", "choice", "wrong"),
        ("soft-threshold", "fill-in", "wrong"),
        ("drag-to-zero", "performance", "wrong"),
    ]
    letter = "abcd"[[it.right for it in in_use().bank.questions["why-zeros"].options].index(True)]
    responses = [it["student_response"] for it in first.record["interactions"].values()]
    assert (responses[0], responses[2]) == (letter, "−99,5") and re.fullmatch(r"b1=.+&b2=.+", responses[3])
    assert first.record["core"]["exit"] == "suspend"
    first.page.close()

    second = Learner(visitor(site.url), site, "a")
    second.sees(why_zeros="right", as_lambda_grows="missed", soft_threshold="missed", drag_to_zero="missed")
    second.go_to("soft-threshold")
    expect(second.lesson.locator(f"{OPEN} input")).to_have_value("−99,5")
    assert second.lesson.locator(f"{OPEN} .ask").inner_text() == asked
    second.press("Retry the missed ones")
    second.choose("as-lambda-grows", right=True)
    second.reads("2 of 4 right")
    assert second.standing == ("50", "completed")
    assert second.interactions[4:] == [("as-lambda-grows", "choice", "correct")]


def test_nothing_lowers_a_score(site, packages, visitor):
    site.upload(packages["shorter"])
    driver = visitor(site.url)
    learner = Learner(driver, site, "a")
    learner.choose("why-zeros", right=True)
    learner.reads("1 of 2 right")
    learner.press("Start again")
    learner.choose("why-zeros", right=False)
    learner.choose("as-lambda-grows", right=False)
    learner.reads("1 of 2 right, with 0 to answer")
    assert learner.standing == ("50", "completed")

    site.upload(packages["week"])  # more questions, in another order
    learner = Learner(driver, site, "a")
    learner.reads("1 of 4 right, with 2 to answer")
    learner.sees(why_zeros="missed")  # her practice goes on where it was
    assert learner.standing == ("50", "completed")


def test_answers_on_a_shared_computer_stay_their_learner_s(site, visitor):
    driver = visitor(site.url)
    driver.page.goto(f"{site.url}{CONTENT[1:]}{site.launch}")
    expect(driver.page.get_by_text("No course site was found")).to_be_visible()
    alone = driver.page.frame_locator("iframe")
    expect(alone.locator("html[data-started]")).to_be_attached()
    alone.locator(f"{OPEN} [data-right]").click()
    driver.page.reload()
    expect(alone.locator("[data-slot=quiz-right]")).to_have_text("1")
    expect(alone.get_by_text("Save results")).to_be_attached()

    first = Learner(driver, site, "a")
    first.choose("as-lambda-grows", right=True)
    first.reads("1 of 4 right, with 3 to answer")
    second = Learner(driver, site, "b")
    second.sees(why_zeros="open", as_lambda_grows="open")
    assert (first.standing, second.standing) == (("25", "incomplete"), ("", "incomplete"))

    del site.records["a"]  # a new attempt
    Learner(driver, site, "a").sees(as_lambda_grows="open")


def test_an_answer_that_was_not_saved_is_sent_later(site, visitor):
    driver = visitor(site.url)
    learner = Learner(driver, site, "a")
    site.is_saving = False
    learner.choose("why-zeros", right=True)
    learner.reads("have not reached your course site")
    site.is_saving = True
    learner.page.frame("package").evaluate("dispatchEvent(new Event('online'))")
    learner.reads("1 of 4 right")
    assert (learner.standing[0], len(learner.interactions)) == ("25", 1)

    site.is_saving = False
    learner.choose("as-lambda-grows", right=True)
    learner.reads("have not reached your course site")
    driver.page.goto(site.link_for("a") + "&finished")
    learner.reads("not recording this visit")
    assert learner.standing[0] == "25"
    site.is_saving = True
    Learner(driver, site, "a").reads("2 of 4 right")
    assert (learner.standing[0], len(learner.interactions)) == ("50", 2)
    # The runtime logs the refusals above as errors of its API. A refused value would name its own element.
    driver.problems[:] = [it for it in driver.problems if not re.search(r": api\b", it)]


def test_the_course_counts_every_chapter_in_a_browser_that_stores_nothing(site, packages, visitor):
    site.upload(packages["course"])
    driver = visitor(site.url)
    driver.context.add_init_script(NO_STORAGE)
    learner = Learner(driver, site, "a")
    learner.choose("why-zeros", right=True)
    learner.lesson.locator("nav a[href*=why]").click()
    learner.on("why")
    learner.choose("the-trade", right=True)
    total = len(in_use().bank.questions)
    learner.reads(f"2 of {total} right")
    assert float(learner.standing[0]) == pytest.approx(200 / total, abs=0.005)
    learner.lesson.locator("nav a[href*=quiz]").click()
    learner.on("quiz")
    learner.sees(why_zeros="right", the_trade="right")
    wait_until(lambda: learner.record["core"]["lesson_location"] == "quiz/index.html")
    Learner(driver, site, "a").on("quiz")


def test_the_results_of_the_largest_package_fit_with_as_many_answers_as_there_is_room_for(site, visitor):
    page = visitor(site.url).page
    page.goto(f"{site.url}{CONTENT[1:]}{site.launch}")
    module = next(path for path in site.files if path.endswith("/suspend-data.js"))
    there_and_back = """async ([module, marks]) => {
        const { encode, decode } = await import(module);
        const text = encode("4294967295-4294967295", new Map(Object.entries(marks)));
        return [text, JSON.stringify(Object.fromEntries(decode(text).marks))] }"""
    for count, all_fit in [(60, True), (MOST_QUESTIONS, False)]:
        mark = {"answer": "−0,75", "given": {"b": -1.8, "lam": 0.25}}
        marks = {f"q{at:05}": {"result": "right" if at % 3 else "missed", **mark} for at in range(count)}
        text, back = page.evaluate(there_and_back, [module, marks])
        assert len(text.encode()) <= 4096
        back = json.loads(back)
        assert {key: it["result"] for key, it in back.items()} == {key: it["result"] for key, it in marks.items()}
        assert back["q00000"] == marks["q00000"] and (back == marks) == all_fit
