"""Tasks on the main page's figures: what the core finds for an attempt, and whether a task is fair."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any
from urllib.parse import urlencode

import numpy as np

import shrinkage_core as core

from ..chapters.main.settings import MainSettings
from ..figures.scales import squash, unsquash
from ..framework.errors import UserError
from .questions import Given, Task

FIELDS = {"dot": ("b1", "b2"), "lam": ("lam",)}
STAGES = {"dot": "geometry", "lam": "path"}
NAMES = {
    "dot": ("b1", "b2", "beta1", "beta2", "kept", "lam", "t"),
    "lam": ("lam", *(f"beta{number}" for number in range(1, 7)), "kept"),
}
# Each is about 9 pixels on a phone: in the dot's units, and as a share of Figure 11.3's axis.
DOT_ROOM, CURSOR_ROOM = 0.2, 0.04


def settings_of(task: Task, moved: Mapping[str, Any]) -> MainSettings:
    """The task's start, with the fields that the student may move taken from `moved`."""
    if moved and (moved.keys() != set(FIELDS[task.move]) or None in moved.values()):
        raise UserError(f"This task moves {' and '.join(FIELDS[task.move])}.")
    return MainSettings.from_browser({**MainSettings.from_link(task.start)[0].to_browser(), **moved})


def outcome(task: Task, moved: Mapping[str, Any]) -> Given:
    """The values of the names that the task's formulas can use."""
    settings = settings_of(task, moved)
    if task.move == "dot":
        solution = settings.solve()
        coef, held = (
            solution.coef,
            {"b1": settings.b1, "b2": settings.b2, "lam": solution.lam, "t": solution.budget},
        )
    else:
        assert settings.lam is not None
        data = core.datasets.six_inputs()
        coef = core.elastic_net(data.X, data.y, l1_ratio=settings.l1_ratio, lambdas=[settings.lam]).coef[:, 0]
        held = {"lam": settings.lam}
    betas = {f"beta{number}": float(value) for number, value in enumerate(coef, 1)}
    return {**held, **betas, "kept": int(np.count_nonzero(coef))}


def solution_link(task: Task) -> str:
    settings = settings_of(task, task.solution).to_browser()
    fields = {
        name: settings[name] for name in ("penalty", "l1", "rho", "b1", "b2", "lam", "t") if settings[name] is not None
    }
    return f"/?{urlencode(fields)}#{STAGES[task.move]}"


def _near_solution(task: Task) -> Iterator[Given]:
    """Where a finger that aims at the solution might land."""
    settings = settings_of(task, task.solution)
    if task.move == "dot":
        for slip in product([-DOT_ROOM, 0, DOT_ROOM], repeat=2):
            b1, b2 = np.clip(np.add([settings.b1, settings.b2], slip), *MainSettings.param.b1.bounds).round(10).tolist()
            yield {"b1": b1, "b2": b2}
    else:
        for lam in unsquash(np.clip(squash(task.solution["lam"]) + np.linspace(-CURSOR_ROOM, CURSOR_ROOM, 5), 0, 1)):
            yield {"lam": float(lam)}


def check_task(task: Task) -> None:
    """Refuse a task that starts solved, or that cannot be solved with a finger."""
    start, notes = MainSettings.from_link(task.start)
    if notes:
        raise UserError(f"start: {notes[0]}")
    if task.move == "lam" and (start.t is not None or start.paths != "six"):
        raise UserError("start: a task that moves lam shows the six inputs’ paths, and cannot set t or paths.")
    if task.goal(outcome(task, {})):
        raise UserError("the goal is already met at the start.")
    if not task.goal(found := outcome(task, task.solution)):
        values = ", ".join(f"{name} = {value:.3g}" for name, value in found.items())
        raise UserError(f"the solution does not meet the goal. It gives {values}.")
    for attempt in _near_solution(task):
        if not task.goal(outcome(task, attempt)):
            place = ", ".join(f"{name} = {value:.3g}" for name, value in attempt.items())
            raise UserError(f"the goal leaves no room for a finger: it fails at {place}, just beside the solution.")
    for mistake in task.mistakes:
        mistake.formula(outcome(task, {}))
