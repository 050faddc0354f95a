"""Subset selection: three searches, forward stagewise, and the three rules for orthonormal inputs."""

from ...page import Page
from .view import SubsetsView

page = Page(name="subsets", path="subsets", title="Subsets", view=SubsetsView, figures={})
