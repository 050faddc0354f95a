"""The course that is served: its pages in order, their words, and the scenes of its lecture."""

from functools import cache

from .. import quiz
from ..figures.colours import COLOURS
from ..framework.page import Page
from ..framework.rendering import Shell, render
from ..quiz import PAGES
from . import scenes

__all__ = ["PAGES", "shell"]


@cache
def shell(page: Page) -> Shell:
    text = (page.assets / "text.md").read_text(encoding="utf-8")
    description = {"scenes": scenes.for_browser(page), "taskFigures": quiz.task_figures(page.name)}
    return render(page, text, description, pages=PAGES, colours=COLOURS, quiz=quiz)
