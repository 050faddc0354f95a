"""Cross-validation on one teaching data set: the linked figures, other shuffles, and the refit."""

from threading import Condition
from typing import Any

import numpy as np
from cachetools import LRUCache, cached

from shrinkage_core import PathFit, Progress, elastic_net, least_squares
from shrinkage_core.arrays import Array, Indices
from shrinkage_core.cross_validation import choose, mean_and_standard_error
from shrinkage_core.progress import portion
from shrinkage_core.splits import make_splits

from ...figures.fitted_paths import MOST_LISTED, MOST_NAMED, draw_paths, largest, list_coefficients
from ...figures.validation import draw_validation, lambda_frames
from ...framework import notation
from ...framework.numbers import number, significant
from ...framework.operations import output
from ...framework.update import Cell, Listing, Update, coefficient
from ..data_sets import course_tables, dataset, subscripted
from ..penalty_choice import lasso_share
from .drawing import draw_estimates, draw_shuffles

SHUFFLES, SHUFFLES_OF_WIDE = 20, 5


# With a condition, figures that want the same fit at once wait for one of them to make it.
@cached(LRUCache(16), key=lambda data, *rest, progress: (course_tables().get(data, data), *rest), condition=Condition())
def _fit(
    data: str, sample: int, share: float, standardize: bool, folds: int, seed: int, *, progress: Progress
) -> PathFit:
    rows = subscripted(dataset(data, sample))
    options = {"l1_ratio": share, "standardize": standardize, "cv": folds, "seed": seed, "progress": progress}
    return elastic_net(rows.X, rows.y, predictor_names=rows.names, **options)  # type: ignore[arg-type]


def _method(penalty: str, l1: float, folds: int) -> str:
    name = f"Elastic net, α = {l1:g}" if penalty == "enet" else penalty.capitalize()
    return f"{name}, {folds} folds"


@output(slow=True)
def validated(
    progress: Progress,
    /,
    data: str,
    sample: int,
    penalty: str,
    l1: float,
    standardize: bool,
    folds: int,
    seed: int,
    rule: str,
) -> Update:
    """Figures 13.2 and 13.3."""
    rows = subscripted(dataset(data, sample))
    fit = _fit(data, sample, lasso_share(penalty, l1), standardize, folds, seed, progress=progress)
    update, frames = Update(), lambda_frames(fit)
    update.add_frames("lam", fit.lambdas.tolist(), frames, (fit.index_min_mse if rule == "min" else fit.index_1se) or 0)
    draw_validation(update, frames, fit)
    notation.read_out(frames, fit.lambdas, fit.l1_ratio, fit.rows_used, fit.y_scale)
    classes = draw_paths(update, frames, fit, fit.standardized_coef, truth=rows.truth)
    if rows.truth is None:
        head, beside = ["", "Per own unit", "Standardised"], fit.coef
    else:
        head, beside = ["", "Truth", "Estimate"], np.broadcast_to((rows.truth * fit.x_scale)[:, None], fit.coef.shape)
        for frame, found in zip(frames, np.count_nonzero(fit.coef[rows.truth != 0], axis=0), strict=True):
            frame.fill(found=str(found))
    list_coefficients(update, frames, Listing(head, rows.names, classes, places=2), [beside, fit.standardized_coef])
    update.case(measured="yes" if rows.truth is None else "no")
    return update.fill(inputs=f"{len(rows.names):,}", rows=str(len(rows.y)), validated_by=_method(penalty, l1, folds))


def _spread(values: Array | Indices, digits: int | None = None) -> str:
    ends = (significant(float(end), digits) if digits else f"{end:,}" for end in (values.min(), values.max()))
    return " to ".join(dict.fromkeys(ends))


@output(slow=True)
def reshuffled(
    progress: Progress, /, data: str, sample: int, penalty: str, l1: float, standardize: bool, folds: int
) -> Update:
    """Figure 13.4. With a fold for each row there is only one way to split them."""
    rows = subscripted(dataset(data, sample))
    count = 1 if folds == len(rows.y) else SHUFFLES_OF_WIDE if data == "wide" else SHUFFLES
    # The first shuffle is that of the usual seed, which the figures on either side have fitted already.
    fit = _fit(data, sample, lasso_share(penalty, l1), standardize, folds, 0, progress=portion(progress, 0, 1 / count))
    fits = [fit]
    if others := make_splits(folds, count, 0, fit.used)[folds:]:
        pairs = [(split.training_rows(len(rows.y)), split.test) for split in others]
        alike: dict[str, Any] = {"l1_ratio": fit.l1_ratio, "lambdas": fit.lambdas, "standardize": standardize}
        fits.append(elastic_net(rows.X, rows.y, cv=pairs, progress=portion(progress, 1 / count, 1), **alike))
    errors = np.concatenate([np.asarray(each.fold_mse) for each in fits])
    curves, se = mean_and_standard_error(errors.reshape(count, folds, -1))
    best, simplest = (len(fit.lambdas) - 1 - index for index in choose(curves[:, ::-1], se[:, ::-1]))
    update = Update().case(shuffled="once" if count == 1 else "often")
    draw_shuffles(update, fit.lambdas, curves, best, simplest)
    table = [
        [name, _spread(fit.lambdas[chosen], 2), _spread(fit.nonzero[chosen])]
        for name, chosen in [("● Minimum", best), ("□ One SE", simplest)]
    ]
    update.fill(shuffles=str(count), min_lambdas=table[0][1], reshuffled_by=_method(penalty, l1, folds))
    return update.table("choices", ["", "λ", "Kept"], table)


@output(slow=True)
def refitted(
    progress: Progress, /, data: str, sample: int, penalty: str, l1: float, standardize: bool, folds: int, seed: int
) -> Update:
    """Figure 13.5: the one-standard-error fit, between least squares on all the inputs and on those that it kept."""
    rows = subscripted(dataset(data, sample))
    fit = _fit(data, sample, lasso_share(penalty, l1), standardize, folds, seed, progress=progress)
    shrunk = fit.coef[:, fit.index_1se or 0]
    kept, refit = shrunk != 0, np.zeros(len(shrunk))
    if kept.any():
        refit[kept] = least_squares(rows.X[:, kept], rows.y).coef[:, 0]
    in_units = {"ols": least_squares(rows.X, rows.y).coef[:, 0], "shrunk": shrunk, "refit": refit}
    estimates = {name: coef * fit.x_scale for name, coef in in_units.items()}
    truth = None if rows.truth is None else rows.truth * fit.x_scale

    def foremost(most: int) -> Indices:
        if len(shrunk) <= most:
            return np.arange(len(shrunk))
        return largest(np.maximum(np.abs(estimates["shrunk"]), 0 if truth is None else np.abs(truth)), most)

    update, drawn = Update(), foremost(MOST_NAMED if len(shrunk) <= MOST_NAMED else 7)
    marks = {name: coef[drawn] for name, coef in estimates.items()}
    draw_estimates(update, [rows.names[row] for row in drawn], None if truth is None else truth[drawn], **marks)

    head: list[Cell] = ["", ("━ Truth", "muted"), ("● Least squares", "ols"), "◆ One SE", ("□ Refit", "ols")]
    columns = [truth, *estimates.values()]
    if truth is None:
        del head[1], columns[0]
    table = [[rows.names[row], *(coefficient(column[row]) for column in columns)] for row in foremost(MOST_LISTED)]  # type: ignore[index]
    sizes = {f"{name}_size": number(np.abs(estimates[name]).sum()) for name in ("shrunk", "refit")}
    update.table("side-by-side", head, table).fill(simple_kept=str(kept.sum()), **sizes)
    update.fill(refitted_by=_method(penalty, l1, folds), credit=rows.credit)
    return update.case(refit="none" if not kept.any() else "all" if kept.all() else "some")
