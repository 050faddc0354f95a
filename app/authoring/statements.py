"""TOML, one statement at a time: so each has its line, and one that is wrong does not hide the next."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

QUOTES = "\"“”„«»'‘’‚"
AS_TOML = str.maketrans(QUOTES + "–—−\u00a0\u202f", '"' * 6 + "'" * 4 + "---  ")
BEGINS = re.compile(r"\s*(\[+\s*[\w.-]+\s*\]*\s*(#.*)?$|[\w.-]+\s*=)")
ASSIGNMENT = re.compile(r"\s*([\w.-]+)\s*=\s*(.*?)\s*", re.DOTALL)
QUOTED = re.compile(rf"(?:[{QUOTES}]{{3}}(?s:(.*))[{QUOTES}]{{3}}|[{QUOTES}](.*)[{QUOTES}])(?:\s*#.*)*")
NEXT_KEY = re.compile(rf"[{QUOTES}],?\s+\w+\s*=\s*[{QUOTES}]")


@dataclass(frozen=True)
class Statement:
    """A header or an assignment. `content` is what it would be as a whole file, or None with a `cure`."""

    line: int
    text: str
    content: dict[str, Any] | None
    cure: str = ""


def _as_meant(text: str) -> dict[str, Any] | None:
    """What a word processor, or a habit from another language, made of a statement that can mean only one thing."""
    if (found := ASSIGNMENT.fullmatch(text)) and (quoted := QUOTED.fullmatch(found[2])):
        words = quoted[1] or quoted[2] or ""
        if not NEXT_KEY.search(words) and not (found[2].startswith('"') and "\\" in words):
            text = f"{found[1]} = '''{words}'''"
    else:
        text = re.sub(r"(?i)(?<==)\s*(true|false)\b", lambda word: word[0].lower(), text.translate(AS_TOML))
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text)
    return None


def _cure(text: str) -> str:
    if text.lstrip().startswith("["):
        return "A header stands alone on its line, as [[question]] does."
    if not (found := ASSIGNMENT.fullmatch(text)):
        return "Write key = value, or begin a comment with #."
    value = found[2]
    if not value:
        return "Give a value after the = sign."
    if value[0] == '"' and "\\" in value:
        return "Put text with backslashes in 'single quotes'."
    if value[0] in QUOTES:
        return "Close the text with the quote that opens it, one key to a line. '''Three quotes''' hold several lines."
    if re.search(r"\d,\d|(?<!\d)\.\d", value):
        return "Write numbers as 0.25 is written, with a digit and a decimal point."
    if value[0] in "[{":
        return "Write a list as [1, 2] or ['a', 'b'], and a table as { a = 1, b = 2 }, on one line."
    return "Put text and formulas in quotes. Only numbers, true and false go without."


def statements(text: str) -> Iterator[Statement]:
    lines, start = text.replace("\r\n", "\n").split("\n"), 0
    while start < len(lines):
        for end in range(start + 1, len(lines) + 1):
            try:
                statement = Statement(start + 1, source := "\n".join(lines[start:end]), tomllib.loads(source + "\n"))
                break
            except tomllib.TOMLDecodeError as error:
                if "end of document" in str(error) and end < len(lines):  # a text or a list goes on
                    continue
                end = next((at for at in range(start + 1, len(lines)) if BEGINS.match(lines[at])), len(lines))
                source = "\n".join(lines[start:end]).strip()
                statement = Statement(start + 1, source, _as_meant(source), _cure(source))
                break
        if statement.content != {}:
            yield statement
        start = end
