"""A course's tables, read into arrays."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from shrinkage_core.datasets import TEACHING_SETS, Dataset

from .. import tables
from ..authoring.faults import Report, unknown
from ..authoring.schemas import load
from ..chapters.data_sets import OWN, CourseTable
from ..tables import Choices, DataError, Reading, Table
from ..tables.choices import parts_of
from ..tables.limits import check_bytes
from .schema import TableSchema, link_name

MOST_CELLS = 2_000_000  # every process holds every table
TAKEN = (*TEACHING_SETS, OWN)


def _label(name: str) -> str:
    """Bokeh would typeset what stands between $$ or \\( \\) in a figure's label."""
    return re.sub(r"\$(?=\$)|\\(?=[([])", lambda found: found[0] + "\u200b", name)


def _as_shown(table: Table, choices: Choices) -> tuple[Table, Choices]:
    """Only the columns that play a part, so that visitors never see the rest; and each by its name."""
    parts = parts_of(table, choices, [])
    used = {parts.response, parts.weights, parts.groups, *parts.inputs}
    shown = replace(table, columns=tuple(it for it in table.columns if it in used), top_rows=(), sheets=())
    return shown, replace(
        choices,
        response=parts.response.name,
        inputs=tuple(it.name for it in parts.inputs),
        weights=parts.weights.name if parts.weights else None,
        groups=parts.groups.name if parts.groups else "none",
        categorical=tuple(it.name for it in parts.inputs if it in parts.categories and not it.is_text),
        exclude=(),
    )


def _read(path: Path, values: Mapping[str, Any]) -> CourseTable:
    def given(kind: Any) -> dict[str, Any]:
        return {field.name: values[field.name] for field in fields(kind) if field.name in values}

    check_bytes(path.stat().st_size)
    table = tables.read_table(path.read_bytes(), Reading(**given(Reading)))
    choices = replace(Choices(tables.default_response(table)), **given(Choices))
    design = tables.build_design(table, choices)
    if (cells := max(design.X.size, len(table.columns) * len(table.row_numbers))) > MOST_CELLS:
        raise DataError(f"It has {cells:,} cells, and a course’s table can have {MOST_CELLS:,}. Keep fewer rows.")
    table, choices = _as_shown(table, choices)
    title = values.get("title") or re.sub(r"[_-]+", " ", path.stem[0].upper() + path.stem[1:])
    names = tuple(map(_label, design.names))
    rows = Dataset(design.X, design.y, names, title, credit=values.get("credit", ""), response=design.response)
    return CourseTable(rows, table, choices, design.weights is None and design.groups is None, design.notes)


def read_tables(paths: Iterable[Path], entries: Mapping[str, Any], report: Report) -> dict[str, CourseTable]:
    """`entries` are those of course.toml, at `report`. A file needs none."""
    files: dict[str, Path] = {}
    for path in paths:
        if (name := link_name(path.stem)) in TAKEN or not name:
            Report(str(path), report.faults).error(f"data={name} is taken by the lesson. Rename the file.")
        elif files.setdefault(name, path) != path:
            Report(str(path), report.faults).error(f"{files[name].name} has the same name. Keep one, or rename one.")
    described = {}
    for key, entry in entries.items():
        if link_name(key) in files:
            described[link_name(key)] = *load(TableSchema(), entry, report.at(key)), report.at(key)
        elif link_name(key) not in TAKEN:
            report.at(key).error(f"{unknown('a file in the folder data', key, files)} Or add data/{key}.csv.")
    found = {}
    for name, path in files.items():
        values, _, here = described.get(name, ({}, True, report))
        try:
            found[name] = _read(path, values)
        except OSError as error:
            Report(str(path), report.faults).error(f"it cannot be read ({error.strerror}).")
        except DataError as error:
            if error.setting in values:
                here.at(error.setting).error(f"in {path.name}: {error}")
            else:
                cure = f" Set {error.setting} under [data.{name}] in course.toml." * bool(error.setting)
                Report(str(path), report.faults).error(f"{error}{cure}")
    return found
