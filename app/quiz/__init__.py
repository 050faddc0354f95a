"""The questions: reading them from TOML, showing them, and marking the answers. docs/quiz.md gives the file format."""

from .bank import add_file, find, questions
from .marking import mark, pose
from .showing import option_key, sections
from .text import to_html

__all__ = ["add_file", "find", "mark", "option_key", "pose", "questions", "sections", "to_html"]
