"""The questions: reading them from TOML, showing them, and marking the answers. docs/quiz.md gives the file format."""

from . import actions
from .bank import Bank, QuestionSet, bank
from .kinds.number import NOT_A_NUMBER
from .page import PAGES, page
from .text import to_html

page.actions.update(pose=actions.pose, mark=actions.mark, solve=actions.solve, judge=actions.judge)

__all__ = ["NOT_A_NUMBER", "PAGES", "Bank", "QuestionSet", "bank", "to_html"]
