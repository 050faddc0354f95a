"""From the visitor's choices to a model, through the same code as `shrinkage-lab fit`, and on to its figures."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from shrinkage_core import Progress

from ...figures.fitted_paths import MOST_DRAWN, MOST_LISTED, draw_paths, list_coefficients
from ...figures.validation import draw_validation, lambda_frames
from ...framework import notation
from ...framework.numbers import number, significant
from ...framework.operations import output
from ...framework.session import Session
from ...framework.update import Listing, Update
from ...modelling import Model, fit_model
from ...modelling.fitting import share_text
from ...tables import Design, build_design
from ..data_sets import course_tables
from . import memory
from .choices import choices_of, options_of
from .drawing import draw_fitted
from .settings import COLUMNS, MODEL, OWN, TABLE, Values, refusing
from .source import table_of
from .workspace import Workspace, check_room, design_size, workspace

LONGEST_LABEL = 16  # letters beside a path
SHORT_NAME = 14  # letters; longer ones widen the table of coefficients


@dataclass(frozen=True)
class Fitted:
    notes: Sequence[str]
    groups: str | None  # the column's name


def _design_key(values: Values) -> Hashable:
    return course_tables().get(values["data"]), *(values[name] for name in (*TABLE, *COLUMNS))


def design_of(space: Workspace, values: Values, progress: Progress) -> Design:
    def build() -> Design:
        space.model.kept = None  # it holds the last design
        table = table_of(space, values, progress)
        choices = choices_of(table, values)
        has_categories = bool(choices.categorical) or any(column.is_text for column in table.columns)
        with memory.working(memory.to_encode(len(table.row_numbers), len(table.columns), has_categories), progress):
            design = build_design(table, choices)
        if values["data"] == OWN and (unforeseen := design_size(design) - 2 * len(space.file[1])) > 0:
            check_room(unforeseen)
        return design

    return space.design.get(_design_key(values), build, progress)


def model_of(space: Workspace, values: Values, progress: Progress) -> Model:
    """The last fit is kept, so that another rule or axis, the pair and a download cost no new one."""
    options = options_of({name: values[name] for name in MODEL})
    design = design_of(space, values, progress)

    def fit() -> Model:
        with memory.working(memory.to_fit(design, options), progress):
            return fit_model(design, options, progress=progress)

    return replace(space.model.get((_design_key(values), options), fit, progress), options=options_of(values))


@output(per_session=True, slow=True, also_reads=(*MODEL, "rule"))
def fitted(session: Session, progress: Progress, /, against: str, **values: Any) -> Update[Fitted]:
    """Figures 14.1 to 14.3."""
    with refusing():
        return _update(model_of(workspace(session), values, progress), against)


def _update(model: Model, against: str) -> Update[Fitted]:
    fit, design, standardised = model.path, model.design, model.standardized_coef()
    update, frames = Update(Fitted(model.notes, design.groups_name)), lambda_frames(fit)
    update.add_frames("lam", fit.lambdas.tolist(), frames, model.chosen)
    draw_validation(update, frames, fit)
    draw_fitted(update, frames, fit, design.X, design.y)
    classes = draw_paths(update, frames, fit, standardised, against, longest_label=LONGEST_LABEL)
    columns = [np.vstack([fit.intercept, fit.coef]), np.vstack([np.full(len(frames), np.nan), standardised])]
    head, names = ["", "Coefficient", "Standardised"], ["(intercept)", *design.names]
    listing = Listing(head, names, {row + 1: css for row, css in classes.items()})
    list_coefficients(update, frames, listing, columns, always=1)
    errors = fit.train_mse if fit.mse is None else fit.mse
    for index, frame in enumerate(frames):
        frame.fill(explained=number(100 * model.r_squared(index), 1), rmse=significant(errors[index] ** 0.5))
    rows, inputs = design.X.shape
    notation.read_out(frames, fit.lambdas, fit.l1_ratio, rows, fit.y_scale)
    update.fill(rows=f"{rows:,}", inputs=f"{inputs:,}", response=design.response, alpha=share_text(fit.l1_ratio))
    size = "huge" if inputs > MOST_DRAWN else "long" if inputs > MOST_LISTED else "short"
    update.case(mixed="yes" if 0 < fit.l1_ratio < 1 else "no")
    update.case(names="long" if max(map(len, design.names)) > SHORT_NAME else "short")
    return update.case(fitted="yes", scored="yes" if model.folds else "no", listing=size)
