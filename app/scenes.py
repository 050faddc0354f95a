"""The prepared scenes that a clicker steps through. Each poses a question, then moves the figures to answer it."""

import tomllib
from dataclasses import dataclass
from functools import cache
from urllib.parse import parse_qsl, urlencode, urlsplit

from .page import Page
from .pages import PAGES
from .prose import phrase
from .resources import ASSETS
from .view import View


@dataclass(frozen=True)
class Step:
    """One click's worth: a scene's question, or its answer."""

    id: str
    page: Page
    query: str
    stage: str
    view: View
    question: str
    answer: str


@cache
def steps() -> list[Step]:
    pages = {page.path: page for page in PAGES.values()}
    found = []
    for scene in tomllib.loads((ASSETS / "scenes.toml").read_text(encoding="utf-8"))["scene"]:
        link = urlsplit(scene["link"])
        page, posed = pages[link.path], dict(parse_qsl(link.query))
        halves = [("", posed, ""), ("-answer", posed | dict(parse_qsl(scene["reveal"])), scene["answer"])]
        for suffix, fields, answer in halves:
            view, notes = page.view.from_link(urlencode(fields))
            if notes:
                raise ValueError(f"The scene “{scene['id']}” is wrong. {notes[0]}")
            question, answer = str(phrase(scene["question"])), str(phrase(answer))
            found.append(Step(scene["id"] + suffix, page, urlencode(fields), link.fragment, view, question, answer))
    return found


def for_browser(page: Page) -> list[dict[str, object]]:
    """Every step's address, and the whole of those that are on this page."""
    return [
        {"id": step.id, "link": f"./{step.page.path}?{step.query}", "stage": step.stage}
        | (
            {"view": step.view.to_browser(), "question": step.question, "answer": step.answer}
            if step.page is page
            else {}
        )
        for step in steps()
    ]
