"""The kinds of question. Each class has its schema, and checks, poses and marks its own questions."""

from .choice import Choice, Option
from .number import Number
from .question import Question
from .task import Task

KINDS: tuple[type[Question], ...] = (Choice, Number, Task)

__all__ = ["KINDS", "Choice", "Number", "Option", "Question", "Task"]
