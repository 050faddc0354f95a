"""Which questions a page shows."""

from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby
from typing import Any

from ..chapters import main
from .bank import questions
from .page import PAGES
from .questions import Option, Question, Task


@dataclass(frozen=True)
class Section:
    title: str
    questions: list[Question]


def sections(page_name: str) -> list[Section]:
    """A chapter's own questions, or on the quiz's page all of them, chapter by chapter."""
    titles = {name: page.title for name, page in PAGES.items()} | {None: "From your lecturer"}
    return [
        Section(titles[chapter], list(asked))
        for chapter, asked in groupby(questions(), lambda question: question.chapter)
        if chapter in titles and page_name in (chapter, "quiz")
    ]


def task_figures(page_name: str) -> dict[str, Any]:
    """The empty figures that the page's tasks are done on, by what the student moves."""
    from ..framework.rendering import empty_figure  # it brings Bokeh, which marking can do without

    moves = {it.move for section in sections(page_name) for it in section.questions if isinstance(it, Task)}
    return {move: empty_figure(main.page, {"dot": "plane", "lam": "paths"}[move]) for move in sorted(moves)}


def option_key(option: Option) -> str:
    """How stored progress names an option, so that reordering the options changes nothing."""
    return sha256(option.text.encode()).hexdigest()[:8]
