"""Forward stagewise, beside the lasso fit whose coefficients have the same total size."""

import numpy as np

from shrinkage_core import forward_stagewise, lar

from ...figures.colours import input_colour
from ...figures.labels import spread_labels
from ...framework.numbers import number
from ...framework.operations import output
from ...framework.update import Update, coefficient
from ..data_sets import small_set

STRIDES = {"coarse": 0.15, "medium": 0.05, "fine": 0.02}  # as shares of the largest correlation at the start


@output()
def stagewise(paths: str, stride: str) -> Update:
    """Figures 15.6 and 15.7."""
    dataset = small_set(paths)
    names, colours = dataset.names, [input_colour(index) for index in range(len(dataset.names))]
    lasso = lar(dataset.X, dataset.y, lasso=True)
    walk = forward_stagewise(dataset.X, dataset.y, step=STRIDES[stride] * lasso.lambdas[0])
    totals, walked = walk.l1_norm, walk.standardized_coef
    matched = np.array([np.interp(totals, lasso.l1_norm, path) for path in lasso.standardized_coef])

    # The axes follow the lasso alone, so that they hold still when the nudge changes.
    right, low, high = 1.04 * lasso.l1_norm[-1], lasso.standardized_coef.min(), lasso.standardized_coef.max()
    room = 0.12 * (high - low)
    update = Update()
    for figure, fits in [("stagewise", walk), ("lasso", lasso)]:
        lines, end = fits.standardized_coef, fits.l1_norm[-1]
        update.set(figure, "x_range", start=-0.02 * right, end=right)
        update.set(figure, "y_range", start=low - room, end=high + room)
        update.draw(figure, "strong", xs=[fits.l1_norm.round(3)] * len(names), ys=list(lines.round(3)), colour=colours)
        heights = spread_labels(lines[:, -1], 0.55 * room)
        update.draw(figure, "labels", x=[end] * len(names), y=heights, text=names, colour=colours)

    def frame(nudges: int) -> Update:
        total, shown = round(float(totals[nudges]), 3), Update()
        for figure, coef in [("stagewise", walked[:, nudges]), ("lasso", matched[:, nudges])]:
            shown.cursor(figure, total).draw(figure, "veil", x0=[total], x1=[round(right, 3)])
            shown.draw(figure, "here", x=[total] * len(names), y=coef.round(3), colour=colours)
        both = zip(names, walked[:, nudges], matched[:, nudges], strict=True)
        rows = [[name, coefficient(ours), coefficient(theirs)] for name, ours, theirs in both]
        shown.table("nudged", ["", "Stagewise", "Lasso"], rows)
        if nudges == 0:
            return shown.case(nudge="none")
        moved = walk.moved[nudges - 1]
        way = "up" if walked[moved, nudges] > walked[moved, nudges - 1] else "down"
        return shown.case(nudge="last" if nudges == len(walk.moved) else way).fill(nudged=names[moved])

    counts = range(len(totals))
    return update.fill(stride=number(walk.step)).add_frames("nudges", counts, [frame(count) for count in counts])
