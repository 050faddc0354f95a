"""Ridge and lasso: Figures 11.1 to 11.4."""

from ...framework.page import Page
from .forms import outlines, path_forms, plane_forms, rule_forms
from .settings import MainSettings

page = Page(
    __name__,
    "Ridge and lasso",
    MainSettings,
    [plane_forms, path_forms, rule_forms, outlines],
    path="",
    facts=lambda: vars(outlines().details),
)
