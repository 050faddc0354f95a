"""A course, once read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import takewhile

from ..chapters import CHAPTERS
from ..chapters.data_sets import CourseTable
from ..framework import current
from ..framework.notation import Textbook
from ..framework.page import Page
from ..framework.settings import Settings
from ..quiz import PAGES, Bank
from .scenes import Scene


@dataclass(frozen=True, eq=False)
class Course:
    """One plain value, which can be pickled. A process that is handed it needs none of the lecturer's files."""

    title: str = "Shrinkage Lab"
    chapters: tuple[str, ...] = tuple(CHAPTERS)  # those in the menu. The others still answer a link.
    texts: Mapping[str, str] = field(default_factory=dict)  # the Markdown that replaces a page's, by the page's name
    tables: Mapping[str, CourseTable] = field(default_factory=dict)  # by their names in links
    bank: Bank = field(default_factory=lambda: Bank({}))
    scenes: tuple[Scene, ...] = ()
    textbook: Textbook | None = None

    @property
    def menu(self) -> dict[str, Page]:
        return {name: PAGES[name] for name in (*self.chapters, "quiz") if name != "quiz" or self.bank.sections(name)}

    @property
    def home(self) -> Page:
        """What / shows when its link asks for nothing."""
        return PAGES["main" if "main" in self.chapters else self.chapters[0]]

    @property
    def first_further(self) -> Page | None:
        """Where the menu says “Going further”: before its last chapters, if they go beyond a first course."""
        last = list(takewhile(lambda page: page.further, (PAGES[name] for name in reversed(self.chapters))))
        return last[-1] if 0 < len(last) < len(self.chapters) else None

    def set_in(self, settings: Settings, notes: list[str]) -> str | None:
        """The set of questions that a link asks for. If the course has none such, `notes` says so."""
        if (name := getattr(settings, "set", None)) and name.lower() not in self.bank.sets:
            notes.append(f"This course has no set called “{name}”, so all the questions are shown.")
            return None
        return name and name.lower()

    def install(self) -> None:
        """Make it the course that this process serves."""
        current.use(self)
