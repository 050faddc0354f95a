"""What each link in the built-in questions claims, by its address."""

from . import bayes, choosing, first_chapters, later_chapters, start, why
from .registry import CLAIMS

__all__ = ["CLAIMS", "bayes", "choosing", "first_chapters", "later_chapters", "start", "why"]
