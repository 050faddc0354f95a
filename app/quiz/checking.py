"""Trying a question out before any student meets it."""

from collections.abc import Mapping

from ..framework.errors import UserError
from .entries import within
from .marking import shown_numbers
from .questions import Choice, Number, Question, Task
from .tasks import check_task
from .text import check_text, filled, links


def texts(question: Question) -> dict[str, str]:
    """All of a question's Markdown, by where it stands in the file."""
    found = {"ask": question.ask}
    if isinstance(question, Choice):
        for number, option in enumerate(question.options, 1):
            found |= {f"option {number}: text": option.text, f"option {number}: why": option.why}
    elif isinstance(question, Number | Task):
        found["why"] = question.why
        found |= {f"mistake {number}: why": mistake.why for number, mistake in enumerate(question.mistakes, 1)}
    return found


def _extreme_draws(question: Number) -> list[Mapping[str, float]]:
    """Work out every draw, and return those in which some number is least or greatest: a link fails there if at all."""
    draws = []
    for given in question.draws:
        draws.append(shown_numbers(question, given))
        for mistake in question.mistakes:
            mistake.formula(given)
    if not draws:
        raise UserError("no draw meets require.")
    return [pick(draws, key=lambda draw: draw[name]) for name in draws[0] for pick in (min, max)]


def check(question: Question) -> None:
    if isinstance(question, Task):
        check_task(question)
    for values in _extreme_draws(question) if isinstance(question, Number) else [{}]:
        for place, text in texts(question).items():
            with within(place):
                known = {name: value for name, value in values.items() if (place, name) != ("ask", "answer")}
                check_text(filled(text, known))
                if place.endswith(": text") and links(text):
                    raise UserError("an option is a button, and cannot hold a link. Put the link in its why.")
