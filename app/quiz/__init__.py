"""The questions: reading them from TOML, showing them, and marking the answers. docs/quiz.md gives the file format."""

from . import actions
from .bank import add_file, find, questions
from .marking import mark, pose
from .page import PAGES, page
from .showing import option_key, sections, task_figures
from .text import to_html

page.actions.update(pose=actions.pose, mark=actions.mark)

__all__ = [
    "PAGES",
    "add_file",
    "find",
    "mark",
    "option_key",
    "pose",
    "questions",
    "sections",
    "task_figures",
    "to_html",
]
