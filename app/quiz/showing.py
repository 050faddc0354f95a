"""Which questions a page shows."""

from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby

from .. import pages
from .bank import questions
from .questions import Option, Question


@dataclass(frozen=True)
class Section:
    title: str
    questions: list[Question]


def sections(page_name: str) -> list[Section]:
    """A chapter's own questions, or on the quiz's page all of them, chapter by chapter."""
    titles = {name: page.title for name, page in pages.PAGES.items()} | {None: "From your lecturer"}
    return [
        Section(titles[chapter], list(asked))
        for chapter, asked in groupby(questions(), lambda question: question.chapter)
        if chapter in titles and page_name in (chapter, "quiz")
    ]


def option_key(option: Option) -> str:
    """How stored progress names an option, so that reordering the options changes nothing."""
    return sha256(option.text.encode()).hexdigest()[:8]
