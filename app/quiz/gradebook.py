"""From a class's results to a row for each student, and a row for each question."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from ..framework.errors import UserError
from .kinds import Question
from .results import Entry, Results


@dataclass(frozen=True)
class Answer:
    right: bool  # in the end
    right_at_first: bool
    first_said: str


@dataclass(frozen=True)
class Student:
    name: str
    saved: datetime
    files: list[str]
    answers: dict[str, Answer]  # by question; the unanswered are left out
    note: str


@dataclass(frozen=True)
class QuestionSummary:
    id: str
    answered: int
    right_at_first: int
    commonest_wrong: str
    gave_it: int


def _marked_anew(question: Question | None, attempt: Entry) -> bool | None:
    """By today's key, if the answer still fits the question."""
    answer = attempt.get("answer")
    try:
        if question and isinstance(answer, str):
            return bool(question.mark(attempt.get("given", {}), answer, "quiz")["right"])
        if question and isinstance(answer, dict):
            return bool(question.mark(answer, "", "quiz")["right"])
    except UserError:
        pass
    return None


def _answer(entries: Sequence[Entry], question: Question | None) -> Answer | None:
    """From one student's entries for a question, in any of her files."""

    def is_right(attempt: Entry) -> bool:
        anew, reported = _marked_anew(question, attempt), attempt.get("result") == "right"
        was_practice = reported and attempt.get("marked", "right") != "right"  # an earlier answer earned the mark
        return reported if anew is None else anew or was_practice

    tries = [it.get("first", it) for it in entries]
    tries = [it for it in tries if "result" in it or _marked_anew(question, it) is not None]
    if not tries:
        return None
    first = min(tries, key=lambda it: it["at"])
    return Answer(any(map(is_right, [first, *entries])), is_right(first), first.get("said", ""))


def students(results: Sequence[Results], asked: Sequence[str], key: Mapping[str, Question]) -> list[Student]:
    """Files with one name from one browser are one student's. Questions that are in `key` are marked anew."""
    files: dict[tuple[str, str], list[Results]] = defaultdict(list)
    for one in sorted(results, key=lambda it: it.saved):
        files[" ".join(one.name.casefold().split()) or one.file, one.student].append(one)
    names, browsers = (Counter(pair[side] for pair in files) for side in (0, 1))
    found = []
    for (name, browser), hers in sorted(files.items()):
        answers = {it: _answer([one.progress[it] for one in hers if it in one.progress], key.get(it)) for it in asked}
        notes = {
            "same name as another row, from another browser": names[name] > 1,
            "same browser as another row, under another name": bool(browser) and browsers[browser] > 1,
            "saved from another set of questions": not any(set(asked) <= set(one.asked) for one in hers),
        }
        note = "; ".join(text for text, holds in notes.items() if holds)
        answered = {it: answer for it, answer in answers.items() if answer}
        found.append(Student(hers[-1].name or hers[-1].file, hers[-1].saved, [it.file for it in hers], answered, note))
    return found


def summary(question: str, everyone: Sequence[Student]) -> QuestionSummary:
    answers = [student.answers[question] for student in everyone if question in student.answers]
    wrong = Counter(it.first_said for it in answers if not it.right_at_first and it.first_said)
    commonest, count = (wrong.most_common(1) or [("", 0)])[0]
    return QuestionSummary(question, len(answers), sum(it.right_at_first for it in answers), commonest, count)
