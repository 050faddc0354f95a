"""The comparison, and the pair for the lesson's figures. Both stay empty until their stage is in sight."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from shrinkage_core import Progress

from ... import modelling
from ...framework.numbers import number, significant
from ...framework.operations import output
from ...framework.session import Session
from ...framework.update import Cell, Update
from ...tables import DataError
from . import memory
from .choices import options_of
from .drawing import draw_comparison
from .model import design_of, model_of
from .settings import MODEL, refusing
from .workspace import workspace


@dataclass(frozen=True)
class Paired:
    inputs: Sequence[str]
    chosen: list[int]  # their positions, from 1
    embedded: str | None = None  # the main page's query, at a λ heavy enough to see
    links: Sequence[str] = ()  # and at each of the model's λ


@output(per_session=True, slow=True, also_reads=(*MODEL, "rule", "test_share"))
def compared(session: Session, progress: Progress, /, comparison_seen: bool, **values: Any) -> Update:
    """Figure 14.4."""
    update = Update()
    if not comparison_seen:
        update.draw("comparison", "errors", x=[], y=[], low=[], high=[], colour=[])
        return update.table("methods", [], []).case(compared="no")
    with refusing():
        options, design = options_of(values), design_of(workspace(session), values, progress)
        with memory.working(memory.to_fit(design, options), progress):
            result = modelling.compare(design, options, progress=progress)
    draw_comparison(update, result)
    rows: list[list[Cell]] = [
        [
            (one.name.capitalize(), "strong" if one is result.best else ""),
            "" if one.lam is None else significant(one.lam, 3),
            f"{one.nonzero:,}",
            significant(one.test_mse),
        ]
        for one in result.contenders
    ]
    update.table(
        "methods", ["", "λ", "Kept", "Held-out MSE"], [*rows, ["No inputs", "", "0", significant(result.null_mse)]]
    )
    notes = " ".join(modelling.comparison_notes(result, design))
    return update.fill(best=result.best.name.capitalize(), comparison_notes=notes).case(compared="yes")


@output(per_session=True, slow=True, also_reads=MODEL)
def paired(
    session: Session, progress: Progress, /, pair_seen: bool, first: int | None, second: int | None, **values: Any
) -> Update[Paired]:
    """Two inputs, by default the two with the largest paths, and their links to the main page."""
    if not pair_seen:
        return Update().fill(pair_note="").case(paired="no")
    with refusing():
        model = model_of(workspace(session), values, progress)
    names, path = model.design.names, model.path
    if len(names) < 2:
        return Update().fill(pair_note="The model has only one input.").case(paired="no")
    strongest = np.argsort(-np.abs(path.standardized_coef).sum(axis=1), kind="stable")[:3] + 1
    spare = (int(position) for position in strongest if position not in (first, second))
    chosen = [position if position and position <= len(names) else next(spare) for position in (first, second)]
    try:
        pair = modelling.refit_pair(model.design, names[chosen[0] - 1], names[chosen[1] - 1], model.options)
    except DataError as error:
        return Update(Paired(names, chosen)).fill(pair_note=str(error)).case(paired="no")
    links = [pair.query(path.l1_ratio, lam) for lam in path.lambdas.tolist()]
    update = Update(Paired(names, chosen, pair.opening_query(path.l1_ratio), links))
    update.fill(first_name=pair.names[0], second_name=pair.names[1], b1=number(pair.b1), b2=number(pair.b2))
    return update.fill(pair_note=pair.note).case(paired="yes")
