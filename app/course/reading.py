"""A course from its files."""

import sys
from collections.abc import Sequence
from pathlib import Path

from ..authoring.faults import Fault, has_errors, listing
from ..framework.errors import UserError
from ..quiz.files import read_bank
from .course import Course


def load_course(folder: Path | None, quiz_files: Sequence[Path] = ()) -> Course:
    """Raises a user error that lists every fault, if any is an error. Otherwise it prints the slips."""
    faults: list[Fault] = []
    course = Course(read_bank(quiz_files, faults))
    if has_errors(faults):
        raise UserError(listing(faults))
    if faults:
        print(listing(faults), file=sys.stderr, flush=True)
    return course
