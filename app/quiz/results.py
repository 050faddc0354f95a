"""The files of results that students hand in. docs/teaching.md gives their format."""

import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import orjson
from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate

from ..decoding import decode
from ..framework.errors import UserError

FORMAT, VERSION = "shrinkage-lab results", 1
LARGEST = 2_000_000  # bytes
Entry = dict[str, Any]  # a question's, as the browser stores it


class _Lenient(Schema):
    class Meta:
        unknown = EXCLUDE


class TrySchema(_Lenient):
    result = fields.String(validate=validate.OneOf(["right", "missed"]))
    answer = fields.Raw()
    given = fields.Dict()
    said = fields.String()
    at = fields.Float(load_default=0)


class EntrySchema(TrySchema):
    marked = fields.String()
    first = fields.Nested(TrySchema)


class ResultsSchema(_Lenient):
    name = fields.String(load_default="")
    student = fields.String(load_default="")
    saved = fields.AwareDateTime(default_timezone=UTC, required=True)
    set_name = fields.String(data_key="set", load_default=None)
    asked = fields.List(fields.String(), required=True)
    progress = fields.Dict(fields.String(), fields.Nested(EntrySchema), required=True)


@dataclass(frozen=True)
class Results:
    file: str
    name: str
    student: str  # a random mark that her browser made
    saved: datetime
    set_name: str | None
    asked: list[str]
    progress: dict[str, Entry]


def _parse(file: str, content: bytes) -> Results:
    try:
        found = orjson.loads(decode(content)[0]) if len(content) <= LARGEST else None
    except ValueError:
        raise UserError("it is damaged." if FORMAT.encode() in content else "it is not a file of results.") from None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise UserError("it is not a file of results.")
    if found.get("version") != VERSION:
        raise UserError("it is from a later release. Upgrade Shrinkage Lab.")
    try:
        return Results(file, **ResultsSchema().load(found))
    except ValidationError as error:
        raise UserError(f"it is damaged (in {', '.join(map(str, error.messages))}).") from None


def _contents(path: Path) -> Iterator[tuple[str, bytes]]:
    """A file, or the files in a zip, as course sites hand them over."""
    if path.suffix.lower() != ".zip":
        with path.open("rb") as file:
            yield str(path), file.read(LARGEST + 1)
        return
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if not member.is_dir():
                with archive.open(member) as packed:
                    yield f"{path}: {member.filename}", packed.read(LARGEST + 1)


def read_results(paths: Iterable[Path], skipped: list[str]) -> list[Results]:
    """All that can be read from these files, folders and zips. `skipped` gets a line for each of the others."""
    found = []
    for path in (it for given in paths for it in (sorted(given.rglob("*")) if given.is_dir() else [given])):
        try:
            for file, content in () if path.is_dir() else _contents(path):
                try:
                    found.append(_parse(file, content))
                except UserError as cause:
                    skipped.append(f"Skipped {file}: {cause}")
        except (OSError, RuntimeError, zipfile.BadZipFile) as error:
            skipped.append(f"Skipped {path}: it cannot be read ({getattr(error, 'strerror', None) or error}).")
    return found
