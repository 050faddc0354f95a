"""Each component is one stage of the main chapter. Panel keeps its parameters in step with the browser's settings."""

import math
from copy import copy
from functools import partial
from typing import Any, ClassVar

import param
from panel.custom import JSComponent

from shrinkage_core.plane import Solution

from ..chapters.main import page
from ..chapters.main.settings import MainSettings
from ..framework.requests import respond
from ..framework.session import Session
from ..framework.settings import Settings
from .packing import modules, style_sheet

SLIDER_END = 4.0  # for a widget made from λ, which has no upper bound


def _parameter(field: param.Parameter) -> param.Parameter:
    parameter = copy(field)
    parameter.owner, parameter.watchers, parameter.allow_refs = None, {}, True
    if isinstance(parameter, param.Number) and parameter.bounds == (0, math.inf):
        parameter.softbounds, parameter.step = (0, SLIDER_END), 0.01
    return parameter


# The fields that every page has say how to lay a page out, and `embed` is a method of Panel's.
FIELDS = {name: field for name, field in MainSettings.fields().items() if name not in Settings.fields()}
WithFields: Any = param.parameterized_class(
    "WithFields", {name: _parameter(field) for name, field in FIELDS.items()}, JSComponent
)


class Stage(WithFields):
    """One of `lam` and `t` is held while the dot moves: setting either makes the other None."""

    _stylesheets: ClassVar[list[str]] = [style_sheet()]

    def __init__(self, **params: Any) -> None:
        if "width" not in params:
            params.setdefault("sizing_mode", "stretch_width")
        super().__init__(**params)
        if "lam" in params and None not in (self.lam, self.t):
            raise ValueError("lam and t cannot both be held: give one of them")
        self._hold_budget()

    @param.depends(*FIELDS)
    def solution(self) -> Solution:
        """The dot's solution, as in Figure 11.2: `coef`, with its `lam` and `budget` whichever of them is held."""
        return MainSettings(**{name: value for name in FIELDS if (value := getattr(self, name)) is not None}).solve()

    @param.depends("t", watch=True)
    def _hold_budget(self) -> None:
        if self.t is not None:
            _assign(self, lam=None)

    @param.depends("lam", watch=True)
    def _hold_lambda(self) -> None:
        if self.lam is not None:
            _assign(self, t=None)

    def _handle_msg(self, data: dict[str, str]) -> None:
        """Panel sends a reply to every view of the component, so it names the one that asked."""

        def send(reply: bytes) -> None:
            self._send_msg({"view": data["view"], "reply": reply.decode()})

        respond(data["request"], {page.name: page}, Session(), send)


class Geometry(Stage):
    """Figures 11.1 and 11.2: the RSS bowl and the budget. Dragging sets `b1` and `b2`, or `turn` and `tilt`."""

    _esm, _importmap = modules("geometry")


class Paths(Stage):
    """Figure 11.3: coefficient paths. Dragging the cursor sets `lam`."""

    _esm, _importmap = modules("path")


class Thresholds(Stage):
    """Figure 11.4: hard, proportional and soft thresholds. Dragging sets `b1` or `b2`, and holds `lam`."""

    _esm, _importmap = modules("thresholds")


def _assign(stage: Stage, **values: Any) -> None:
    """Set parameters as a gesture does. Plain assignment would end the references that they follow."""
    with param.parameterized.batch_call_watchers(stage):
        for name, value in values.items():
            if getattr(stage, name) != value:
                stage.param[name].allow_refs = False
                try:
                    setattr(stage, name, value)
                finally:
                    stage.param[name].allow_refs = True


def share_settings(*stages: Stage) -> None:
    """Give the components the first one's settings, and from then on let a change to any of them move them all."""

    def spread(source: Stage, *events: object) -> None:
        for stage in stages:
            _assign(stage, **{name: getattr(source, name) for name in FIELDS})

    for stage in stages:
        spread(stages[0])
        stage.param.watch(partial(spread, stage), list(FIELDS))
