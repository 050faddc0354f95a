"""A course, once read."""

from dataclasses import dataclass

from ..framework import current
from ..framework.notation import Textbook
from ..quiz import Bank


@dataclass(frozen=True, eq=False)
class Course:
    """One plain value, which can be pickled. A process that is handed it needs none of the lecturer's files."""

    bank: Bank
    textbook: Textbook | None = None

    def install(self) -> None:
        """Make it the course that this process serves."""
        current.use(self)
