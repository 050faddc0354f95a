"""The HTML of a course's pages."""

from .. import quiz
from ..figures.colours import COLOURS
from ..framework import current
from ..framework.notation import with_formulas
from ..framework.page import Page
from ..framework.rendering import Shell, render, templates
from ..framework.static_files import static_files
from ..quiz.figures import task_figures
from . import scenes
from .course import Course
from .texts import built_in_text, stages_in


def build(course: Course, page: Page, set_name: str | None, exported: bool = False) -> Shell:
    text = course.texts.get(page.name) or built_in_text(page)
    left_out = [name for name in stages_in(built_in_text(page)) if name not in stages_in(text)]
    sections = course.bank.sections(page.name, set_name)
    with current.trying(course):  # the whole page from one version, even if the next arrives meanwhile
        description = {"scenes": scenes.for_browser(page, course.scenes), "taskFigures": task_figures(sections)}
        values = {
            "course": course,
            "pages": course.menu,
            "colours": COLOURS,
            "quiz": quiz,
            "sections": sections,
            "set_name": set_name,
            "exported": exported,
            "has_rooms": not exported,
        }
        return render(page, with_formulas(text, course.textbook), description, left_out, "page", **values)


def join_page(course: Course, depth: int) -> str:
    """The page of a phone in a live room, for an address so many folders below the lesson's."""
    environment = templates(quiz.PAGES["quiz"], static=static_files(), course=course, colours=COLOURS)
    return environment.get_template("templates/join.html").render(home="../" * depth or "./", quiz=quiz)


def figures_page(course: Course, page: Page) -> Shell:
    """What that page shows of a chapter: the stages, and nothing else, since all else could give an answer away."""
    text = "\n".join(f"::: {name}" for name in stages_in(built_in_text(page)))
    with current.trying(course):
        return render(page, text, {}, template="join-figures", course=course, colours=COLOURS)
