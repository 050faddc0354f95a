"""`shrinkage-lab export`."""

import argparse
import sys
from pathlib import Path

from ..export.folder import earlier_files, write_folder
from ..framework.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a new or empty folder, or an earlier export")
    parser.add_argument("--course", type=Path, metavar="FOLDER", help="a course folder; by default the whole lesson")
    parser.add_argument("--scorm", action="store_true", help="write FOLDER.zip instead, a package for Moodle or Canvas")
    parser.add_argument("--set", metavar="NAME", help="with --scorm: one of the course’s sets of questions")


def _write_package(args: argparse.Namespace) -> None:
    from ..course.reading import load_course
    from ..export.scorm import Package
    from ..export.site import site_files

    package = Package(args.folder, course := load_course(args.course), args.set)
    print("Computing the views that the lesson links to…", flush=True)
    package.write(site_files(course, for_package=True))
    print(
        f"Wrote {package.file}, {package.file.stat().st_size / 1e6:.0f} MB. Questions marked: {len(package.questions)}."
    )
    print("Upload it to your course site as a SCORM package, without unpacking it.")


def run(args: argparse.Namespace) -> int:
    try:
        if args.scorm:
            _write_package(args)
            return 0
        if args.set is not None:
            raise UserError("--set needs --scorm. A folder holds all the sets")
        earlier_files(args.folder)  # refuse before the work
        from ..course.reading import load_course  # slow to import, which --help can do without
        from ..export.site import site_files

        course = load_course(args.course)
        print("Computing the views that the lesson links to…", flush=True)
        write_folder(files := site_files(course), args.folder)
    except (UserError, OSError) as refusal:
        sys.exit(f"shrinkage-lab: {refusal}")
    print(f"Wrote {len(files)} files, {sum(map(len, files.values())) / 1e6:.0f} MB, to {args.folder}.")
    print(f'Upload the folder to any web host. To try it here: python3 -m http.server --directory "{args.folder}"')
    return 0
