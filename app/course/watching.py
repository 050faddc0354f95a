"""A course that follows its files while it is served."""

import asyncio
import logging
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from ..authoring.faults import Fault, has_errors, listing
from .course import Course
from .folder import fingerprint
from .reading import load_course, read_course

LOOK_EVERY = 0.5  # seconds. Looking works on every mount, where a notice from the system does not.

log = logging.getLogger(__name__)


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class Source:
    """`course` is the last good version. At the start only an error is refused; later, so is a new slip."""

    def __init__(self, folder: Path | None, quiz_files: Sequence[Path]) -> None:
        self.folder, self.quiz_files = folder, quiz_files
        self._read_at = self._seen = fingerprint(folder, quiz_files)
        self._slips: list[Fault] = []
        self.course = load_course(folder, quiz_files, self._slips)

    def refresh(self) -> bool:
        """Whether there is a new version. Files are read once they are as they were at the last look."""
        before, self._seen = self._seen, fingerprint(self.folder, self.quiz_files)
        if self._seen != before or self._seen == self._read_at:
            return False
        self._read_at, faults = self._seen, list[Fault]()
        course = read_course(self.folder, self.quiz_files, faults)
        if has_errors(faults) or len(faults) > len(self._slips):
            _say(f"The course has a fault, so its last good version is still served.\n{listing(faults)}")
            return False
        self.course, self._slips = course, faults
        _say(f"The course has changed. Reload a page to see it.\n{listing(faults)}".strip())
        return True

    async def watch(self, on_change: Callable[[Course], object]) -> None:
        while self.folder or self.quiz_files:
            await asyncio.sleep(LOOK_EVERY)
            try:
                if await asyncio.to_thread(self.refresh):
                    on_change(self.course)
            except Exception:  # no edit may stop a lecture
                log.exception("The course could not be read, so its last good version is still served")
