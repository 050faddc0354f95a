"""The questions that a course asks: the built-in ones, and a lecturer's. This is all that posing and marking need."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby

from ..chapters import CHAPTERS
from ..framework import current
from ..framework.errors import UserError
from .kinds import Question


@dataclass(frozen=True)
class QuestionSet:
    title: str
    ids: tuple[str, ...]


@dataclass(frozen=True)
class Section:
    title: str
    questions: list[Question]


@dataclass(frozen=True)
class Bank:
    questions: Mapping[str, Question]  # by id
    own: frozenset[str] = frozenset()  # the ids of the lecturer's
    sets: Mapping[str, QuestionSet] = field(default_factory=dict)
    chapters: tuple[str, ...] = tuple(CHAPTERS)  # those that the course shows, in its order

    def find(self, question_id: str) -> Question:
        if question_id not in self.questions:
            raise UserError("The quiz no longer has this question. Reload the page; your progress is kept.")
        return self.questions[question_id]

    def sections(self, page_name: str, set_name: str | None = None) -> list[Section]:
        """A chapter's own questions. On the quiz's page, a set, or else all of them, chapter by chapter."""
        questions = list(self.questions.values())
        if page_name != "quiz":
            asked = [question for question in questions if question.chapter == page_name]
            return [Section(CHAPTERS[page_name].title, asked)] if asked else []
        if set_name and set_name in self.sets:
            return [Section(self.sets[set_name].title, [self.questions[it] for it in self.sets[set_name].ids])]
        titles = [*(CHAPTERS[name].title for name in self.chapters), "From your lecturer"]

        def position(question: Question) -> int:
            return self.chapters.index(question.chapter) if question.chapter in self.chapters else len(self.chapters)

        shown = [it for it in questions if it.chapter in self.chapters or it.id in self.own]
        return [Section(titles[at], list(asked)) for at, asked in groupby(sorted(shown, key=position), position)]


@cache
def built_in() -> Bank:
    from .files import read_bank  # a process that was handed its course reads no file

    return read_bank([], [])


def bank() -> Bank:
    """That of the course in use."""
    return current.course().bank if current.course() else built_in()
