"""The quiz's page has no figures of its own. Tasks borrow the main page's."""

from typing import Any

FIGURES: dict[str, Any] = {}
