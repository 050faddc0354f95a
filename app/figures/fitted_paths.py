"""The paths and the table of a fit with any number of inputs. A few paths are named, and the rest are a faint crowd."""

from collections.abc import Sequence

import numpy as np

from shrinkage_core import PathFit
from shrinkage_core.arrays import Array, Indices

from ..framework.update import Listed, Listing, Update
from .axes import Scale, lambda_scale, rounded
from .colours import INK, INPUTS, RULE, input_colour
from .labels import spread_labels
from .scales import LOG_LAMBDA_LABEL

MOST_NAMED, MOST_DRAWN, MOST_LISTED = len(INPUTS), 200, 100
AXIS_LABELS = {
    "lambda": LOG_LAMBDA_LABEL,
    "norm": "L1 norm, Σ|β|",
    "df": "degrees of freedom",
}


def largest(sizes: Array, most: int) -> Indices:
    """Where the largest sizes that are not zero stand, largest first."""
    return np.argsort(-sizes, kind="stable")[: min(most, np.count_nonzero(sizes))]


def _shortened(name: str, longest: int) -> str:
    """Both ends are kept, since the indicators of one column differ only at the end."""
    name = " ".join(name.split())
    return name if len(name) <= longest else f"{name[: longest // 2 + 1]}…{name[-((longest - 3) // 2) :]}"


def _across(fit: PathFit, coef: Array, against: str) -> tuple[Array, Scale]:
    if against == "lambda":
        return lambda_scale(fit.lambdas)
    places = np.abs(coef).sum(axis=0) if against == "norm" else np.asarray(fit.df, dtype=float)
    scale = Scale.linear(0, places.max(), 0.03)
    return np.array(rounded(places, scale.span)), scale


def draw_paths(
    update: Update,
    frames: list[Update],
    fit: PathFit,
    coef: Array,
    against: str = "lambda",
    truth: Array | None = None,
    name: str = "paths",
    longest_label: int = 11,
) -> dict[int, str]:
    """Draw `coef` (standardised, inputs × fits), and return the CSS class of each named input's colour."""
    places, across = _across(fit, coef, against)
    up = Scale.linear(min(coef.min(), 0), max(coef.max(), 0), 0.06)
    across.show(update, name, "x")
    up.show(update, name, "y")
    update.set(name, "x_axis", axis_label=AXIS_LABELS[against])

    ranked = largest(np.abs(coef).sum(axis=1), MOST_DRAWN).tolist()
    named = list(range(len(coef))) if len(coef) <= MOST_NAMED else sorted(ranked[:MOST_NAMED])
    colours = {row: input_colour(rank) for rank, row in enumerate(named)}
    matters = np.ones(len(coef), bool) if truth is None else truth != 0
    xs, ys = places.tolist(), dict(zip([*named, *ranked], rounded(coef[[*named, *ranked]], up.span), strict=True))
    for kind, rows in [("strong", [r for r in named if matters[r]]), ("weak", [r for r in named if not matters[r]])]:
        update.draw(name, kind, xs=[xs] * len(rows), ys=[ys[r] for r in rows], colour=[colours[r] for r in rows])
    crowd = [row for row in reversed(ranked) if row not in colours]
    ends = [np.flatnonzero(coef[row])[-1] + 2 for row in crowd]  # beyond its end, a path lies on the axis
    step = -(-len(xs) // 100)
    update.draw(
        name,
        "crowd",
        xs=[[*xs[:end:step], xs[:end][-1]] for end in ends],
        ys=[[*ys[row][:end:step], ys[row][:end][-1]] for row, end in zip(crowd, ends, strict=True)],
        colour=[INK if truth is not None and matters[row] else RULE for row in crowd],
    )

    gap = up.span / 16
    heights = spread_labels(coef[named, 0], gap) if named else np.empty(0)
    room = gap * np.argsort(np.argsort(heights))
    heights = np.clip(heights, up.at(0.02) + room, up.at(0.98) - room.max(initial=0) + room)
    labels = [_shortened(fit.predictor_names[row], longest_label) for row in named]
    inks = list(colours.values())
    update.draw(name, "labels", x=[across.at(0.98)] * len(named), y=heights.tolist(), text=labels, colour=inks)
    for index, frame in enumerate(frames):
        frame.cursor(name, xs[index])
        frame.draw(name, "here", x=[xs[index]] * len(named), y=[ys[row][index] for row in named], colour=inks)
    return {row: f"input-{rank}" for rank, row in enumerate(named, 1)}


def list_coefficients(
    update: Update, frames: list[Update], listing: Listing, columns: Sequence[Array], always: int = 0
) -> None:
    """Fill the table of coefficients, frame by frame. Each column is rows × fits; NaN is blank.

    A table of over `MOST_LISTED` rows lists its first `always`, and then the largest of the last column's non-zeros.
    """
    update.listings["coefficients"], values = listing, np.stack(columns)
    sizes = np.abs(values[np.abs(values) > 0])
    fits_single = not sizes.size or 1e-30 < sizes.min() <= sizes.max() < 1e30
    by_fit = np.ascontiguousarray(values.transpose(2, 1, 0), np.float32 if fits_single else float)
    for frame, table in zip(frames, by_fit, strict=True):
        if len(listing.names) - always > MOST_LISTED:
            rows = np.append(np.arange(always), always + largest(np.abs(table[always:, -1]), MOST_LISTED))
            frame.listed["coefficients"] = Listed(table[rows], rows)
        else:
            frame.listed["coefficients"] = Listed(table)
