"""The functions that a browser can have run: outputs, which follow the settings, and actions, which a script calls."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, ParamSpec, TypeVar

from shrinkage_core import Progress

from .session import Session
from .settings import Settings
from .update import Update

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
AnUpdate = TypeVar("AnUpdate", bound=Update[Any])


def _unwatched(fraction: float) -> None:
    """The progress of a run that nobody waits on."""


@dataclass(frozen=True, eq=False)
class Operation(Generic[Arguments, Result]):
    """A function, and what it declares. Calling the operation calls the function.

    Each declaration hands the function one positional-only argument, in this order:
    `per_session`: the visitor's `Session`. The result is then theirs alone, and is never cached or shared.
    `slow`: a callback for the fraction done, which raises once the result is no longer wanted.
    `takes_bytes`: the bytes that the browser sent with the request.
    """

    function: Callable[Arguments, Result]
    fields: tuple[str, ...]  # the names of the values that a request brings
    per_session: bool
    slow: bool
    takes_bytes: bool

    @property
    def name(self) -> str:
        return self.function.__name__

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return self.function(*args, **kwargs)

    def run(
        self,
        values: Mapping[str, Any],
        session: Session | None = None,
        progress: Progress = _unwatched,
        payload: bytes = b"",
    ) -> Result:
        offered = [(self.per_session, session), (self.slow, progress), (self.takes_bytes, payload)]
        function: Callable[..., Result] = self.function
        return function(*(argument for declared, argument in offered if declared), **values)


class Output(Operation[Arguments, Result]):
    def values_in(self, settings: Settings) -> dict[str, Any]:
        return {name: getattr(settings, name) for name in self.fields}


class Action(Operation[Arguments, Result]):
    pass


def _fields(function: Callable[..., Any], declared: int) -> tuple[str, ...]:
    parameters = inspect.signature(function).parameters.values()
    if sum(it.kind == it.POSITIONAL_ONLY for it in parameters) != declared:
        raise TypeError(f"{function.__name__} needs {declared} positional-only parameters, one for each declaration")
    return tuple(it.name for it in parameters if it.kind in (it.POSITIONAL_OR_KEYWORD, it.KEYWORD_ONLY))


def output(
    *, per_session: bool = False, slow: bool = False, also_reads: Iterable[str] = ()
) -> Callable[[Callable[Arguments, AnUpdate]], Output[Arguments, AnUpdate]]:
    """Compute this whenever one of the settings that it takes changes. Those in `also_reads` arrive as **keywords."""
    return lambda function: Output(
        function, (*_fields(function, per_session + slow), *also_reads), per_session, slow, takes_bytes=False
    )


def action(
    *, per_session: bool = False, slow: bool = False, takes_bytes: bool = False
) -> Callable[[Callable[Arguments, Result]], Action[Arguments, Result]]:
    """Run this when a script calls it. Its arguments arrive as JSON, and are checked against the annotations."""
    return lambda function: Action(
        function, _fields(function, per_session + slow + takes_bytes), per_session, slow, takes_bytes
    )
