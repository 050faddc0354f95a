"""The HTML of a course's pages."""

from .. import quiz
from ..figures.colours import COLOURS
from ..framework.notation import with_formulas
from ..framework.page import Page
from ..framework.rendering import Shell, render
from ..quiz import PAGES
from ..quiz.figures import task_figures
from . import scenes
from .course import Course


def build(course: Course, page: Page, set_name: str | None) -> Shell:
    text = with_formulas((page.assets / "text.md").read_text(encoding="utf-8"), course.textbook)
    sections = course.bank.sections(page.name, set_name)
    description = {"scenes": scenes.for_browser(page), "taskFigures": task_figures(sections)}
    return render(page, text, description, pages=PAGES, colours=COLOURS, quiz=quiz, sections=sections)
