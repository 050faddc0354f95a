"""What a task can ask the student to drag. To add one, subclass `Move`, and name it in `MOVES`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import Any, ClassVar

import numpy as np

import shrinkage_core as core
from shrinkage_core.datasets import Dataset
from shrinkage_core.penalties import hard_threshold

from ..chapters import main, tuning
from ..chapters.data_sets import dataset
from ..chapters.main import forms
from ..chapters.main.settings import MainSettings
from ..chapters.penalty_choice import lasso_share, lasso_shares
from ..chapters.tuning.settings import TuningSettings
from ..figures.scales import squash, unsquash
from ..figures.validation import draw_validation
from ..framework.errors import UserError
from ..framework.numbers import significant
from ..framework.page import Page
from ..framework.update import Update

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


def _title(penalty: str, l1: float) -> str:
    return f"Elastic net (α = {l1:g})" if penalty == "enet" else penalty.capitalize()


def _posed(settings: MainSettings, details: object) -> dict[str, Any]:
    return {"forms": details, "outlines": forms.outlines().details, "penalty": _title(settings.penalty, settings.l1)}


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


class Estimate(Move):
    """A least-squares estimate on Figure 11.4, and what each rule makes of it."""

    page, figure, stage, fields = main.page, "rules", "thresholds", ("b1",)
    linked = ("penalty", "l1", "b1", "lam")
    names = ("b1", "lam", "subset", "ridge", "lasso", "enet")

    def outcome(self, settings: MainSettings) -> Values:
        b, lam = settings.b1, settings.lam or 0
        shrunk = {name: float(core.Penalty(share).shrink(b, lam)) for name, share in lasso_shares(settings.l1).items()}
        return {"b1": b, "lam": lam, "subset": float(hard_threshold(b, lam)), **shrunk}

    def near(self, settings: MainSettings) -> Iterable[Values]:
        return ({"b1": float(np.clip(settings.b1 + slip, -3, 3))} for slip in (-Dot.ROOM, 0, Dot.ROOM))

    def everywhere(self, settings: MainSettings) -> Iterable[Values]:
        return ({"b1": float(b)} for b in np.linspace(-3, 3, 25))

    def pose(self, settings: MainSettings) -> dict[str, Any]:
        return _posed(settings, forms.rule_forms(settings.l1).details)

    def check_start(self, settings: MainSettings) -> None:
        if settings.t is not None:
            raise UserError("a task that moves an estimate holds λ, and cannot set t.")


@lru_cache(8)
def _validated(rows: Dataset, l1_ratio: float, standardize: bool, folds: int, seed: int) -> core.PathFit:
    return core.elastic_net(rows.X, rows.y, l1_ratio=l1_ratio, standardize=standardize, cv=folds, seed=seed)


class ValidationCursor(Move):
    """λ on the cross-validation plot. It stands at the nearest λ that was fitted."""

    page, figure, stage, fields = tuning.page, "validation", "validation", ("lam",)
    linked = ("data", "sample", "penalty", "l1", "standardize", "folds", "seed", "lam")
    names = ("lam", "kept", "error", "least_error", "se", "lam_min", "lam_1se")

    def _fit(self, it: TuningSettings) -> tuple[core.PathFit, int]:
        fit = _validated(dataset(it.data, it.sample), lasso_share(it.penalty, it.l1), it.standardize, it.folds, it.seed)
        return fit, int(np.abs(fit.lambdas - min(it.lam or 0, fit.lambdas[-1])).argmin())

    def outcome(self, settings: TuningSettings) -> Values:
        fit, at = self._fit(settings)
        assert fit.se is not None
        best, simplest = fit.index_min_mse or 0, fit.index_1se or 0
        values = [
            fit.lambdas[at],
            fit.nonzero[at],
            fit.mse[at],
            fit.mse[best],
            fit.se[best],
            *fit.lambdas[[best, simplest]],
        ]
        return dict(zip(self.names, map(float, values), strict=True))

    def near(self, settings: TuningSettings) -> Iterable[Values]:
        fit, at = self._fit(settings)
        room = round(PathCursor.ROOM * len(fit.lambdas))
        return ({"lam": float(lam)} for lam in fit.lambdas[max(at - room, 0) : at + room + 1])

    def everywhere(self, settings: TuningSettings) -> Iterable[Values]:
        return ({"lam": float(lam)} for lam in self._fit(settings)[0].lambdas[::-5])

    def pose(self, settings: TuningSettings) -> dict[str, Any]:
        fit, start = self._fit(settings)
        rows = zip(fit.lambdas, fit.mse, fit.nonzero, strict=True)
        frames = [
            Update().fill(**{"task-lam": significant(lam, 3), "task-error": significant(error), "task-kept": str(kept)})
            for lam, error, kept in rows
        ]
        update = Update().add_frames("lam", fit.lambdas.tolist(), frames, start)
        draw_validation(update, frames, fit)
        for source in ("min", "1se", "guides", "labels"):  # they would give the answer away
            update.sources.pop(f"{self.figure}/{source}")
        return {"update": update, "penalty": _title(settings.penalty, settings.l1)}

    def check_start(self, settings: TuningSettings) -> None:
        if settings.lam is None or settings.data == "wide":
            raise UserError("a task on the cross-validation plot must give lam, and cannot use data=wide.")


MOVES: dict[str, Move] = {"dot": Dot(), "lam": PathCursor(), "estimate": Estimate(), "cv": ValidationCursor()}
