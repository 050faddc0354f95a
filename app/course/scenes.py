"""The prepared scenes that a clicker steps through. Each poses a question, then moves the figures to answer it.

In a scenes.toml, `link` is the page, its settings and the stage to show while the question stands, and `reveal` the
fields that then change. Questions and answers are Markdown. Keep each to a line: they are read from the back row.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from urllib.parse import parse_qsl, urlencode, urlsplit

from ..framework.page import Page
from ..framework.prose import phrase
from ..framework.settings import Settings
from ..quiz import PAGES


@dataclass(frozen=True)
class Step:
    """One click's worth: a scene's question, or its answer."""

    id: str
    page: Page
    query: str
    stage: str
    settings: Settings
    question: str
    answer: str


@cache
def steps() -> list[Step]:
    pages = {page.path: page for page in PAGES.values()}
    found = []
    files = [file for page in PAGES.values() if (file := page.assets / "scenes.toml").exists()]
    for scene in (it for file in files for it in tomllib.loads(file.read_text(encoding="utf-8"))["scene"]):
        link = urlsplit(scene["link"])
        page, posed = pages[link.path], dict(parse_qsl(link.query))
        halves = [("", posed, ""), ("-answer", posed | dict(parse_qsl(scene["reveal"])), scene["answer"])]
        for suffix, fields, answer in halves:
            settings, notes = page.settings.from_link(urlencode(fields))
            if notes:
                raise ValueError(f"The scene “{scene['id']}” is wrong. {notes[0]}")
            question, answer = str(phrase(scene["question"])), str(phrase(answer))
            found.append(Step(scene["id"] + suffix, page, urlencode(fields), link.fragment, settings, question, answer))
    return found


def for_browser(page: Page) -> list[dict[str, object]]:
    """Every step's address, and the whole of those that are on this page."""
    return [
        {"id": step.id, "link": f"./{step.page.path}?{step.query}", "stage": step.stage}
        | (
            {"settings": step.settings.to_browser(), "question": step.question, "answer": step.answer}
            if step.page is page
            else {}
        )
        for step in steps()
    ]
