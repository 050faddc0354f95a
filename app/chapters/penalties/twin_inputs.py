"""Figures 16.5 and 16.6."""

import numpy as np

from shrinkage_core import bias_variance, elastic_net
from shrinkage_core.arrays import Array
from shrinkage_core.datasets import near_twins

from ...figures.colours import METHODS, MUTED
from ...figures.labels import Label, columns
from ...figures.scales import STOPS
from ...framework import notation
from ...framework.numbers import number
from ...framework.operations import output
from ...framework.update import Update

LOWEST, HIGHEST = -1.4, 4.9
FLOOR, CEILING = -0.75, 3.7  # where a bar is cut, leaving room for its arrow, its value and the names
BESIDE = 0.21  # how far each twin's bar stands from the middle of its pair
NAMES = {"lasso": "lasso", "enet": "elastic net", "ridge": "ridge"}
REPEATS = 50
SCATTER = np.linspace(-0.2, 0.2, REPEATS)  # up and down within a row, so that equal splits do not hide each other


@output()
def twins(twin_rho: float, l1: float, seed: int) -> Update:
    data = near_twins(seed, correlation=twin_rho)
    assert data.truth is not None and data.noise is not None
    fits, repeats = {}, {}
    for name, share in zip(NAMES, (1, l1, 0), strict=True):
        fits[name] = elastic_net(data.X, data.y, l1_ratio=share, lambdas=STOPS).coef[:2]
        repeats[name] = bias_variance(
            l1_ratio=share, lambdas=STOPS, X=data.X, truth=data.truth, noise=data.noise, samples=REPEATS, seed=seed
        ).estimates[:2]

    update = Update().draw("twin-bars", "truth", y=data.truth[:1]).fill(twin_rho=f"{twin_rho:g}", twin_share=f"{l1:g}")
    names = [Label(pair, HIGHEST - 0.25, text, METHODS[name]) for pair, (name, text) in enumerate(NAMES.items())]
    update.draw("twin-bars", "labels", **columns(*names))
    update.draw("twin-bars", "truth_name", **columns(Label(2.55, data.truth[0] + 0.22, "truth", MUTED, "right")))
    frames = []
    for index in range(len(STOPS)):
        frame = Update()
        _this_sample(frame, {name: coef[:, index] for name, coef in fits.items()})
        _other_samples(frame, {name: coef[:, index] for name, coef in repeats.items()})
        frames.append(frame)
    for name, share in {"lasso": 1, "enet": l1, "ridge": 0}.items():
        notation.read_out(frames, STOPS, share, len(data.y), data.y.std(), slot=f"book_twin_{name}")
    return update.add_frames("twin_lam", list(STOPS), frames)


def _split(pair: Array) -> Array:
    """The second twin's share of the sum. Opposite signs go just past an end; two zeros give NaN, and are not drawn."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.clip(pair[1] / pair.sum(axis=0), -0.09, 1.09)


def _bars(frame: Update, at: Array, coef: Array, colours: list[str]) -> None:
    """A bar too long for the axis ends in an arrow and its value."""
    tops = np.clip(coef, FLOOR, CEILING)
    frame.draw("twin-bars", "bars", x=at, top=tops.round(3), colour=colours)
    cut = np.flatnonzero(tops != coef)
    outwards = np.sign(coef[cut])
    frame.draw(
        "twin-bars",
        "cut",
        x=at[cut],
        y=tops[cut] + 0.13 * outwards,
        marker=["triangle" if way > 0 else "inverted_triangle" for way in outwards],
        colour=[colours[bar] for bar in cut],
        text=[number(size) for size in coef[cut]],
        text_y=tops[cut] + 0.46 * outwards,
    )


def _this_sample(frame: Update, pairs: dict[str, Array]) -> None:
    coef = np.array(list(pairs.values()))
    at = np.arange(len(pairs), dtype=float)[:, None] + [-BESIDE, BESIDE]
    colours = [METHODS[name] for name in pairs for _ in range(2)]
    _bars(frame, at.ravel(), coef.ravel(), colours)
    frame.draw("twin-bars", "zeros", x=at[coef == 0])
    frame.draw("twin-splits", "here", x=_split(coef.T).round(3), y=np.arange(len(pairs)))
    for name, (first, second) in pairs.items():
        frame.fill(**{f"twin_{name}1": number(first), f"twin_{name}2": number(second)})
        frame.fill(**{f"twin_{name}_sum": number(first + second)})
    first, second = pairs["lasso"] != 0
    frame.case(twin="both" if first and second else "first" if first else "second" if second else "neither")


def _other_samples(frame: Update, repeats: dict[str, Array]) -> None:
    labels = []
    for row, (name, pairs) in enumerate(repeats.items()):
        first, second = pairs != 0
        alone = np.count_nonzero(first & ~second), np.count_nonzero(second & ~first)
        frame.draw("twin-splits", name, x=_split(pairs).round(2), y=(row + SCATTER).round(2))
        labels.append(Label(0.5, row - 0.38, NAMES[name], METHODS[name]))
        labels += [
            Label(end, row - 0.38, f"{count} of {REPEATS}", METHODS[name]) for end, count in enumerate(alone) if count
        ]
        if name == "lasso":
            frame.fill(only_first=str(alone[0]), only_second=str(alone[1]), both=str(np.count_nonzero(first & second)))
    frame.draw("twin-splits", "labels", **columns(*labels))
