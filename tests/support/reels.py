"""What a link shows on a page whose parts are pictures, worked out without a browser."""

import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from shrinkage_app.resources import ASSETS


def unchecked_links(page, test_file):
    """The queries of the links in a page's prose that this file of tests does not quote."""
    lesson = (ASSETS / "lessons" / f"{page.name}.md").read_text(encoding="utf-8")
    tests = Path(test_file).read_text(encoding="utf-8")
    return [query for query in re.findall(r"\]\(\?([^)#]*)", lesson) if f'"{query}"' not in tests]


def result(page, part, query=""):
    view, notes = page.view.from_link(query)
    assert notes == []
    task = page.parts[part]
    return view, task.function(**{field: getattr(view, field) for field in task.fields})


def shown(page, part, query=""):
    """The part's text, cases, tables and sources, with each reel at the frame that the link asks for."""
    view, picture = result(page, part, query)
    layers = [picture]
    for field, reel in picture["reels"].items():
        layers.append(reel["frames"][np.abs(np.subtract(reel["values"], getattr(view, field))).argmin()])
    merged = defaultdict(dict)
    for layer in layers:
        for kind in ("text", "cases", "tables", "sources"):
            merged[kind].update(layer.get(kind, {}))
    return merged


def value(cell):
    """The number in a slot or a table's cell."""
    text = cell if isinstance(cell, str) else cell[0]
    return float(text.replace("−", "-").replace("≈", "").rstrip("%"))
