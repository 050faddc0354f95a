"""Each link in the built-in questions shows what it claims.

A claim gets the link's settings, asserts what the words say, and returns the figures that it computed. Every number
in the link's text must then be one of those, or one of the settings, to the digits that are written.
"""

import re

import pytest
from quiz_claims import CLAIMS

from shrinkage_app import quiz
from shrinkage_app.quiz.links import links, page_at
from shrinkage_app.quiz.text import filled

LINKS = sorted(
    {
        (question.id, " ".join(words.split()), address)
        for question in quiz.bank().questions.values()
        for _, text in question.texts()
        for words, address in re.findall(r"\[([^\]]*)\]\(([^)]*)\)", text)
    }
)


def view_at(address):
    (link,) = links(f"[link]({address})")
    settings, notes = page_at(link.path).settings.from_link(link.query)
    assert not notes
    return settings


@pytest.mark.parametrize(("question_id", "words", "address"), LINKS, ids=[f"{it[0]} {it[2]}" for it in LINKS])
def test_link(question_id, words, address):
    question = quiz.bank().find(question_id)
    if "{{" in address:
        for given in question.draws[::5]:
            assert CLAIMS[address](view_at(filled(f"]({address})", given)[2:-1])) == pytest.approx(
                question.answer(given)
            )
        return
    settings = view_at(address)
    computed = CLAIMS[address](settings)
    known = [value for value in settings.to_browser().values() if isinstance(value, int | float)]
    known += [] if computed is None else list(computed)
    for written, decimals, percent in re.findall(r"(?<![\w.])(\d[\d,]*(?:\.(\d+))?)(%?)", words):
        shown = [f"{value * (100 if percent else 1):.{len(decimals)}f}" for value in known]
        assert written.replace(",", "") in shown


def test_no_claim_is_left_without_its_link():
    assert set(CLAIMS) == {address for *_, address in LINKS}
