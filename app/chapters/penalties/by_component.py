"""Figures 16.1 and 16.2."""

import numpy as np

from shrinkage_core import ridge_by_component

from ...figures import scales
from ...figures.colours import INK, OLS_TEXT
from ...figures.labels import Label, columns
from ...figures.scales import STOPS
from ...framework import notation
from ...framework.numbers import number, percent
from ...framework.operations import output
from ...framework.update import Update
from ..data_sets import dataset

MOST_LABELLED = 10  # with more bars than this, only a few have their variance written


@output()
def components(data: str) -> Update:
    table = dataset(data)
    ridge = ridge_by_component(table.X, table.y, STOPS)
    rank, inputs, places = len(ridge.variances), table.X.shape[1], scales.squash(STOPS).round(4)
    at, few = np.arange(rank), rank <= MOST_LABELLED
    ticked = at if few else np.linspace(0, rank - 1, 5).round().astype(int)
    margin = 0.6 if few else 0.03 * rank

    update = Update().set("shares", "x_range", start=-margin, end=rank - 1 + margin).draw("shares", "whole", x=at)
    for bars in ("whole_bars", "kept_bars"):
        update.set("shares", bars, width=0.8 if few else 1)
    update.set_ticks("shares", "x_axis", {int(index): _variance(ridge.variances[int(index)]) for index in ticked})
    update.set("freedom", "y_range", start=0, end=1.12 * rank).draw("freedom", "rank", y=[rank])
    update.draw("freedom", "curve", x=places, y=ridge.df)
    update.draw("freedom", "labels", **columns(Label(1, 0.95 * rank, f"least squares: {rank}", OLS_TEXT, "left")))
    update.fill(rank=str(rank), inputs=f"{inputs:,}", widest=number(ridge.variances[0]))
    update.fill(narrowest=number(ridge.variances[-1])).case(rank="full" if rank == inputs else "short")

    whole = Label(rank - 0.6, 1.06, "least squares", OLS_TEXT, "right")
    frames = []
    for lam, place, kept, df in zip(STOPS, places, ridge.shrinkage.T, ridge.df, strict=True):
        ends = [Label(index, kept[index] + 0.045, percent(kept[index]), INK) for index in (0, rank - 1)]
        frame = Update().draw("shares", "kept", x=at.tolist(), top=kept.round(3))
        frame.draw("shares", "labels", **columns(whole, *(end for end in ends if few and end.y < 0.98)))
        frame.cursor("freedom", place).draw("freedom", "here", x=[place], y=[df])
        frame.fill(df=number(df), most_kept=percent(kept[0]), least_kept=percent(kept[-1]))
        frames.append(frame.case(shrunk="not" if lam == 0 else "wholly" if lam == np.inf else "partly"))
    notation.read_out(frames, STOPS, 0, len(table.y), table.y.std(), slot="book_ridge_lam")
    return update.add_frames("ridge_lam", list(STOPS), frames)


def _variance(value: float) -> str:
    """Short enough for ten of them to stand in a row on a phone."""
    return f"{value:.1f}" if value >= 0.095 else f"{value:.2f}".removeprefix("0")
