"""What a phone in a live room is sent of a scene or a quiz question. See assets/js/rooms/polls.d.ts.

The lecturer's browser only names it, so all the HTML that a phone shows is the course's own.
"""

from typing import Any

from ..framework.errors import UserError
from ..framework.prose import phrase
from ..framework.rendering import empty_figure, templates
from ..quiz import PAGES, to_html
from ..quiz.kinds import Choice, Number, Question, Task
from ..quiz.kinds.question import CHANGED
from ..quiz.moves import MOVES
from .course import Course
from .scenes import Scene, while_asking

SHOWN_ON = "join"  # no chapter's name, so that links lead to the chapters


def _scene(course: Course, name: str) -> Scene:
    for scene in course.scenes:
        if scene.id == name:
            return scene
    raise UserError(CHANGED)


def _task_figure(task: Task) -> dict[str, Any]:
    move, posed = MOVES[task.move], task.pose({}, False, SHOWN_ON)
    del posed["solution"]
    macros: Any = templates(PAGES["quiz"], sections=[]).get_template("chapters/quiz/questions.html").module
    figure = empty_figure(move.page, move.figure)
    return {"move": task.move, "html": str(macros.task(task)), "figure": figure, "posed": posed}


def _question_prompt(question: Question, given: dict[str, Any]) -> dict[str, Any]:
    if isinstance(question, Number):
        if given not in question.draws:  # as when a phone fetches it ahead, before the numbers are drawn
            return {"kind": None, "question": "Drawing the numbers…"}
        return {"kind": "number", "question": question.pose(given, False, SHOWN_ON)["ask"], "within": question.within}
    prompt = {"kind": question.kind, "question": str(to_html(question.ask, SHOWN_ON))}
    if isinstance(question, Task):
        return prompt | {"task": _task_figure(question)}
    assert isinstance(question, Choice)
    return prompt | {"choices": [{"key": it.key, "html": str(to_html(it.text, SHOWN_ON))} for it in question.options]}


def prompt(course: Course, source: str, name: str, given: dict[str, Any]) -> dict[str, Any]:
    """The question, and nothing that answers it. `source` is "scene" or "question"; `given` is the class's one draw."""
    return while_asking(_scene(course, name)) if source == "scene" else _question_prompt(course.bank.find(name), given)


def answer(course: Course, source: str, name: str, given: dict[str, Any]) -> dict[str, Any]:
    """What a phone asks for at the reveal: paragraphs of HTML, and the key of the right choice if there is one."""
    if source == "scene":
        scene = _scene(course, name)
        return {"paragraphs": [str(phrase(scene.answer))], "right": scene.right}
    question = course.bank.find(name)
    if isinstance(question, Choice):
        right = next(it.key for it in question.options if it.right)
        return {"paragraphs": question.mark({}, right, SHOWN_ON)["feedback"], "right": right}
    return {"paragraphs": question.solve(given, SHOWN_ON)["feedback"], "right": None}
