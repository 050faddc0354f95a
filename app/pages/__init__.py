"""The pages, in the order of the navigation."""

from . import algorithms, data, lesson, penalties, quiz, subsets, tuning, why

PAGES = {module.page.name: module.page for module in (lesson, why, subsets, penalties, algorithms, tuning, data, quiz)}
