"""How the lasso is solved: coordinate descent, ADMM and least-angle regression, a step at a time."""

from ...page import Page
from .view import AlgorithmsView

page = Page(name="algorithms", path="algorithms", title="Algorithms", view=AlgorithmsView, figures={})
