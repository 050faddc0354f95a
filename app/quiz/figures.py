"""The quiz's page has no figures of its own. Tasks borrow the chapters'."""

from collections.abc import Iterable
from typing import Any

from ..framework.rendering import empty_figure
from .bank import Section
from .kinds import Task
from .moves import MOVES

FIGURES: dict[str, Any] = {}


def task_figures(sections: Iterable[Section]) -> dict[str, Any]:
    """The empty figures that these tasks are done on, by what the student moves."""
    moves = {it.move for section in sections for it in section.questions if isinstance(it, Task)}
    return {move: empty_figure(MOVES[move].page, MOVES[move].figure) for move in sorted(moves)}
