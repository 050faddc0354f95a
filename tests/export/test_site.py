"""What only an export has, in a real browser: the time before Python, the worker, and the offline copy."""

import random
import re
import shutil
from urllib.parse import urlencode

import pytest
from driver import PHONE
from exporting import hosting
from playwright.sync_api import expect
from serving import wait_until

from shrinkage_app.chapters import CHAPTERS
from shrinkage_app.course import PAGES
from shrinkage_app.course.reading import load_course
from shrinkage_app.framework import current

PYTHON = "libraries"
PATIENCE = 90_000
LOOK_UP = """async (queries) => {
  const { site } = JSON.parse(document.getElementById("page-visit").textContent);
  const module = (name) => import(document.querySelector(`link[href$="export/${name}.js"]`).href);
  const index = await (await module("fetching")).fetchJson(site.top + site.index);
  const { lookUpLink } = await module("quick-link");
  return queries.map((query) => lookUpLink(query, index, lab.description.fields)?.settings);
}"""


@pytest.fixture
def early(visitor, server):
    """A visitor for whom Python has not arrived."""
    server.refused += [PYTHON, "pyodide", "stdlib"]
    yield (driver := visitor())
    driver.context.close()
    driver.problems[:] = [it for it in driver.problems if "503" not in it]


def wait_for_python(driver):
    driver.page.wait_for_selector("html[data-python=ready]", timeout=PATIENCE)
    return driver.settle()


def links_to_try(page):
    """As pages write them, and as people do."""
    rng, described = random.Random(page.name), page.settings.describe()

    def piece(name):
        field, bounds = page.settings.fields()[name], described[name]["bounds"]
        words = list(field.get_range().values()) if hasattr(field, "get_range") else [0, 1, "on"]
        return f"{name}={rng.choice([*bounds, 0.5, 3, -7, '0,5'] if bounds else words)}"

    names = [name for name, field in described.items() if field["linked"]]
    return ["&".join(map(piece, rng.sample(names, rng.randint(1, 3)))) for _ in range(80)]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_opens_without_python_and_looks_links_up_as_python_reads_them(early, course_folder, name):
    page = early.open(f"{name}/").page
    loaded = page.evaluate("performance.getEntries().map(it => it.transferSize ?? 0)")
    assert 300_000 < sum(loaded) < 1_000_000
    assert page.locator("#notices").inner_text() == ""
    queries = links_to_try(PAGES[name])
    found = {query: it for query, it in zip(queries, page.evaluate(LOOK_UP, queries), strict=True) if it}
    assert len(found) > 10
    with current.trying(load_course(course_folder)):
        assert found == {query: PAGES[name].settings.from_link(query)[0].to_browser() for query in found}


def test_links_and_questions_need_no_python_and_the_rest_says_that_it_waits(early, server):
    page = early.open("why/index.html").page
    before = early.settings()
    for link in page.locator(".prose a[data-settings]").all()[:3]:
        link.click()
        early.settle()
    assert early.settings() != before and page.locator("[data-stale]").count() == 0

    page.goto(server.url + "quiz/?set=Week1")
    expect(page.locator(".question:visible .kicker")).to_have_text("Question 1 of 3 · Week 1")
    expect(page.locator(".question:visible form")).to_be_visible()
    page.click("[data-goes-to=drag-to-zero]")
    page.wait_for_selector("[data-figure=task-drag-to-zero][data-drawn]")

    page.click(".brand")
    early.settle()
    page.locator("input[type=range][data-field=rho]").first.fill("0.17")
    expect(page.locator("#notices")).to_contain_text("Python")
    expect(page.locator("#geometry")).to_have_attribute("data-stale", "")
    server.refused.clear()
    wait_for_python(early)
    assert page.locator("[data-stale]").count() == 0 and page.locator("#notices").inner_text() == ""

    page.locator("header [data-share]").click()
    page.wait_for_function("document.getElementById('share-code').naturalWidth > 0")
    assert page.locator("#share-link").inner_text().startswith(server.url + "index.html?rho=0.17")


def unforeseen_link(page):
    """Every number that an output reads is off its default."""
    described, read = page.settings.describe(), {name for it in page.outputs.values() for name in it.fields}
    numbers = {name: it for name, it in described.items() if name in read and it["linked"] and it["bounds"]}
    moved = {
        name: it["default"] + (1 if it["whole"] else 0.004) * (-1 if it["default"] == it["bounds"][1] else 1)
        for name, it in numbers.items()
        if it["default"] is not None
    }
    return f"{page.name}/?{urlencode(moved)}"


@pytest.mark.parametrize("name", CHAPTERS)
def test_figures_that_were_not_computed_at_export_say_so_and_then_catch_up(early, server, name):
    early.page.goto(server.url + unforeseen_link(PAGES[name]))
    early.page.wait_for_selector("html[data-started]")
    figure = early.page.locator("[data-awaited] .canvas").first
    assert "Waiting for Python" in figure.evaluate("it => getComputedStyle(it, '::after').content")
    early.page.evaluate("probe.showAll()")
    server.refused.clear()
    assert wait_for_python(early).page.locator("[data-awaited]").count() == 0


def test_slow_work_shows_progress_and_cancelling_frees_python(visitor):
    driver = wait_for_python(visitor(service_workers="block").open("data/?data=houses"))
    page = driver.page
    expect(page.locator("#no-uploads")).to_contain_text("needs the server")
    page.evaluate("lab.settings.set({ data: 'wide', mc_reps: 20 })")  # minutes of work
    status = page.locator("[data-status=fitted]:visible").first
    expect(status.locator("progress")).to_have_attribute("value", re.compile(r"0\.\d+"), timeout=PATIENCE)
    status.locator("[data-cancel]").click()
    page.evaluate("lab.settings.set({ data: 'houses', mc_reps: 2 })")
    assert driver.settle().slot("response") == "price"
    with page.expect_download() as saved:
        page.locator("#predictions").get_by_role("button", name="Coefficients").click()
    assert '"area",' in saved.value.path().read_text(encoding="utf-8")
    assert page.locator("#pair-link").get_attribute("href").startswith("../index.html")


def test_one_visit_keeps_the_site_offline_and_a_new_export_replaces_it(visitor, exported, tmp_path):
    copies = "async () => navigator.serviceWorker.controller && caches.keys()"
    with hosting(folder := shutil.copytree(exported, tmp_path / "site")) as host:
        driver = visitor(host.url, **PHONE).open("quiz/?question=why-zeros")
        page = driver.page
        page.locator(".question:visible [data-right]").click()
        wait_for_python(driver)
        [first] = wait_until(lambda: page.evaluate(copies))

        for name, old, new in [("why/index.html", "<title>", "<title>New "), ("service-worker.js", '","f', '2","f')]:
            (folder / name).write_bytes((folder / name).read_bytes().replace(old.encode(), new.encode(), 1))
        assert driver.open("why/").page.title().startswith("New ")
        page.evaluate("async () => void (await (await navigator.serviceWorker.ready).update())")
        wait_until(lambda: page.evaluate(copies) == [first + "2"])
        host.refused.append("/")  # on the connections that are still open
    driver.context.set_offline(True)
    assert driver.open("why").page.title().startswith("New ")
    page.goto(host.url + "index.html?rho=0.17")
    assert wait_for_python(driver).page.evaluate(
        "lab.settings.state.rho === 0.17 && Object.keys(lab.updates.state).length"
    )
    assert driver.open("quiz/").slot("quiz-right") == "1"


def test_from_the_disk_a_page_says_what_to_do(browser, exported):
    with browser.new_context() as context:
        (page := context.new_page()).goto((exported / "why" / "index.html").as_uri() + "?scene=any")
        expect(page.get_by_text("python3 -m http.server")).to_be_visible()


def test_every_address_in_a_page_is_a_file(exported):
    for file in exported.rglob("*.html"):
        addresses = set(re.findall(r'\b(?:href|src)="(?!https:)([^"?#]+)', file.read_text(encoding="utf-8")))
        assert len(addresses) > 20 and [it for it in addresses if not (file.parent / it).is_file()] == []
