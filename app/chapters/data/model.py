"""From the visitor's choices to a model, through the same code as `shrinkage-lab fit`, and on to its figures."""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from shrinkage_core import Progress

from ...figures.fitted_paths import MOST_DRAWN, MOST_LISTED, draw_paths, list_coefficients
from ...figures.validation import draw_validation, lambda_frames
from ...framework.errors import UserError
from ...framework.numbers import number
from ...framework.operations import output
from ...framework.session import Session
from ...framework.update import Listing, Update
from ...modelling import Model, Options, fit_model
from ...tables import Choices, DataError, Table, build_design, default_response
from ..penalty_choice import lasso_share
from .drawing import draw_fitted
from .settings import OWN
from .source import Lost, explained, reading_of, table_of
from .workspace import Unread, check_room, workspace


@dataclass(frozen=True)
class Fitted:
    model: str  # the token that the page knows the fit by
    table: tuple[str, str | None, str | None]  # the data, upload and sheet that it came from
    notes: Sequence[str]
    inputs: Sequence[str]


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise UserError(explained(error)) from None


def _lambdas(text: str | None) -> tuple[float, ...] | None:
    """Spaces and semicolons separate values. So do commas, but a lone comma between digits is a decimal mark."""
    values = []
    for word in re.split(r"[\s;]+", text or ""):
        word = word.strip(",[]()")
        for piece in word.split(",") if "." in word or word.count(",") > 1 else [word.replace(",", ".")]:
            try:
                values += [float(piece)] if piece else []
            except ValueError:
                raise DataError(f"“{piece[:24]}” is not a number.", "lambdas") from None
    return tuple(sorted(set(values))) or None


def _choices(
    table: Table, response: int | None, weights: int | None, inputs: str | None, categories: str | None
) -> Choices:
    names = table.names
    for setting, position in [("response", response), ("weights", weights)]:
        if position and position > len(names):
            raise DataError(f"There is no column {position}: the table has {len(names):,}.", setting)
    taken = names[response - 1] if response else default_response(table), names[weights - 1] if weights else None

    def named(ranges: str) -> tuple[str, ...]:
        chosen = np.zeros(len(names) + 1, bool)
        for ends in (part.split("-") for part in ranges.split(",") if part.strip()):
            chosen[int(ends[0]) : int(ends[-1]) + 1] = True
        return tuple(name for name, wanted in zip(names, chosen[1:], strict=True) if wanted and name not in taken)

    return Choices(taken[0], None if inputs is None else named(inputs), taken[1], categorical=named(categories or ""))


@output(per_session=True, slow=True)
def fitted(
    session: Session,
    progress: Progress,
    /,
    data: str,
    upload: str | None,
    sheet: str | None,
    header: int | None,
    decimal: str,
    separator: str,
    missing: str | None,
    response: int | None,
    weights: int | None,
    inputs: str | None,
    categories: str | None,
    penalty: str,
    l1: float,
    lambdas: str | None,
    num_lambda: int,
    lambda_ratio: float | None,
    df_max: int | None,
    standardize: bool,
    intercept: bool,
    rel_tol: float | None,
    folds: int,
    holdout: float | None,
    mc_reps: int,
    seed: int,
    rule: str,
    against: str,
) -> Update[Fitted | Lost]:
    """Figures 7.1 to 7.3. The last fit is kept, so that another rule or axis costs no new one."""
    space, how = workspace(session), reading_of(sheet, header, decimal, separator, missing)
    table = table_of(space, data, upload, how, progress)
    if table is None:
        return Update(Lost())
    if isinstance(table, Unread):
        raise UserError(table.message)

    def fit() -> tuple[str, Model]:
        design = build_design(table, choices)
        if data == OWN:
            check_room(design.X.nbytes)
        return secrets.token_hex(8), fit_model(design, options, progress=progress)

    with refusing():
        choices = _choices(table, response, weights, inputs, categories)
        options = Options(
            l1_ratio=None if (penalty, l1) == ("enet", 0.5) else lasso_share(penalty, l1),
            lambdas=_lambdas(lambdas),
            num_lambda=num_lambda,
            lambda_ratio=lambda_ratio,
            df_max=df_max,
            standardize=standardize,
            intercept=intercept,
            rel_tol=rel_tol,
            folds=folds,
            holdout=holdout,
            mc_reps=mc_reps,
            seed=seed,
        )
        token, model = space.model.get((data, upload, how, choices, options), fit, progress)
    update = _update(replace(model, options=replace(options, rule=rule)), against)
    update.details = Fitted(token, (data, upload, sheet), model.notes, model.design.names)
    return update


def _update(model: Model, against: str) -> Update:
    fit, design, standardised = model.path, model.design, model.standardized_coef()
    update, frames = Update(), lambda_frames(fit)
    update.add_frames("lam", fit.lambdas.tolist(), frames, model.chosen)
    draw_validation(update, frames, fit)
    draw_fitted(update, frames, fit, design.X, design.y)
    classes = draw_paths(update, frames, fit, standardised, against)
    columns = [np.vstack([fit.intercept, fit.coef]), np.vstack([np.full(len(frames), np.nan), standardised])]
    head, names = ["", "Coefficient", "Standardised"], ["(intercept)", *design.names]
    listing = Listing(head, names, {row + 1: css for row, css in classes.items()})
    list_coefficients(update, frames, listing, columns, always=1)
    for index, frame in enumerate(frames):
        frame.fill(explained=number(100 * model.r_squared(index), 1))
    rows, inputs = design.X.shape
    update.fill(rows=f"{rows:,}", inputs=f"{inputs:,}", response=design.response)
    size = "huge" if inputs > MOST_DRAWN else "long" if inputs > MOST_LISTED else "short"
    return update.case(scored="yes" if model.folds else "no", listing=size)
