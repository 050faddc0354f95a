"""What each link in the built-in questions claims, by its address."""

from . import first_chapters, later_chapters, start
from .registry import CLAIMS

__all__ = ["CLAIMS", "first_chapters", "later_chapters", "start"]
