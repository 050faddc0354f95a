"""The `shrinkage-lab` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version

from . import check, export, fit, marks, new_course, serve

COMMANDS = {
    "serve": (serve, "serve the lesson, and open it in a browser"),
    "fit": (fit, "fit a table of your own"),
    "new-course": (new_course, "write a small course folder, to make your own"),
    "check": (check, "list every fault in a course folder or a file of questions"),
    "export": (export, "write the lesson as files for any web host"),
    "marks": (marks, "turn the results that students hand in into a gradebook"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        words.insert(0, "serve")
    parser = argparse.ArgumentParser(
        prog="shrinkage-lab", description="Learn and teach ridge, lasso and elastic net. With no command, it serves."
    )
    parser.add_argument("--version", action="version", version=version("shrinkage-lab"))
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (command, meaning) in COMMANDS.items():
        command.add_arguments(commands.add_parser(name, help=meaning))
    args = parser.parse_args(words)
    return COMMANDS[args.command][0].run(args)
