"""A TOML file as questions. Each mistake is reported with its question and its cause."""

import keyword
import math
import re
import tomllib
from collections.abc import Callable, Collection
from decimal import Decimal
from pathlib import Path
from typing import Any

from ..chapters import CHAPTERS
from ..decoding import decode
from ..framework.errors import UserError
from . import tasks
from .entries import Entry, is_number, within
from .formulas import FUNCTIONS, unknown
from .questions import Choice, Mistake, Number, Option, Question, Task

FORMAT = 1
MOST_DRAWS = 10_000  # every one is tried at start-up
COMMON_KEYS = ("id", "chapter", "ask")


def _choice(entry: Entry, common: dict[str, Any]) -> Choice:
    entry.allow("a multiple-choice question", [*COMMON_KEYS, "option"])
    options = []
    for number, option in enumerate(entry.tables("option", "question.option"), 1):
        with within(f"option {number}"):
            option.allow("an option", ["text", "right", "why"])
            right = option.get("right", bool, "true or false, without quotes", False)
            options.append(Option(option.text("text"), right, option.text("why")))
    if len(options) < 2:
        raise UserError("it needs at least two options.")
    if (count := sum(option.right for option in options)) != 1:
        raise UserError(f"exactly one option must have right = true, but {count or 'none'} of them do.")
    if len({option.text for option in options}) < len(options):
        raise UserError("two options have the same text.")
    return Choice(**common, options=tuple(options))


def _mistakes(entry: Entry, key: str, names: Collection[str]) -> tuple[Mistake, ...]:
    mistakes = []
    for number, mistake in enumerate(entry.tables("mistake", "question.mistake"), 1):
        with within(f"mistake {number}"):
            mistake.allow("this kind of mistake", [key, "why"])
            mistakes.append(Mistake(mistake.formula(key, names), mistake.text("why")))
    return tuple(mistakes)


def _values_to_draw(name: str, given: object) -> tuple[float, ...]:
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or keyword.iskeyword(name) or name in ("answer", *FUNCTIONS):
        raise UserError("that name is reserved, or is not plain letters and digits. For λ, use lam.")
    if isinstance(given, list) and given and all(map(is_number, given)):
        return tuple(map(float, given))
    if not isinstance(given, dict):
        raise UserError("give a list of numbers, or { from = 1, to = 2, step = 0.1 }.")
    span = Entry(given)
    span.allow("a range", ["from", "to", "step"])
    low, high, step = (Decimal(repr(span.number(key))) for key in ("from", "to", "step"))  # so 0.1 + 0.2 is 0.3
    if step <= 0 or high < low:
        raise UserError("step must be above 0, and to cannot be less than from.")
    return tuple(float(low + step * index) for index in range(min(int((high - low) / step), MOST_DRAWS) + 1))


def _number(entry: Entry, common: dict[str, Any]) -> Number:
    entry.allow("a number question", [*COMMON_KEYS, "draw", "require", "answer", "within", "why", "mistake"])
    draw = {}
    for name, given in entry.get("draw", dict, "a table of names and their values", {}).items():
        with within(f"draw.{name}"):
            draw[name] = _values_to_draw(name, given)
    if math.prod(map(len, draw.values())) > MOST_DRAWS:
        raise UserError(f"draw has more than {MOST_DRAWS:,} combinations. Use fewer values or longer steps.")
    if (tolerance := entry.number("within", 0.01)) < 0:
        raise UserError("within cannot be negative.")
    return Number(
        **common,
        draw=draw,
        require=entry.formula("require", draw, "1"),
        answer=entry.formula("answer", draw),
        within=tolerance,
        why=entry.text("why"),
        mistakes=_mistakes(entry, "answer", draw),
    )


def _query(start: str) -> str:
    address, mark, query = start.partition("#")[0].rpartition("?")
    if "=" not in query or (mark and address.rpartition("/")[2] in CHAPTERS):
        raise UserError("start: it must be a link to the main page, or the part after its ?, such as lam=0.8&b1=2.")
    return query


def _task(entry: Entry, common: dict[str, Any]) -> Task:
    entry.allow("a task", [*COMMON_KEYS, "move", "start", "solution", "goal", "why", "mistake"])
    if (move := entry.text("move").lower()) not in tasks.FIELDS:
        raise unknown("something that a task can move", move, tasks.FIELDS)
    solution = Entry(entry.get("solution", dict, "a table, such as { b1 = 2, b2 = 0 } or { lam = 0.5 }"))
    with within("solution"):
        solution.allow("this task’s solution", tasks.FIELDS[move])
        values = {field: solution.number(field) for field in tasks.FIELDS[move]}
    return Task(
        **common,
        move=move,
        start=_query(entry.text("start")),
        solution=values,
        goal=entry.formula("goal", tasks.NAMES[move]),
        why=entry.text("why"),
        mistakes=_mistakes(entry, "when", tasks.NAMES[move]),
    )


def _question(entry: Entry) -> Question:
    kinds = [read for key, read in {"option": _choice, "answer": _number, "goal": _task}.items() if key in entry]
    if len(kinds) != 1:
        raise UserError("it must have just one of these: [[question.option]] tables, an answer, or a goal.")
    if not re.fullmatch(r"[a-z0-9_-]{1,60}", name := entry.text("id").lower()):
        raise UserError("id must be at most 60 letters, digits, hyphens and underscores.")
    chapter = None
    if "chapter" in entry:
        if (word := entry.text("chapter").lower().strip("/") or "main") not in CHAPTERS:
            raise unknown("a chapter", word, CHAPTERS)
        chapter = word
    return kinds[0](entry, {"id": name, "chapter": chapter, "ask": entry.text("ask")})


def _syntax_error(text: str, error: tomllib.TOMLDecodeError) -> UserError:
    line = re.search(r"line (\d+)", str(error))
    before = "\n".join(text.split("\n")[: int(line[1]) if line else None])
    _, *begun = re.split(r"(?im)^\s*\[\[\s*question\s*\]\]", before)
    name = re.search(r"""(?im)^\s*id\s*=\s*["']([\w-]+)""", begun[-1]) if begun else None
    place = f"question {len(begun)}{f' (“{name[1]}”)' if name else ''}: " * bool(begun)
    advice = " Put text with backslashes in 'single quotes'." * ("\\" in before.rpartition("\n")[2])
    return UserError(f"{place}this is not valid TOML. {error}.{advice}")


def _entries(path: Path) -> list[Entry]:
    try:
        text, _ = decode(path.read_bytes())
    except OSError as error:
        raise UserError(f"it cannot be read ({error.strerror}).") from None
    except UnicodeError:
        raise UserError("it is not plain text. Save it as UTF-8.") from None
    try:
        file = Entry(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(text, error) from None
    if (version := file.number("format", FORMAT)) != FORMAT:
        raise UserError(f"it is in format {version:g}, and this release reads format {FORMAT}.")
    file.allow("the file", ["format", "question"])
    if not (entries := file.tables("question", "question")):
        raise UserError("it has no [[question]].")
    return entries


def read_file(path: Path, check: Callable[[Question], None] = lambda question: None) -> list[Question]:
    """The file's questions. If any is wrong, or `check` refuses it, the refusal has a line for each such."""
    with within(str(path)):
        entries = _entries(path)
    questions: dict[str, Question] = {}
    problems = []
    for number, entry in enumerate(entries, 1):
        name = f" (“{entry.get('id', object, '')}”)" if "id" in entry else ""
        try:
            question = _question(entry)
            if questions.setdefault(question.id, question) is not question:
                raise UserError("an earlier question has the same id.")
            check(question)
        except UserError as refusal:
            problems.append(f"{path}: question {number}{name}: {refusal}")
    if problems:
        raise UserError("\n".join(problems))
    return list(questions.values())
