"""Figure 7.4: five methods' errors on the same held-out rows."""

import numpy as np
from bokeh.plotting import figure

from shrinkage_core import Comparison

from ..picture import Picture
from . import style
from .axes import Scale
from .style import METHODS, PAPER, source

NAMES = {
    "ols": "least\nsquares",
    "ridge": "ridge",
    "lasso": "lasso",
    "enet": "elastic\nnet",
    "subset": "forward\nstepwise",
}


def comparison() -> figure:
    plot = style.chart(None, "held-out MSE", (-0.5, len(NAMES) - 0.5))
    plot.xgrid.visible = False
    style.fixed_ticks(plot.xaxis[0], dict(enumerate(NAMES.values())))
    style.fixed_ticks(plot.yaxis[0], {})
    errors = source("errors", "x", "y", "low", "high", "colour")
    plot.segment("x", "low", "x", "high", source=errors, color="colour", line_width=2.5)
    plot.scatter("x", "y", source=errors, size=15, fill_color="colour", line_color=PAPER, line_width=2)
    return plot


def draw_comparison(picture: Picture, result: Comparison) -> None:
    mse, se = np.array([(one.test_mse, one.test_se) for one in result.contenders]).T
    Scale.linear(0, (mse + se).max()).show(picture, "comparison", "y")
    bars = {"y": mse.tolist(), "low": (mse - se).tolist(), "high": (mse + se).tolist()}
    picture.draw("comparison", "errors", x=np.arange(len(mse)), colour=[METHODS[method] for method in NAMES], **bars)
