"""Files made from the model that the settings describe, handed over in pieces."""

from base64 import b64encode
from dataclasses import dataclass
from typing import Any

import numpy as np

from shrinkage_core import Progress

from ... import modelling
from ...framework.errors import UserError
from ...framework.operations import action
from ...framework.session import Session
from . import memory
from .model import model_of
from .settings import DataSettings, refusing
from .workspace import check_room, workspace

PIECE = 1 << 20  # bytes in one reply: a larger one would hold up other visitors' replies


@dataclass(frozen=True)
class Prepared:
    name: str
    size: int


@action(per_session=True, slow=True)
def prepare(session: Session, progress: Progress, /, kind: str, settings: dict[str, Any]) -> Prepared:
    """Write a download of the fit at the cursor, for `collect` to hand over."""
    space, chosen = workspace(session), DataSettings.from_browser(settings)
    space.download = b""
    with refusing():
        model = model_of(space, chosen.to_browser(), progress)
    lambdas = model.path.lambdas
    index = model.chosen if chosen.lam is None else int(np.abs(lambdas - min(chosen.lam, lambdas[-1])).argmin())
    with memory.working(memory.to_fit(model.design, model.options), progress):
        name, content = _write(model, kind, index, progress)
    check_room(len(content))
    progress(1)  # if another download has taken this one's place, do not overwrite it
    space.download = content
    return Prepared(name, len(content))


def _write(model: "modelling.Model", kind: str, index: int, progress: Progress) -> tuple[str, bytes]:
    if kind in modelling.SCRIPT_FILES:
        name = modelling.SCRIPT_FILES[kind].rpartition(".")[0] + ".zip"
        return name, modelling.script_zip(model, kind, index, progress=progress)
    if kind == "coefficients":
        return "coefficients.csv", modelling.coefficients_csv(model, index)
    if kind == "path":
        return "path.csv", modelling.path_csv(model, progress=progress)
    if kind == "predictions":
        return "predictions.csv", modelling.predictions_csv(model, index, progress=progress)
    raise UserError("There is no such download.")


@action(per_session=True)
def collect(session: Session, /, offset: int) -> str:
    space = workspace(session)
    piece = space.download[offset : offset + PIECE]
    if not piece:
        raise UserError("The download was interrupted. Try again.")
    if offset + PIECE >= len(space.download):
        space.download = b""
    return b64encode(piece).decode()
