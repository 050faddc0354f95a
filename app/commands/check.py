"""`shrinkage-lab check`."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ..authoring.faults import Fault, listing

if TYPE_CHECKING:
    from ..course import Course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="FOLDER", help="a course folder, or one file of questions")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _summary(course: "Course") -> Iterator[str]:
    """How the folder was understood."""
    from ..chapters import CHAPTERS
    from ..framework import current

    yield f"{course.title}: {', '.join(course.chapters)}"
    if course.texts:
        yield f"Your text for: {', '.join(course.texts)}"
    for name, table in course.tables.items():
        with current.trying(course):
            pages = [page for page in CHAPTERS.values() if not page.settings.from_link(f"data={name}")[1]]
        offered = ", ".join(f"/{page.path}" for page in pages if "data" in page.settings.fields())
        rows, inputs = table.rows.X.shape
        size = f"{_counted(rows, 'row')}, {_counted(inputs, 'input')}"
        yield f"data={name}: {size}, response “{table.rows.response}”; in the menus of {offered}"
        yield from (f"  {note}" for note in table.notes)
    yield f"{_counted(len(course.bank.own), 'question')} of your own"
    for name, found in course.bank.sets.items():
        yield f"/quiz?set={name}: {_counted(len(found.ids), 'question')}"


def run(args: argparse.Namespace) -> int:
    from ..course.reading import read_course  # slow to import, which --help can do without

    path, faults = args.path, list[Fault]()
    if path.name.lower() in ("course.toml", "scenes.toml"):
        path = path.parent
    course = read_course(None, [path], faults) if path.is_file() else read_course(path, [], faults)
    if faults:
        print(listing(faults), f"{_counted(len(set(faults)), 'fault')}.", sep="\n")
        return 1
    print(*_summary(course), "No faults.", sep="\n")
    return 0
