"""Lets `help`, and a notebook's completion, show the options that one function passes on to another."""

import inspect
import re
from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def options_of(source: Callable[..., Any], *fixed: str) -> Callable[[Function], Function]:
    """Give a function the signature of `source` and its docs from "Args:" on, less the `fixed` parameters."""

    def describe(function: Function) -> Function:
        signature = inspect.signature(source)
        kept = [parameter for name, parameter in signature.parameters.items() if name not in fixed]
        _, heading, arguments = (inspect.getdoc(source) or "").partition("Args:")
        for name in fixed:
            arguments = re.sub(rf"\n    {name}: .*(\n        .*)*", "", arguments)
        function.__signature__ = signature.replace(parameters=kept)  # type: ignore[attr-defined]
        function.__doc__ = f"{inspect.getdoc(function)}\n\n{heading}{arguments}"
        return function

    return describe
