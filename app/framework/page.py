"""What a page is made of: settings, the outputs that follow them, actions, figures and assets."""

from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from .operations import Action, Output
from .resources import ASSETS
from .settings import Settings


class Page:
    """`package` is the page's folder of code. Its last name is the page's, and that of its folder of assets."""

    def __init__(
        self,
        package: str,
        title: str,
        settings: type[Settings],
        outputs: Iterable[Output[..., Any]] = (),
        actions: Iterable[Action[..., Any]] = (),
        *,
        path: str | None = None,
        further: bool = False,
        facts: Callable[[], Mapping[str, Any]] = dict,
    ) -> None:
        self.package, self.name = package, package.rpartition(".")[2]
        self.path = self.name if path is None else path
        self.title, self.settings = title, settings
        self.outputs = {it.name: it for it in outputs}
        self.actions = {it.name: it for it in actions}
        self.further = further  # beyond what a first course needs
        self.facts = facts  # values for the stages' template

    @property
    def assets(self) -> Path:
        return ASSETS / "chapters" / self.name

    @property
    def figures(self) -> Mapping[str, Callable[[], Any]]:
        """What builds each empty Bokeh figure. Imported here, so that computing an output needs no Bokeh."""
        return import_module(f"{self.package}.figures").FIGURES
