"""`shrinkage-lab marks`."""

import argparse
import glob
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..quiz.gradebook import QuestionSummary, Student

SELF_REPORTED = "These results are self-reported: a student can read the answers in the page, and edit her file."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = f"Prints the gradebook as CSV, and on standard error how each question went. {SELF_REPORTED}"
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="students' files of results, or folders or zips of them")
    add("--course", type=Path, metavar="FOLDER", help="mark the answers anew, by this course's questions")
    add("--quiz", type=Path, action="append", default=[], metavar="FILE", help="or by this file of questions")
    add("--set", metavar="NAME", help="the set to mark (default: the one that most files were saved from)")
    add("--save", type=Path, metavar="FOLDER", help="write gradebook.csv and questions.csv there, overwriting nothing")


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    from ..modelling.exports import as_text_cell

    lines = (",".join(as_text_cell(it) if it and isinstance(it, str) else str(it) for it in row) for row in rows)
    return "".join(f"{line}\n" for line in lines).encode("utf-8-sig")


def _gradebook(everyone: Sequence["Student"], asked: Sequence[str]) -> bytes:
    rows: list[list[object]] = [
        ["name", "right", "right at first try", "answered", "out of", *asked, "saved", "file", "note"]
    ]
    for student in everyone:
        answers = student.answers.values()
        totals = [sum(it.right for it in answers), sum(it.right_at_first for it in answers), len(answers), len(asked)]
        marks = [int(student.answers[it].right) if it in student.answers else "" for it in asked]
        rows.append(
            [student.name, *totals, *marks, f"{student.saved:%Y-%m-%d %H:%M %Z}", student.files[-1], student.note]
        )
    return _csv(rows)


def _questions(summaries: Sequence["QuestionSummary"]) -> bytes:
    head = ["question", "answered", "share right at first try", "commonest wrong answer", "students who gave it"]
    rows = [
        [
            it.id,
            it.answered,
            round(it.right_at_first / it.answered, 3) if it.answered else "",
            it.commonest_wrong,
            it.gave_it,
        ]
        for it in summaries
    ]
    return _csv([head, *rows])


def _in_words(it: "QuestionSummary") -> str:
    from ..framework.numbers import percent

    if not it.answered:
        return f"{it.id}: nobody answered"
    wrong = f"; commonest wrong answer ({it.gave_it}): {it.commonest_wrong!r}" * bool(it.gave_it)
    return f"{it.id}: {percent(it.right_at_first / it.answered)} of {it.answered} right at first try{wrong}"


def _mark(args: argparse.Namespace, said: list[str]) -> None:
    from ..course.reading import load_course  # slow to import, which --help can do without
    from ..framework import current
    from ..framework.errors import UserError
    from ..quiz import gradebook
    from ..quiz.results import read_results

    # Windows' shells leave * to the program.
    paths = [Path(it) for word in args.files for it in ([word] if Path(word).exists() else glob.glob(word) or [word])]  # noqa: PTH207
    results = read_results(paths, said)
    if not results:
        raise UserError("none of these is a file of results.")
    course = load_course(args.course, args.quiz) if args.course or args.quiz else None
    name = args.set.lower() if args.set else Counter(it.set_name for it in results).most_common(1)[0][0]
    if course and name and name in course.bank.sets:
        asked = list(course.bank.sets[name].ids)
    elif not (asked := list(dict.fromkeys(id for it in results if it.set_name == name for id in it.asked))):
        raise UserError(f"no file was saved from the set “{name}”.")

    with current.trying(course) if course else nullcontext():  # a task may be on one of its tables
        everyone = gradebook.students(results, asked, course.bank.questions if course else {})
    summaries = [gradebook.summary(question, everyone) for question in asked]
    said += [f"{it.name!r}: {len(it.files)} files became one row." for it in everyone if len(it.files) > 1]
    said += [f"Students: {len(everyone)}. {SELF_REPORTED}", *map(_in_words, summaries)]
    if not args.save:
        sys.stdout.buffer.write(_gradebook(everyone, asked))
        return
    files = {
        args.save / "gradebook.csv": _gradebook(everyone, asked),
        args.save / "questions.csv": _questions(summaries),
    }
    if taken := next((path for path in files if path.exists()), None):
        raise UserError(f"{str(taken)!r} already exists, so nothing was saved.")
    args.save.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    said.append(f"Saved gradebook.csv and questions.csv in {args.save}.")


def run(args: argparse.Namespace) -> int:
    from ..framework.errors import UserError

    said: list[str] = []
    try:
        _mark(args, said)
    except (UserError, OSError) as error:
        said.append(f"shrinkage-lab marks: {error}")
        return 1
    finally:
        print(*said, sep="\n", file=sys.stderr)
    return 0
