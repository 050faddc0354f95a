"""`shrinkage-lab new-course`."""

import argparse
import sys
from pathlib import Path

from ..framework.errors import UserError
from ..framework.resources import ASSETS

TEMPLATE = ASSETS / "new-course"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a new or empty folder")
    parser.add_argument(
        "--text",
        action="append",
        default=[],
        metavar="CHAPTER",
        help="copy this chapter's prose into the course, to edit; may be repeated, and the course may exist already",
    )


def _files(folder: Path, chapters: list[str]) -> dict[Path, bytes]:
    from ..course import PAGES  # slow to import, which --help can do without
    from ..course.schema import page_name

    files = {}
    if not (chapters and (folder / "course.toml").exists()):
        if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise UserError(f"{folder} is not empty. Name a new folder")
        files = {folder / path.relative_to(TEMPLATE): path.read_bytes() for path in TEMPLATE.rglob("*.*")}
    for name in map(page_name, chapters):
        if (path := folder / "text" / f"{name}.md").exists():
            raise UserError(f"{path} exists already. Move it away first")
        files[path] = (PAGES[name].assets / "text.md").read_bytes()
    return files


def run(args: argparse.Namespace) -> int:
    try:
        for path, content in sorted(_files(args.folder, args.text).items()):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            print(f"Wrote {path}")
    except UserError as refusal:
        sys.exit(f"shrinkage-lab: {refusal}")
    except OSError as error:
        sys.exit(f"shrinkage-lab: cannot write in {args.folder}: {error.strerror}")
    folder = f'"{args.folder}"' if " " in str(args.folder) else args.folder
    print(f"Edit, and then run:\n  shrinkage-lab check {folder}\n  shrinkage-lab serve --course {folder}")
    return 0
