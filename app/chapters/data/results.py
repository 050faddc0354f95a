"""What follows from the model that is drawn: the comparison, the pair for the lesson's figures, and downloads."""

from base64 import b64encode
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from shrinkage_core import Progress

from ... import modelling
from ...framework.errors import UserError
from ...framework.numbers import number, significant
from ...framework.operations import action, output
from ...framework.session import Session
from ...framework.update import Cell, Update
from ...tables import DataError
from .drawing import draw_comparison
from .model import refusing
from .workspace import check_room, workspace

PIECE = 1 << 20  # bytes of a download in one reply: a larger one would hold up other visitors' replies


@dataclass(frozen=True)
class Paired:
    chosen: list[int]
    embedded: str | None = None  # the main page's link, at a λ heavy enough to see
    links: list[str] | None = None  # and at each of the model's λ


@output(per_session=True, slow=True)
def compared(session: Session, progress: Progress, /, contest: str | None, rule: str, test_share: float) -> Update:
    """Figure 7.4."""
    update = Update()
    if contest is None:
        return update.case(contest="waiting")
    model = workspace(session).fitted(contest)
    with refusing():
        result = modelling.compare(
            model.design, replace(model.options, rule=rule, test_share=test_share), progress=progress
        )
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
    notes = " ".join(modelling.comparison_notes(result, model.design))
    return update.fill(best=result.best.name.capitalize(), comparison_notes=notes).case(contest="done")


@output(per_session=True)
def paired(session: Session, /, model: str | None, first: int | None, second: int | None) -> Update[Paired]:
    """Two inputs, by default the two with the largest paths, and their views of the main page: one to embed, and
    one for each λ."""
    if model is None:
        return Update()
    fitted = workspace(session).fitted(model)
    names, path = fitted.design.names, fitted.path
    if len(names) < 2:
        return Update().fill(pair_note="The model has only one input.").case(pair="refused")
    strongest = np.argsort(-np.abs(path.standardized_coef).sum(axis=1), kind="stable")[:3] + 1
    spare = (int(position) for position in strongest if position not in (first, second))
    chosen = [position if position and position <= len(names) else next(spare) for position in (first, second)]
    update = Update(Paired(chosen))
    try:
        pair = modelling.refit_pair(fitted.design, names[chosen[0] - 1], names[chosen[1] - 1], fitted.options)
    except DataError as error:
        return update.fill(pair_note=str(error)).case(pair="refused")
    links = [pair.query(path.l1_ratio, lam) for lam in path.lambdas.tolist()]
    update.details = Paired(chosen, pair.opening_query(path.l1_ratio), links)
    update.fill(first_name=pair.names[0], second_name=pair.names[1], b1=number(pair.b1), b2=number(pair.b2))
    return update.fill(pair_note=pair.note).case(pair="drawn")


@action(per_session=True, slow=True)
def prepare(session: Session, progress: Progress, /, model: str, kind: str, index: int) -> dict[str, Any]:
    """Write a download of the fit at `index`, for `collect` to hand over."""
    space = workspace(session)
    fitted, space.download = space.fitted(model), b""
    if not 0 <= index < len(fitted.path.lambdas):
        raise UserError("The model has no such λ.")
    if kind in modelling.SCRIPT_FILES:
        check_room(fitted.design.X.nbytes)
        name = modelling.SCRIPT_FILES[kind].rpartition(".")[0] + ".zip"
        content = modelling.script_zip(fitted, kind, index, progress=progress)
    elif kind == "coefficients":
        name, content = "coefficients.csv", modelling.coefficients_csv(fitted, index)
    elif kind == "path":
        name, content = "path.csv", modelling.path_csv(fitted, progress=progress)
    elif kind == "predictions":
        name, content = "predictions.csv", modelling.predictions_csv(fitted, index, progress=progress)
    else:
        raise UserError("There is no such download.")
    progress(1)  # if another download has taken this one's place, do not overwrite it
    space.download = content
    return {"name": name, "size": len(content)}


@action(per_session=True)
def collect(session: Session, /, offset: int) -> str:
    space = workspace(session)
    piece = space.download[offset : offset + PIECE]
    if not piece:
        raise UserError("The download was interrupted. Try again.")
    if offset + PIECE >= len(space.download):
        space.download = b""
    return b64encode(piece).decode()
