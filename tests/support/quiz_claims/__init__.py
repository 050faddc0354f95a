"""What each link in the built-in questions claims, by its address."""

from . import bayes, first_chapters, later_chapters, start
from .registry import CLAIMS

__all__ = ["CLAIMS", "bayes", "first_chapters", "later_chapters", "start"]
