"""Ridge and lasso: Figures 11.1 to 11.4."""

import numpy as np

from shrinkage_core.datasets import six_inputs

from ...framework.page import Page
from .forms import outlines, path_forms, plane_forms, rule_forms
from .settings import MainSettings

page = Page(
    __name__,
    "Ridge and lasso",
    MainSettings,
    [plane_forms, path_forms, rule_forms, outlines],
    path="",
    facts=lambda: {"matters": np.asarray(six_inputs().truth) != 0, "y_scale": float(six_inputs().y.std())},
)
