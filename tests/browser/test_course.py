"""A lecturer's folder, served and edited while a student reads."""

import re
import subprocess

import pytest
from playwright.sync_api import expect
from serving import fetch, wait_until

from shrinkage_app.chapters import CHAPTERS
from shrinkage_app.commands.main import main

pytestmark = pytest.mark.server


@pytest.fixture
def folder(tmp_path):
    main(["new-course", str(tmp_path / "stats")])
    return tmp_path / "stats"


def replace(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_course_is_served_and_follows_its_edits(folder, start_server, visitor):
    server = start_server("--course", folder, "--prefix", "/lab", stderr=subprocess.PIPE)
    wait_until(lambda: fetch(server.url + "healthz"), 180)
    student = visitor(server.url)
    page = student.open("?lam=0.3#path").page
    expect(page.locator("header nav a")).to_have_text(
        [*(CHAPTERS[it].title for it in ("start", "main", "why", "tuning", "data")), "Quiz"]
    )
    expect(page.locator("[data-book-factors]").first).to_have_text("In ISLR, λ = 48.0")
    expect(page.get_by_text("with its own λ, the methods minimise").first).to_be_attached()

    for link in ("tuning?data=houses#validation", "data?data=houses"):
        student.open(link)
        expect(page.locator("select[data-field=data] option:checked").first).to_have_text("House prices")
        expect(page.locator(".book-lambda").first).to_contain_text("In ISLR, λ = ")
        expect(page.get_by_role("rowheader", name="distance").first).to_be_attached()

    student.open("quiz?set=Week1&embed=questions")
    expect(page.locator("[data-question]")).to_have_count(5)
    page.get_by_role("button", name="The mean price").click()
    expect(page.get_by_text("only the intercept is left")).to_be_visible()
    expect(student.open("quiz?set=week9").page.get_by_text("no set called “week9”")).to_be_visible()

    replace(folder / "course.toml", '"start", "main", "why", "tuning", "data"', '"tuning", "why"')
    wait_until(lambda: fetch(server.url).url.endswith("/lab/tuning"))
    expect(student.open("subsets").page.locator("footer a")).to_contain_text("Back to the course")
    replace(folder / "course.toml", '"My course"', "Broken")
    assert any("course.toml, line 3" in line for line in server.stderr)
    assert "· My course</title>" in fetch(server.url).body.decode()


@pytest.mark.sweep
def test_every_chapter_runs_with_no_stage_in_its_prose_and_a_link_still_shows_one(folder, start_server, visitor):
    for name in CHAPTERS:
        (folder / "text" / f"{name}.md").write_text("Only words.", encoding="utf-8")
    (folder / "text" / "main.md").write_text("Only words, and [a figure](/?lam=0.3#path).\n\n::: geometry")
    student = visitor(start_server("--course", folder).url)
    for chapter in CHAPTERS.values():
        page = student.open(chapter.path).page
        expect(page.get_by_text(re.compile("^Only words"))).to_be_visible()
        expect(page.locator("main > .spare .stage:visible")).to_have_count(0)
    student.open().page.get_by_role("link", name="a figure").click()
    expect(page.locator("#figure-paths")).to_be_in_viewport()
    expect(student.open("?embed=path").page.locator("#figure-paths")).to_be_in_viewport()
