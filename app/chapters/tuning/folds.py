"""The picture of the folds: each is held out in turn, and its error joins the average."""

import numpy as np

from shrinkage_core import lasso
from shrinkage_core.splits import make_splits

from ...figures.axes import Scale, lambda_scale, rounded
from ...figures.colours import GRID, INK, MUTED, PAPER
from ...framework.numbers import significant
from ...framework.operations import output
from ...framework.update import Update
from ..data_sets import dataset
from .drawing import draw_named_lines
from .settings import PICTURED_FOLDS

# The rows are drawn above the curves, in the same frame. These are shares of its height.
CURVES_TOP, NAMES_AT, TILES_AT, TILE_HEIGHT = 0.65, 0.96, (0.855, 0.755), 0.09


@output()
def held_out(deal: int) -> Update:
    """Figure 13.1."""
    rows = dataset("tibshirani")
    splits = make_splits(PICTURED_FOLDS, 1, deal, np.ones(len(rows.y), bool))
    fit = lasso(rows.X, rows.y, cv=PICTURED_FOLDS, seed=deal)
    assert fit.fold_mse is not None
    errors, (places, across) = fit.fold_mse, lambda_scale(fit.lambdas)
    up = Scale(0, errors.max() / CURVES_TOP, Scale.linear(0, errors.max(), 0).ticks)
    update = Update()
    across.show(update, "folds", "x")
    up.show(update, "folds", "y")

    middles = (np.arange(PICTURED_FOLDS) + 0.5) / PICTURED_FOLDS
    tiles = [
        (across.at(middle + (0.044 if place % 2 else -0.044)), up.at(TILES_AT[place // 2]), str(row + 1), fold)
        for fold, (middle, split) in enumerate(zip(middles, splits, strict=True), 1)
        for place, row in enumerate(split.test)
    ]
    x, y, numbers, fold_of = map(list, zip(*tiles, strict=True))
    size = {"width": [0.08 * across.span] * len(x), "height": [TILE_HEIGHT * up.span] * len(x)}

    def frame(count: int) -> Update:
        shown, folds = Update(), range(1, PICTURED_FOLDS + 1)
        fill, ink = (
            [held if fold == count else other for fold in fold_of] for held, other in [(INK, GRID), (PAPER, INK)]
        )
        shown.draw("folds", "tiles", x=x, y=y, text=numbers, fill=fill, ink=ink, **size)
        shown.draw(
            "folds",
            "names",
            x=[across.at(middle) for middle in middles],
            y=[up.at(NAMES_AT)] * PICTURED_FOLDS,
            text=["test" if fold == count else "train" if count else f"fold {fold}" for fold in folds],
            ink=[INK if fold == count else MUTED for fold in folds],
        )
        earlier = errors[: max(count - 1, 0)]
        shown.draw("folds", "earlier", xs=[places] * len(earlier), ys=rounded(earlier, up.span))
        average = errors[: max(count, 1)].mean(axis=0)
        lines = {
            "training": ("training", fit.train_mse),
            "newest": (f"fold {count}", errors[count - 1]) if count else None,
            "average": ("average", average) if count > 1 else None,
        }
        draw_named_lines(shown, "folds", places, lines, up, across.end)
        best = [int(average.argmin())] if count == PICTURED_FOLDS else []
        shown.draw("folds", "least", x=places[best], y=average[best])
        shown.fill(fold=str(count), fold_lam=significant(fit.lambdas[average.argmin()], 3))
        shown.fill(fold_rows=", ".join(str(row + 1) for row in splits[count - 1].test))
        return shown.case(turn={0: "none", 1: "first", PICTURED_FOLDS: "last"}.get(count, "later"))

    counts = range(PICTURED_FOLDS + 1)
    return update.add_frames("fold", counts, [frame(count) for count in counts])
