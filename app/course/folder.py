"""Which files a course folder holds. Names may be in any letter case, since Windows and macOS allow that."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from ..authoring.faults import Fault, Report
from ..framework.errors import UserError

TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
FOLDERS = {"questions": (".toml",), "text": (".md",), "data": TABLE_ENDINGS}
FILES = ("course.toml", "scenes.toml")
# What editors and file managers leave about, and a folder's own notes.
NOT_OURS = re.compile(r"(?i)[.~#_].*|.*(~|\.bak|\.swp|\.tmp)|thumbs\.db|desktop\.ini|(readme|licen[cs]e)(\..*)?")


@dataclass(frozen=True)
class Files:
    settings: Path | None
    scenes: Path | None
    questions: list[Path]
    texts: list[Path]
    tables: list[Path]


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not NOT_OURS.fullmatch(path.name))
    except OSError as error:
        raise UserError(f"the folder cannot be read ({error.strerror}).") from None


def _inside(folder: Path | None, endings: Collection[str], faults: list[Fault]) -> list[Path]:
    found = []
    with Report(str(folder), faults):
        for path in _entries(folder) if folder else []:
            if path.suffix.lower() in endings and not path.is_dir():
                found.append(path)
            elif Path(path.stem).suffix.lower() in endings:
                Report(str(path), faults).slip(f"it is not used. Rename it {path.stem}, as plain text.")
            else:
                Report(str(path), faults).slip(f"it is not used. Only files that end in {' '.join(endings)} are.")
    return found


def list_files(folder: Path, faults: list[Fault]) -> Files:
    """A file that looks meant for the course, and would be passed over, is a fault."""
    named: dict[str, Path] = {}
    with Report(str(folder), faults) as report:
        named = {path.name.lower(): path for path in _entries(folder)}
        if not any(name.startswith("course.toml") for name in named):
            report.error("it has no course.toml. Make a course with: shrinkage-lab new-course FOLDER")
    for name, path in named.items():
        report, own = Report(str(path), faults), FOLDERS if path.is_dir() else FILES
        if name in own:
            continue
        if not path.is_dir() and name.startswith("questions."):
            report.slip("it is not used. Put it in the folder questions, with a name that ends in .toml.")
        elif meant := get_close_matches(name, [it for it in own if it not in named], n=1, cutoff=0.8):
            (report.error if meant[0] == FILES[0] else report.slip)(f"it is not used. Rename it {meant[0]}.")
        elif name.endswith(".toml"):
            report.slip("it is not used. If it holds questions, put it in the folder questions.")
    settings, scenes = map(named.get, FILES)
    return Files(settings, scenes, *(_inside(named.get(name), ends, faults) for name, ends in FOLDERS.items()))


def fingerprint(folder: Path | None, files: Collection[Path]) -> list[tuple[Path, int, int]]:
    """Changes when any file of the course does."""
    paths, found = list(files), []
    for path in folder.glob("*") if folder else []:
        if path.name.lower() in FOLDERS:
            paths += path.glob("*")
        elif ".toml" in path.name.lower():
            paths.append(path)
    for path in sorted(paths):
        if path.exists() and not NOT_OURS.fullmatch(path.name):
            found.append((path, (status := path.stat()).st_mtime_ns, status.st_size))
    return found
