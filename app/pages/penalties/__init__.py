"""Penalties: ridge by component, the Lq family, twin inputs, and other notations."""

from shrinkage_core import NOTATIONS

from ...figures.components import freedom, shares
from ...figures.lq import lq_paths, lq_plane
from ...figures.twins import twin_bars, twin_splits
from ...page import Page
from .by_component import components
from .converter import notations
from .lq_family import lq
from .twin_inputs import twins
from .view import PenaltiesView

page = Page(
    name="penalties",
    path="penalties",
    title="Penalties",
    view=PenaltiesView,
    figures={
        "shares": shares,
        "freedom": freedom,
        "lq-plane": lq_plane,
        "lq-paths": lq_paths,
        "twin-bars": twin_bars,
        "twin-splits": twin_splits,
    },
    facts=lambda: {"notations": NOTATIONS},
)
for part in (components, lq, twins, notations):
    page.part(part)
