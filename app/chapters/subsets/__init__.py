"""Subset selection: three searches, forward stagewise, and the three rules for orthonormal inputs."""

from ...framework.page import Page
from .nudging import stagewise
from .orthonormal import rules
from .searching import searches, steps
from .settings import SubsetsSettings

page = Page(__name__, "Subsets", SubsetsSettings, [searches, steps, stagewise, rules], further=True)
