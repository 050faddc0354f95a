"""Posing and marking numbers and tasks. Nothing is remembered between the two, so any replica can do either."""

import math
import re
from functools import partial
from typing import Any

from ..chapters.main import forms
from ..framework.errors import UserError
from . import tasks
from .questions import Given, Number, Question, Task
from .text import filled, to_html

NOT_A_NUMBER = "That is not a number. Type one such as 0.75, 0,75 or 3/4."
CHANGED = "This question has changed since the page was loaded. Reload the page; your progress is kept."


def readings(typed: str) -> list[float]:
    """What a typed number or fraction could mean. Only one like 1,024 has two meanings, and then either will do."""
    from ..tables.spelling import spelling  # it brings pandas, which start-up can do without

    def read(text: str, mark: str) -> float:
        text = re.sub(r"^([-−–+])\s+", r"\1", text.strip())
        spelled = spelling(text, mark)
        if spelled is None or spelled.unit or text.endswith((")", "-")):  # only in accounts do those mean minus
            return math.nan
        return spelled.sign * float("".join(text[at] for at in spelled.positions).replace(",", "."))

    above, slash, below = typed.partition("/")
    values = [read(above, mark) / ((read(below, mark) or math.nan) if slash else 1) for mark in ".,"]
    return [value for value in values if math.isfinite(value)]


def shown_numbers(question: Number, given: Given) -> Given:
    """The drawn numbers, and the answer to the decimal places that `within` asks for."""
    places = max(math.ceil(-math.log10(question.within)), 0) if question.within else 10
    return {**given, "answer": round(question.answer(given), places) + 0.0}


def _pose_task(task: Task) -> dict[str, Any]:
    settings = tasks.settings_of(task, {})
    plane, paths = partial(forms.plane_forms, settings.rho, settings.l1), partial(forms.path_forms, settings.l1)
    return {
        "forms": (plane if task.move == "dot" else paths)().details,
        "outlines": forms.outlines().details,
        "fields": {name: settings.describe()[name] for name in tasks.FIELDS[task.move]},
        "settings": settings.to_browser(),
        "penalty": {"lasso": "Lasso", "ridge": "Ridge", "enet": f"Elastic net (α = {settings.l1:g})"}[settings.penalty],
    }


def pose(question: Question, last: dict[str, Any], afresh: bool, shown_on: str) -> dict[str, Any]:
    """A task's figure, or a question with its numbers: the `last` ones again, unless fresh ones are wanted."""
    if isinstance(question, Task):
        return _pose_task(question)
    if not isinstance(question, Number):
        raise UserError(CHANGED)
    given = last if not afresh and last in question.draws else question.draw_afresh(last)
    return {"given": given, "ask": str(to_html(filled(question.ask, given), shown_on))}


def _mark_number(question: Number, given: Given, typed: str) -> tuple[bool, list[str]]:
    if given not in question.draws:
        raise UserError(CHANGED)
    if not (values := readings(typed)):
        raise UserError(NOT_A_NUMBER)

    def matches(answer: float) -> bool:
        return any(question.accepts(value, answer) for value in values)

    feedback = [question.why]
    if not (right := matches(question.answer(given))):
        made = [mistake.why for mistake in question.mistakes if matches(mistake.formula(given))]
        feedback = [*made[:1], "The answer is {{answer}}. " + question.why]
    return right, [filled(text, shown_numbers(question, given)) for text in feedback]


def _mark_task(task: Task, moved: dict[str, Any]) -> tuple[bool, list[str]]:
    found = tasks.outcome(task, moved)
    if task.goal(found):
        return True, [task.why]
    made = [mistake.why for mistake in task.mistakes if mistake.formula(found)]
    return False, [" ".join([*made[:1], f"Try again, or [see a solution]({tasks.solution_link(task)})."])]


def mark(question: Question, given: dict[str, Any], typed: str, shown_on: str) -> dict[str, Any]:
    """`given` holds a number question's draw, or the fields that the student moved in a task."""
    if isinstance(question, Number):
        right, feedback = _mark_number(question, given, typed)
    elif isinstance(question, Task):
        right, feedback = _mark_task(question, given)
    else:
        raise UserError(CHANGED)
    return {"right": right, "feedback": [str(to_html(text, shown_on)) for text in feedback]}
