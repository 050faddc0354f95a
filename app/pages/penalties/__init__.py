"""Penalties: ridge by component, the Lq family, twin inputs, and other notations."""

from ...page import Page
from .view import PenaltiesView

page = Page("penalties", "penalties", "Penalties", PenaltiesView, {})
