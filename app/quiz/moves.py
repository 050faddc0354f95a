"""What a task can ask the student to drag. To add one, subclass `Move`, and name it in `MOVES`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import product
from typing import Any, ClassVar

import numpy as np

import shrinkage_core as core

from ..chapters import main
from ..chapters.main import forms
from ..chapters.main.settings import MainSettings
from ..figures.scales import squash, unsquash
from ..framework.errors import UserError
from ..framework.page import Page

Values = dict[str, float]


class Move(ABC):
    """Each method takes the settings of `page`."""

    page: ClassVar[Page]
    figure: ClassVar[str]  # the page's figure that the card borrows
    stage: ClassVar[str]  # where the link to a solution leads
    fields: ClassVar[tuple[str, ...]]  # those that the student moves
    linked: ClassVar[tuple[str, ...]]  # those that the link to a solution gives
    names: ClassVar[tuple[str, ...]]  # those that a goal can use

    @abstractmethod
    def outcome(self, settings: Any) -> Values:
        """The value of each of `names`."""

    @abstractmethod
    def near(self, settings: Any) -> Iterable[Values]:
        """Values of `fields` at which a finger that aims at these settings might land: 9 pixels, on a phone."""

    @abstractmethod
    def everywhere(self, settings: Any) -> Iterable[Values]:
        """Values of `fields` all over the figure, with its ends and zeros."""

    @abstractmethod
    def pose(self, settings: Any) -> dict[str, Any]:
        """What the card's script draws from."""

    def check_start(self, settings: Any) -> None:  # noqa: B027
        """Refuse a start that the card cannot show."""


def _coefficients(coef: Iterable[float]) -> Values:
    betas = {f"beta{number}": float(value) for number, value in enumerate(coef, 1)}
    return betas | {"kept": sum(value != 0 for value in betas.values())}


def _posed(settings: MainSettings, details: object) -> dict[str, Any]:
    titles = {"lasso": "Lasso", "ridge": "Ridge", "enet": f"Elastic net (α = {settings.l1:g})"}
    return {"forms": details, "outlines": forms.outlines().details, "penalty": titles[settings.penalty]}


class Dot(Move):
    """The least-squares point of Figure 11.2."""

    page, figure, stage, fields = main.page, "plane", "geometry", ("b1", "b2")
    linked = ("penalty", "l1", "rho", "b1", "b2", "lam", "t")
    names = ("b1", "b2", "beta1", "beta2", "kept", "lam", "t")
    ROOM = 0.2

    def outcome(self, settings: MainSettings) -> Values:
        found = settings.solve()
        return {"b1": settings.b1, "b2": settings.b2, "lam": found.lam, "t": found.budget, **_coefficients(found.coef)}

    def near(self, settings: MainSettings) -> Iterable[Values]:
        for slip in product([-self.ROOM, 0, self.ROOM], repeat=2):
            b1, b2 = np.clip(np.add([settings.b1, settings.b2], slip), *MainSettings.param.b1.bounds).round(10).tolist()
            yield {"b1": b1, "b2": b2}

    def everywhere(self, settings: MainSettings) -> Iterable[Values]:
        return ({"b1": b1, "b2": b2} for b1, b2 in product([-3.0, -2, -1, 0, 1, 2, 3], repeat=2))

    def pose(self, settings: MainSettings) -> dict[str, Any]:
        return _posed(settings, forms.plane_forms(settings.rho, settings.l1).details)


class PathCursor(Move):
    """λ on Figure 11.3, the paths of the six inputs."""

    page, figure, stage, fields = main.page, "paths", "path", ("lam",)
    linked = Dot.linked
    names = ("lam", *(f"beta{number}" for number in range(1, 7)), "kept")
    ROOM = 0.04  # of the axis

    def outcome(self, settings: MainSettings) -> Values:
        assert settings.lam is not None
        data = core.datasets.six_inputs()
        fit = core.elastic_net(data.X, data.y, l1_ratio=settings.l1_ratio, lambdas=[settings.lam])
        return {"lam": settings.lam, **_coefficients(fit.coef[:, 0])}

    def near(self, settings: MainSettings) -> Iterable[Values]:
        places = np.clip(squash(settings.lam or 0) + np.linspace(-self.ROOM, self.ROOM, 5), 0, 1)
        return ({"lam": float(lam)} for lam in unsquash(places))

    def everywhere(self, settings: MainSettings) -> Iterable[Values]:
        return ({"lam": float(lam)} for lam in unsquash(np.linspace(0, 1, 21)))

    def pose(self, settings: MainSettings) -> dict[str, Any]:
        return _posed(settings, forms.path_forms(settings.l1).details)

    def check_start(self, settings: MainSettings) -> None:
        if settings.t is not None or settings.paths != "six":
            raise UserError("a task that moves lam shows the six inputs’ paths, and cannot set t or paths.")


MOVES: dict[str, Move] = {"dot": Dot(), "lam": PathCursor()}
