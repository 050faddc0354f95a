"""The chapters. Each is a folder here, and a folder of the same name in assets/chapters."""

from importlib import import_module

from ..framework.page import Page

ORDER = ["start", "main", "why", "tuning", "data", "subsets", "penalties", "algorithms"]

CHAPTERS: dict[str, Page] = {name: import_module(f"{__name__}.{name}").page for name in ORDER}
