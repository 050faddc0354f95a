"""Penalties: ridge by component, the Lq family, twin inputs, the Bayesian view, and other notations."""

from shrinkage_core import NOTATIONS

from ...framework.page import Page
from .bayes import posterior, priors
from .by_component import components
from .converter import notations
from .lq_family import lq
from .settings import PenaltiesSettings
from .twin_inputs import twins

page = Page(
    __name__,
    "Penalties",
    PenaltiesSettings,
    [components, lq, twins, priors, posterior, notations],
    further=True,
    facts=lambda: {"notations": NOTATIONS},
)
