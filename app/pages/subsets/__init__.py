"""Subset selection: three searches, forward stagewise, and the three rules for orthonormal inputs."""

from functools import partial

from ...figures import subset_searches
from ...figures.estimates import estimates
from ...figures.stagewise import paths_by_size
from ...page import Page
from .nudging import stagewise
from .orthonormal import FIGURES, rules
from .searching import searches, steps
from .view import SubsetsView

page = Page(
    name="subsets",
    path="subsets",
    title="Subsets",
    view=SubsetsView,
    figures={
        "rss": subset_searches.rss_by_size,
        "members": subset_searches.membership,
        "candidates": subset_searches.candidates,
        "route": subset_searches.route,
        "stagewise": paths_by_size,
        "lasso": paths_by_size,
        **{figure: partial(estimates, rule) for rule, figure in FIGURES.items()},
    },
)
for part in (searches, steps, stagewise, rules):
    page.part(part)
