"""Round values of λ from 0 to ∞ for a reel, and the axis that they move along."""

import numpy as np
from bokeh.plotting import figure

from . import scales, style

STOPS = np.r_[
    np.arange(0, 10) / 100,
    np.arange(10, 20, 2) / 100,
    np.arange(20, 100, 5) / 100,
    np.arange(10, 20) / 10,
    [2, 2.2, 2.4, 2.6, 2.8, 3, 3.5, 4, 4.5, 5, 6, 8, 10, 15, 25, 50, np.inf],
]


def lambda_axis(plot: figure) -> figure:
    """Lay λ out as Figure 11.3 does."""
    plot.x_range.update(start=1.015, end=-0.015)
    plot.xaxis.axis_label = scales.LAMBDA_LABEL
    plot.xgrid.visible = False
    style.fixed_ticks(plot.xaxis[0], scales.lambda_ticks())
    return plot
