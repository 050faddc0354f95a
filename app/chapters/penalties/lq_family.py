"""Figures 16.3 and 16.4. The plane's shapes go as numbers, which penalties/index.js hands to Figure 11.2's drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from shrinkage_core import LqPath, Penalty, lq_path
from shrinkage_core.arrays import Array
from shrinkage_core.lq import lq_edge
from shrinkage_core.plane import Plane, correlation_matrix, region_outline, unit_contour

from ...figures import scales
from ...figures.arrows import INSET, Arrow, arrow_columns, plane_arrow
from ...figures.colours import input_colour
from ...figures.labels import spread_labels
from ...figures.scales import EXTENT, STOPS
from ...framework.numbers import number
from ...framework.operations import output
from ...framework.update import Update

NAMES = ["β₁", "β₂"]
COLOURS = [input_colour(0), input_colour(1)]
TRAIL = np.union1d(STOPS, scales.unsquash(np.linspace(0, 1, 81)))
EIGHTH = slice(0, 19, 2)  # of an outline: from the first axis to the diagonal


@dataclass(frozen=True, eq=False)
class LqPlane:
    q: float
    ols: ArrayLike
    contour: Array
    trail: Array
    other_trail: Array


@dataclass(frozen=True, eq=False)
class LqSolution:
    """A frame's details are the Lq penalty's solution, and then the elastic net's if that is compared."""

    coef: Array
    edge: Array  # an eighth of the region's
    rss: float = 0


@output()
def lq(q: float, b1: float, b2: float, rho: float, compare: bool, l1: float) -> Update:
    ols = (b1, b2)
    path, net = _path(ols, rho, q), Plane(rho, l1, ols)
    nets = [net.at_lambda(lam) for lam in STOPS] if compare else []
    net_coef = np.array([solution.coef for solution in nets]).T

    breaks = np.flatnonzero(path.jumps)
    places, either_side = scales.squash(path.lambdas), np.r_[breaks, breaks + 1]
    x, *trail = np.insert(np.vstack([places, path.coef]), breaks + 1, np.nan, axis=1).round(4)
    ends = path.coef[:, either_side]

    update = Update().draw("lq-plane", "jumps", x=ends[0], y=ends[1])
    update.draw("lq-paths", "strong", xs=[x, x], ys=trail, colour=COLOURS)
    update.draw(
        "lq-paths",
        "weak",
        xs=[scales.squash(STOPS)] * len(net_coef),
        ys=net_coef.tolist(),
        colour=COLOURS[: len(net_coef)],
    )
    moves = np.tile(
        np.abs(np.diff(path.coef)[:, breaks]) > 1e-3, 2
    )  # a coefficient can sit still while the other jumps
    which, where = np.nonzero(moves)
    update.draw("lq-paths", "entries", x=places[either_side][where], y=ends[moves], colour=np.take(COLOURS, which))
    update.draw("lq-paths", "labels", x=[0, 0], y=spread_labels(ols, 0.42), text=NAMES, colour=COLOURS)
    update.fill(ols1=number(b1), ols2=number(b2), power=f"{q:g}", rho=number(rho), share=f"{l1:g}")
    contour = unit_contour(correlation_matrix(rho)).round(4)
    update.details = LqPlane(q, ols, contour, np.transpose(trail), net_coef.T.round(4))

    frames, peak = [], np.abs(path.coef).max(axis=0).argmax()
    for stop, index in enumerate(np.flatnonzero(np.isin(path.lambdas, STOPS))):
        lam, coef, place = path.lambdas[index], path.coef[:, index], round(places[index], 4)
        frame = Update().cursor("lq-paths", place).draw("lq-paths", "here", x=[place] * 2, y=coef, colour=COLOURS)
        beyond = index if np.abs(coef).max() > EXTENT else peak
        frame.draw("lq-paths", "outside", **arrow_columns(*_path_arrow(places[beyond], path.coef[:, beyond])))
        frame.draw("lq-plane", "outside", **arrow_columns(*_plane_arrow(coef, path.coef[:, peak])))
        edge = lq_edge(q, coef, 1.1 * EXTENT).round(3)
        frame.details = [LqSolution(coef, edge, path.excess_rss[index])]
        _describe(frame, coef, correlation_matrix(rho) @ (ols - coef), q, lam)
        if compare:
            other = nets[stop]
            edge = region_outline(Penalty(l1), other.budget)[:, EIGHTH].round(3)
            frame.details.append(LqSolution(other.coef, edge))
            frame.fill(net1=number(other.coef[0]), net2=number(other.coef[1]))
        frames.append(frame)
    return update.add_frames("lam", list(STOPS), frames)


def _path(ols: tuple[float, float], rho: float, q: float) -> LqPath:
    """Solved again more finely round each jump, so that the gap left in the lines is the jump and no more."""
    path = lq_path(ols, rho, q, TRAIL)
    places = scales.squash(TRAIL)
    finer = [np.linspace(places[index], places[index + 1], 18)[1:-1] for index in np.flatnonzero(path.jumps)]
    return lq_path(ols, rho, q, np.union1d(TRAIL, scales.unsquash(np.ravel(finer)))) if finer else path


def _plane_arrow(coef: Array, farthest: Array) -> list[Arrow]:
    """Below q = 1, one coefficient can take over from both, and grow past the frame."""
    if np.abs(coef).max() > EXTENT:
        return [plane_arrow(coef, "solution at")]
    return [plane_arrow(farthest, "trail goes to")] if np.abs(farthest).max() > EXTENT else []


def _path_arrow(place: float, coef: Array) -> list[Arrow]:
    which = np.abs(coef).argmax()
    if abs(coef[which]) <= EXTENT:
        return []
    sign, x, text = float(np.sign(coef[which])), round(float(place), 3), f"{NAMES[which]} = {number(coef[which])}"
    align = "left" if x > 0.8 else "right" if x < 0.2 else "center"
    y = sign * (EXTENT - 1.3 * INSET)  # clear of the cursor's handle
    return [Arrow(x, y, 0 if sign > 0 else np.pi, text, x, y - sign * INSET, align)]


def _shape(q: float) -> str:
    if q <= 1:
        return "count" if q == 0 else "diamond" if q == 1 else "star"
    return "rounded" if q < 2 else "circle" if q == 2 else "boxy"


def _describe(frame: Update, coef: Array, residual_correlations: Array, q: float, lam: float) -> None:
    # Just above q = 1 a coefficient can be too small for a float. With a residual correlation, it is no zero.
    zero = (coef == 0) & ((q <= 1) | (lam == np.inf) | (np.abs(residual_correlations) < 1e-12))
    first, second = (number(value) if value or exact else "≈0" for value, exact in zip(coef, zero, strict=True))
    one = "corner" if q <= 1 else "chance"
    frame.fill(lq1=first, lq2=second, dropped=NAMES[zero.argmax()])
    landing = "free" if lam == 0 else "infinite" if lam == np.inf else ["neither", one, "both"][zero.sum()]
    frame.case(landing=landing, shape="point" if zero.all() else _shape(q))
