"""Subset selection: three searches, the choice of a size, forward stagewise, and three thresholding rules."""

from ...framework.page import Page
from .nudging import stagewise
from .orthonormal import rules
from .searching import searches, steps
from .settings import SubsetsSettings
from .sizes import sizes

page = Page(__name__, "Subsets", SubsetsSettings, [searches, steps, sizes, stagewise, rules], further=True)
