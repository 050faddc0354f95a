"""The page's settings as the choices and options that `shrinkage-lab fit` takes too."""

import re

import numpy as np

from ...modelling import Options
from ...modelling.fields import options_from
from ...tables import Choices, DataError, Table, default_response
from ..data_sets import course_tables
from .settings import DataSettings, Values

_DEFAULTS = {name: field.default for name, field in DataSettings.fields().items()}


def usual_choices(table: Table, data: str) -> Choices:
    """Those that hold until the visitor makes others: for a course's table, the lecturer's."""
    return own.choices if (own := course_tables().get(data)) else Choices(default_response(table))


def choices_of(table: Table, values: Values) -> Choices:
    names, usual = table.names, usual_choices(table, values["data"])

    def name(setting: str) -> str | None:
        if (position := values[setting]) and position > len(names):
            raise DataError(f"There is no column {position}: the table has {len(names):,}.", setting)
        return names[position - 1] if position else None

    response, weights = name("response") or usual.response, name("weights") or usual.weights
    groups = "none" if values["groups"] == 0 else name("groups") or usual.groups
    taken = response, weights, groups
    usual_inputs = usual.inputs and tuple(it for it in (*usual.inputs, usual.response) if it not in taken)

    def named(ranges: str) -> tuple[str, ...]:
        chosen = np.zeros(len(names) + 1, bool)
        for ends in (part.split("-") for part in ranges.split(",") if part.strip()):
            chosen[int(ends[0]) : int(ends[-1]) + 1] = True
        return tuple(name for name, wanted in zip(names, chosen[1:], strict=True) if wanted and name not in taken)

    return Choices(
        response,
        inputs=usual_inputs if values["inputs"] is None else named(values["inputs"]),
        weights=weights,
        categorical=usual.categorical if values["categories"] is None else named(values["categories"]),
        gaps=usual.gaps if values["gaps"] == "auto" else values["gaps"],
        baseline=usual.baseline if values["baseline"] == "none" else values["baseline"],
        groups=groups,
    )


def options_of(values: Values) -> Options:
    return options_from({**_DEFAULTS, **values}, lambdas_in(values["lambdas"] or ""))


def lambdas_in(text: str) -> tuple[float, ...] | None:
    """Spaces, semicolons and commas separate values. A comma is a decimal mark only where a value such as 0,5 shows
    that it is; between digits it could otherwise be either, and is refused."""
    words = [word.strip(",[]()") for word in re.split(r"[\s;]+", text)]
    has_decimal_commas = "." not in text and any(re.fullmatch(r"0,\d*[1-9]", word) for word in words)
    values = set()
    for word in words:
        if has_decimal_commas and re.fullmatch(r"\d+,\d*[1-9]", word):
            word = word.replace(",", ".")
        elif re.fullmatch(r"\d+,\d+", word) or re.search(r",0\d", word):
            advice = "Put a space between values, and write decimals with a point."
            raise DataError(f"“{word[:24]}” could be one number or several. {advice}", "lambdas")
        for piece in filter(None, word.split(",")):
            try:
                values.add(float(piece))
            except ValueError:
                raise DataError(f"“{piece[:24]}” is not a number.", "lambdas") from None
    return tuple(sorted(values)) or None
