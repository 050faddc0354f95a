"""The quiz. Every chapter's closing questions are posed and marked by this page's actions too."""

from typing import Any

import param

from .. import quiz
from ..page import Page
from ..view import View


class QuizView(View):
    question = param.String(None, regex=r"^[A-Za-z0-9_-]{1,60}$", doc="The id of the question to show.")


def _facts() -> dict[str, Any]:
    return {"sections": quiz.sections, "to_html": quiz.to_html, "option_key": quiz.option_key}


page = Page(name="quiz", path="quiz", title="Quiz", view=QuizView, figures={}, facts=_facts)


@page.action
def pose(question: str, last: dict[str, Any], afresh: bool, shown_on: str) -> dict[str, Any]:
    return quiz.pose(quiz.find(question), last, afresh, shown_on)


@page.action
def mark(question: str, given: dict[str, Any], typed: str, shown_on: str) -> dict[str, Any]:
    return quiz.mark(quiz.find(question), given, typed, shown_on)
