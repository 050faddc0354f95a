"""Best subset, forward and backward stepwise: side by side at each size, and one at a time by step."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from shrinkage_core import backward_stepwise, best_subset, forward_stepwise
from shrinkage_core.arrays import Array, Indices, Mask
from shrinkage_core.datasets import Dataset
from shrinkage_core.subsets.every import EverySubset, every_subset

from ...figures.colours import INPUTS, METHODS, RULE
from ...figures.labels import spread_labels
from ...framework.numbers import number
from ...framework.operations import output
from ...framework.update import Update
from ..data_sets import small_set

SEARCHES = {"best": best_subset, "forward": forward_stepwise, "backward": backward_stepwise}
SEARCH_COLOURS = {"best": METHODS["subset"], "forward": INPUTS[2], "backward": INPUTS[6]}
TITLES = {"best": "best subset", "forward": "forward", "backward": "backward"}


@dataclass(frozen=True, eq=False)
class Field:
    """All the subsets of one data set. A subset is known by its place in `every`."""

    names: tuple[str, ...]
    every: EverySubset
    percent: Array  # each subset's RSS, with the empty one's as 100
    picks: dict[str, list[int]]  # each search's subset of each size

    def members(self, subset: int) -> Mask:
        return self.every.chosen[:, subset]

    def listing(self, inputs: Mask) -> str:
        return ", ".join(np.array(self.names)[inputs])

    def describe(self, subset: int) -> str:
        inputs = self.members(subset)
        if inputs.all() or not inputs.any():
            return "every input" if inputs.any() else "no input"
        return f"all but {self.listing(~inputs)}" if inputs.sum() > 5 else self.listing(inputs)

    def rss(self, subset: int) -> str:
        return f"{number(self.percent[subset], 2)}%"

    def backdrop(self, figure: str) -> Update:
        sizes = range(len(self.names) + 1)
        return (
            Update()
            .draw(figure, "every", x=self.every.sizes, y=self.percent.round(2))
            .set(figure, "x_range", start=-0.4, end=sizes[-1] + 0.4)
            .set_ticks(figure, "x_axis", {size: str(size) for size in sizes})
        )


def field_of(key: str) -> Field:
    return _field(small_set(key))


@lru_cache(16)
def _field(data: Dataset) -> Field:
    every = every_subset(data.X, data.y)
    places = {members.tobytes(): place for place, members in enumerate(every.chosen.T)}
    picks = {
        name: [places[members.tobytes()] for members in search(data.X, data.y).chosen.T]
        for name, search in SEARCHES.items()
    }
    return Field(data.names, every, 100 * every.rss / every.rss[0], picks)


def _panel_starts(inputs: int) -> dict[str, float]:
    """Where size 0 would stand in each search's panel of Figure 15.2."""
    return {search: index * (inputs + 1.2) for index, search in enumerate(SEARCHES)}


def _cells(field: Field, sizes: range, *, empty: bool) -> dict[str, Any]:
    cells = [
        (start + size, row, SEARCH_COLOURS[search] if inside else RULE + "60")
        for search, start in _panel_starts(len(field.names)).items()
        for size in sizes
        for row, inside in enumerate(field.members(field.picks[search][size]))
        if inside or empty
    ]
    return {column: [cell[index] for cell in cells] for index, column in enumerate(["x", "y", "colour"])}


def _labels(field: Field, size: int) -> dict[str, tuple[float, float, str]]:
    """Nothing lies below best subset's line, so its name stays there. The other two follow the cursor."""
    inputs = len(field.names)
    under, leftwards = (inputs + 1) // 3, size > 0.6 * inputs
    greedy = field.percent[[field.picks[search][size] for search in ("forward", "backward")]]
    heights = spread_labels(greedy, 8) + 8
    beside = size + (-0.04 if leftwards else 0.04) * inputs
    forward, backward = heights - max(heights.max() - 104, 0)
    align = "right" if leftwards else "left"
    return {
        "best": (under - 0.15, field.percent[field.picks["best"][under]] - 7, "right"),
        "forward": (beside, forward, align),
        "backward": (beside, backward, align),
    }


def _comparison(field: Field, size: int) -> Update:
    inputs, picked = len(field.names), {search: picks[size] for search, picks in field.picks.items()}
    frame = Update().cursor("rss", size)
    for search, (x, y, align) in _labels(field, size).items():
        subset, label = picked[search], {"label_x": [x], "label_y": [y], "align": [align]}
        frame.draw("rss", f"{search}_here", x=[size], y=[field.percent[subset]], **label)
        frame.fill(**{f"{search}_inputs": field.describe(subset), f"{search}_rss": field.rss(subset)})

    columns = [start + size for start in _panel_starts(inputs).values() if size > 0]
    frame.draw("members", "chosen", **_cells(field, range(size, size + 1), empty=False))
    frame.draw("members", "column", x=columns, y=[(inputs - 1) / 2] * len(columns), height=[inputs] * len(columns))
    labelled = {size} | {end for end in (1, inputs) if size == 0 or abs(end - size) > 1}
    starts = _panel_starts(inputs).values()
    frame.set_ticks("members", "x_axis", {start + at: str(at) for start in starts for at in sorted(labelled - {0})})

    missed = [search for search, subset in picked.items() if subset != picked["best"]]
    verdict = "-".join(missed) or {0: "empty", inputs: "full"}.get(size, "agree")
    return frame.case(missed=verdict).fill(size=str(size), of_size=str(len(field.every.ranked(size))))


@output()
def searches(data: str) -> Update:
    """Figures 15.1 and 15.2."""
    field = field_of(data)
    inputs, update = len(field.names), field.backdrop("rss")
    sizes, starts = range(inputs + 1), list(_panel_starts(inputs).values())
    for search, picks in field.picks.items():
        update.draw("rss", search, x=list(sizes), y=field.percent[picks])
    update.draw("members", "cells", **_cells(field, sizes[1:], empty=True))
    update.draw(
        "members",
        "titles",
        x=np.add(starts, (inputs + 1) / 2),
        y=[-0.55] * 3,
        text=list(TITLES.values()),
        colour=list(SEARCH_COLOURS.values()),
    )
    update.set("members", "x_range", start=0.3, end=starts[-1] + inputs + 0.7)
    update.set("members", "y_range", start=inputs - 0.45, end=-0.55)
    update.set_ticks("members", "y_axis", dict(enumerate(field.names)))
    return update.add_frames("size", sizes, [_comparison(field, size) for size in sizes])


def _step(field: Field, search: str, route: list[int], rivals: list[Indices]) -> Update:
    """The search after it has taken `route`, having chosen from `rivals` at each step."""
    sizes, percent, colour = field.every.sizes, field.percent, SEARCH_COLOURS[search]
    here, tried, shown = route[-1], np.concatenate(rivals), rivals[-1][: len(field.names)]
    before = route[max(len(route) - 2, 0)]
    inside, was_inside = field.members(here), field.members(before)
    greedy = search != "best" and here != before

    def move(subset: int) -> str:
        if not greedy:
            return field.describe(subset)
        return f"{'add' if search == 'forward' else 'drop'} {field.listing(field.members(subset) != was_inside)}"

    frame = Update().draw(
        "candidates",
        "bars",
        y=range(len(shown)),
        rss=percent[shown],
        text=[move(subset) for subset in shown],
        value=[field.rss(subset) for subset in shown],
        alpha=[int(subset == here) for subset in shown],
        colour=[colour if subset == here else RULE for subset in shown],
    )
    fan = shown if greedy else shown[:0]
    frame.draw("route", "tried", x=sizes[tried], y=percent[tried].round(2), colour=[colour] * len(tried))
    frame.draw(
        "route",
        "fan",
        xs=[sizes[[before, to]] for to in fan],
        ys=[percent[[before, to]] for to in fan],
        colour=[colour] * len(fan),
    )
    frame.draw("route", "route", xs=[sizes[route]], ys=[percent[route]], colour=[colour])
    frame.draw("route", "solution", x=sizes[[here]], y=percent[[here]])

    best, lost = field.picks["best"][sizes[here]], was_inside & ~inside
    action = "start" if here == before else "swap" if search == "best" and lost.any() else search
    frame.case(action=action, rank="" if not greedy else "first" if here == best else "beaten")
    return frame.fill(
        held=field.describe(here),
        held_rss=field.rss(here),
        gained=field.listing(inside & ~was_inside),
        lost=field.listing(lost),
        better=field.describe(best),
        better_rss=field.rss(best),
        tried=f"{len(tried):,}",
        subsets=f"{len(percent):,}",
    )


@output()
def steps(data: str, search: str) -> Update:
    """Figures 15.3 and 15.4."""
    field = field_of(data)
    route = field.picks[search][:: -1 if search == "backward" else 1]
    rivals = [np.array(route[:1])] + [
        field.every.ranked(field.every.sizes[after], None if search == "best" else field.members(before))
        for before, after in pairwise(route)
    ]
    frames = [_step(field, search, route[: step + 1], rivals[: step + 1]) for step in range(len(route))]
    update = field.backdrop("route").set("candidates", "y_range", start=len(field.names) - 0.4, end=-0.6)
    return update.add_frames("step", range(len(route)), frames)
