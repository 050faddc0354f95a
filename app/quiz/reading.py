"""A TOML file as questions."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from marshmallow import fields

from ..authoring.faults import Fault, Place, Report, has_errors
from ..authoring.files import read_text, read_toml
from ..authoring.markdown import slips
from ..authoring.schemas import Format, Schema, Several, load
from .kinds import KINDS, Question

HEADERS = ("question", "question.option", "question.mistake")


class FileSchema(Schema):
    what = "the file"

    format = Format()
    question = Several(fields.Dict(error_messages={"invalid": "write it under a [[question]] header."}))


def _kind(table: Mapping[str, Any]) -> type[Question] | None:
    keys = [key.lower() for key in table]
    kinds = [kind for kind in KINDS if kind.known_by in keys]
    strays = [key for key in keys if not any(key in kind.schema().fields for kind in KINDS)]
    kinds = kinds or [kind for kind in KINDS if get_close_matches(kind.known_by, strays)]
    return kinds[0] if len(kinds) == 1 else None


def _texts(value: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """The Markdown of a table that could not be made into a question."""
    if isinstance(value, str) and place[-1] in ("ask", "text", "why"):
        yield place, value
    elif isinstance(value, dict | list):
        for key, inner in enumerate(value) if isinstance(value, list) else value.items():
            yield from _texts(inner, (*place, key.lower() if isinstance(key, str) else key))


def _question(table: Mapping[str, Any], report: Report, checked: bool) -> Question | None:
    count = len(report.faults)
    if (kind := _kind(table)) is None:
        report.error("it must have just one of these: [[question.option]] tables, an answer, or a goal.")
    else:
        values, is_valid = load(kind.schema(), table, report)
        if is_valid:
            question = kind(**values)
            if checked:
                question.check(report)
            return None if has_errors(report.faults[count:]) else question
    for place, text in _texts(table):
        with report.at(*place) as here:
            for slip in slips(re.sub(r"\{\{[^{}]*\}\}", "1", text)):
                here.slip(slip)
    return None


def _mixes_cases(path: Path) -> bool:
    headers = set(re.findall(r"(?im)^\s*\[\[\s*(question[\w.]*)", read_text(path)))
    return len(headers) > len({header.lower() for header in headers})


def read_questions(path: Path, faults: list[Fault], checked: bool = True) -> list[tuple[Question, Report]]:
    """The file's sound questions, each with the report of its place. `checked` also tries each one out."""
    report, count = Report(str(path), faults), len(faults)
    if (file := read_toml(path, report, HEADERS)) is None:
        return []
    tables = load(FileSchema(), file, report)[0].get("question", ())
    if not tables and len(faults) == count:
        report.error("it has no [[question]].")
    found: dict[str, tuple[Question, Report]] = {}
    for index, table in enumerate(tables):
        if question := _question(table, here := report.at("question", index), checked):
            if question.id in found:
                here.at("id").error("an earlier question has the same id. Give each its own.")
            found.setdefault(question.id, (question, here))
    if found and _mixes_cases(path):
        # Format 1 has been served with all but one spelling of a header passed over, so these cannot stop a file.
        faults[count:] = [replace(fault, is_slip=True) for fault in faults[count:]]
    return list(found.values())
