"""An arrowhead at the edge of a frame, with words that tell where the mark outside it is."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..framework.numbers import number
from .outside import Limits
from .scales import EXTENT

PLANE = Limits(-EXTENT, EXTENT, -EXTENT, EXTENT)
INSET = 0.45  # of the words from their arrow, in units of a coefficient


class Arrow(NamedTuple):
    x: float
    y: float
    angle: float  # anticlockwise from straight up
    text: str
    text_x: float
    text_y: float
    align: str


NO_ARROW = Arrow(math.nan, math.nan, 0, "", math.nan, math.nan, "center")


def arrow_columns(*arrows: Arrow) -> dict[str, list[Any]]:
    """For `Update.draw`, into the source that `add_arrows` makes."""
    return {name: [getattr(arrow, name) for arrow in arrows] for name in Arrow._fields}


def plane_arrow(point: ArrayLike, words: str) -> Arrow:
    """For a point of the plane of two coefficients. Inside the frame it needs none."""
    first, second = np.asarray(point, dtype=float).tolist()
    if PLANE.holds(first, second):
        return NO_ARROW
    x, y, angle = (column.item() for column in PLANE.arrowheads([first], [second]).values())
    text = f"{words} ({number(first)}, {number(second)})"
    align = "right" if x > 1 else "left" if x < -1 else "center"
    return Arrow(x, y, angle, text, x, round(y - math.copysign(INSET, y), 2), align)
