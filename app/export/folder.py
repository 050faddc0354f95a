"""Writing an export to its folder. Only what an earlier export wrote there is ever replaced."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..framework.errors import UserError

RECORD, FORMAT = "shrinkage-lab-export.json", 1


def earlier_files(folder: Path) -> set[str]:
    """Refuses a folder that is neither new, nor empty, nor an earlier export."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return set()
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if record["format"] == FORMAT:
            return set(record["files"])
    except (OSError, ValueError, KeyError, TypeError):
        pass
    raise UserError(f"{folder} is not an earlier export, so it was left alone. Name a new or empty folder")


def _record(folder: Path, names: Iterable[str]) -> None:
    (folder / RECORD).write_text(json.dumps({"format": FORMAT, "files": sorted(names)}, indent=0), encoding="utf-8")


def write_folder(files: Mapping[str, bytes], folder: Path) -> None:
    """The pages go in after all that they need, so that a folder which is being served works throughout."""
    earlier = earlier_files(folder)
    for name in files.keys() - earlier:
        if (folder / name).exists():
            raise UserError(f"{folder / name} was not written by an export, and is in the way. Move it")
    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, earlier | files.keys())  # so that a run which is cut short can be run again
    for name in sorted(files, key=lambda name: (name == "service-worker.js", name.endswith(".html"))):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
    outdated = {folder / name for name in earlier - files.keys()}
    emptied = {parent for path in outdated for parent in path.parents}
    for path in sorted(folder.rglob("*"), reverse=True):
        if path in outdated:
            path.unlink()
        elif path in emptied and not any(path.iterdir()):
            path.rmdir()
    _record(folder, files)
