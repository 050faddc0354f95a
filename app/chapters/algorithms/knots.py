"""Least-angle regression, one frame for each knot."""

from collections.abc import Iterable

import numpy as np

from shrinkage_core import LarPath, lar
from shrinkage_core.arrays import Array, Indices

from ...figures.colours import input_colour
from ...figures.labels import spread_labels
from ...framework import notation
from ...framework.numbers import number
from ...framework.operations import output
from ...framework.update import Update, coefficient
from ..data_sets import small_set

SLICES = 8  # points to a step, as the size of a correlation bends where it crosses zero


def _colours(inputs: Iterable[int]) -> list[str]:
    return [input_colour(index) for index in inputs]


def _gap(heights: Array) -> float:
    """Room for one label."""
    return 0.078 * float(np.ptp(heights))


def _news(path: LarPath, knot: int) -> Update:
    """What happens at this knot, for the live sentence."""
    events = [event for event in path.events if event.knot == knot]
    if not events:
        return Update().case(event="end")
    event, names = events[0], path.predictor_names
    waiting = np.flatnonzero(~path.active[:, :knot].any(axis=1))
    update = Update().fill(mover=names[event.input])
    if event.kind == "leave":
        return update.case(event="leave")
    if event.input not in waiting:
        return update.case(event="return")
    favourite = waiting[np.abs(path.correlations[waiting, 0]).argmax()]
    kind = "first" if knot == 0 else "enter" if favourite == event.input else "upset"
    return update.case(event=kind).fill(favourite=names[favourite])


def _bars(frame: Update, path: LarPath, knot: int, rows: Indices) -> None:
    lam, active = path.lambdas[knot], path.active[:, knot]
    shares = path.correlations[:, knot] / lam if lam > 0 else np.zeros(len(rows))
    colours = _colours(range(len(rows)))
    frame.draw("correlations", "bars", y=rows, share=shares, colour=colours, alpha=np.where(active, 1, 0.2))
    marked = (active | path.active[:, max(knot - 1, 0)]) & (lam > 0)
    frame.draw(
        "correlations", "active", x=1.15 * shares[marked], y=rows[marked], text=np.where(active[marked], "in", "out")
    )
    if lam > 0:
        frame.draw("correlations", "walls", x=[-1, 1]).draw("correlations", "spent", y=[], colour=[])
        frame.set_ticks("correlations", "x_axis", {-1: number(-lam, 3), 0: "0", 1: f"λ = {number(lam, 3)}"})
    else:  # no bar has any length, so each input is a dot on the one wall
        frame.draw("correlations", "walls", x=[0]).draw("correlations", "spent", y=rows, colour=colours)
        frame.set_ticks("correlations", "x_axis", {0: "λ = 0"})


def _lines(frame: Update, figure: str, path: LarPath, knot: int, heights: Array, inputs: Indices) -> None:
    """The cursor, these inputs' marks on it, and a solid line for each spell that an input has been in."""
    spells = [
        (index, np.arange(first, last + 1))
        for index, moving in enumerate(path.active[:, :knot])
        for first, last in np.flatnonzero(np.diff(moving, prepend=False, append=False)).reshape(-1, 2)
    ]
    xs, ys = [steps for _, steps in spells], [heights[index, steps].round(3) for index, steps in spells]
    frame.draw(figure, "strong", xs=xs, ys=ys, colour=_colours(index for index, _ in spells))
    frame.cursor(figure, knot).draw(
        figure, "here", x=[knot] * len(inputs), y=heights[inputs, knot], colour=_colours(inputs)
    )


def _coefficients(frame: Update, path: LarPath, knot: int) -> None:
    coef, inputs = path.standardized_coef, np.flatnonzero(path.active[:, : knot + 1].any(axis=1))
    _lines(frame, "lar-paths", path, knot, coef, inputs)
    frame.draw(
        "lar-paths",
        "labels",
        x=[knot] * len(inputs),
        y=spread_labels(coef[inputs, knot], _gap(coef)),
        text=[path.predictor_names[index] for index in inputs],
        colour=_colours(inputs),
    )
    latest = [event.input for event in path.events if event.knot <= knot][-1]
    steps = np.arange(path.active[latest].argmax(), knot + 1)
    frame.draw("lar-paths", "latest", xs=[steps], ys=[coef[latest, steps]], colour=_colours([latest]))
    frame.draw("lar-paths", "ring", x=[knot], y=[coef[latest, knot]], colour=_colours([latest]))
    frame.fill(latest=path.predictor_names[latest], latest_coef=number(coef[latest, knot]))


def _falling(frame: Update, path: LarPath, knot: int) -> None:
    inputs, steps = np.arange(len(path.correlations)), np.arange(knot * SLICES + 1) / SLICES
    sizes = [np.abs(np.interp(steps, range(len(row)), row)).round(3) for row in path.correlations]
    frame.draw("falling", "weak", xs=[steps] * len(inputs), ys=sizes, colour=_colours(inputs))
    _lines(frame, "falling", path, knot, np.abs(path.correlations), inputs)


@output()
def least_angle(data: str, drop: bool) -> Update:
    """Figures 17.4 to 17.6."""
    dataset = small_set(data)
    path = lar(dataset.X, dataset.y, lasso=drop, predictor_names=dataset.names)
    knots, coef = np.arange(len(path.lambdas)), path.standardized_coef
    with_y = path.correlations[:, 0] / path.y_scale  # the ordinary correlation, between −1 and 1
    order = np.argsort(-np.abs(with_y))
    rows = order.argsort()

    update = Update()
    update.set("correlations", "y_range", start=len(rows) - 0.4, end=-0.6)
    update.set_ticks("correlations", "y_axis", dict(zip(rows, dataset.names, strict=True)))
    sizes, label_room = np.abs(path.correlations), 0.16 * knots[-1]
    for figure, heights, left in [("lar-paths", coef, -0.2), ("falling", sizes, -label_room)]:
        update.set(figure, "x_range", start=left, end=knots[-1] + 0.3)
        update.set(figure, "y_range", start=heights.min() - _gap(heights), end=heights.max() + 2 * _gap(heights))
        update.set_ticks(figure, "x_axis", {knot: str(knot) for knot in knots.tolist()})
    # The correlations all end in one place, so they are named where they start.
    update.draw(
        "falling",
        "labels",
        x=[-label_room] * len(rows),
        y=spread_labels(sizes[:, 0], _gap(sizes)),
        text=dataset.names,
        colour=_colours(range(len(rows))),
    )

    def frame(knot: int) -> Update:
        shown, lam = _news(path, knot), path.lambdas[knot]
        _bars(shown, path, knot, rows)
        _coefficients(shown, path, knot)
        _falling(shown, path, knot)
        left = path.correlations[:, knot] * (lam > 0)  # at least squares, only rounding is left of them
        table = [[dataset.names[j], number(with_y[j]), number(left[j], 3), coefficient(coef[j, knot])] for j in order]
        shown.table("lar-values", ["", "With y", "xᵀr/N", "β"], table)
        return shown.fill(knot_lam=number(lam, 3), active=str(path.active[:, knot].sum()))

    frames = [frame(knot) for knot in knots.tolist()]
    notation.read_out(frames, path.lambdas, 1, len(dataset.y), dataset.y.std())
    return update.fill(inputs=str(len(rows))).add_frames("knot", knots.tolist(), frames)
