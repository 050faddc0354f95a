"""What a page would show for a link, worked out with no server and no browser."""

import json
import re
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from shrinkage_app.answers import to_json
from shrinkage_app.resources import ASSETS


def links_in(page):
    """The lesson's links to its own figures, each as `query#stage`."""
    return set(re.findall(r"\]\(\?([^)]*)\)", (ASSETS / "lessons" / f"{page.name}.md").read_text(encoding="utf-8")))


def unchecked_links(page, test_file):
    """The queries of the lesson's links that this file of tests does not quote."""
    queries = {link.partition("#")[0] for link in links_in(page)}
    return [query for query in queries if f'"{query}"' not in Path(test_file).read_text(encoding="utf-8")]


def value(cell):
    """The number in a slot or a table's cell."""
    text = cell if isinstance(cell, str) else cell[0]
    return float(text.replace("−", "-").replace("≈", "").rstrip("%"))


def result(page, part, link=""):
    """The link's view, and the part as the browser would get it."""
    view, notes = page.view.from_link(link.partition("#")[0])
    assert notes == []
    task = page.parts[part]
    return view, task.function(**task.values_in(view))


def part_shown(page, part, link=""):
    return vars(shown(page, link, part))


def shown(page, link, *parts):
    """The parts' pictures and the frames that the link picks, laid over each other. `at` holds each reel's value."""
    pictures, at, kinds = [], {}, defaultdict(dict)
    for part in parts or page.parts:
        view, picture = result(page, part, link)
        pictures.append(picture := json.loads(to_json(picture)))
        for field, reel in picture.get("reels", {}).items():
            values, wanted = list(map(float, reel["values"])), getattr(view, field)
            index = reel["start"] if wanted is None else values.index(wanted)  # a lesson's links name a frame exactly
            pictures.append(reel["frames"][index])
            at[field] = values[index]
    for picture in pictures:
        for kind in picture.keys() - {"picture"}:
            kinds[kind].update(picture[kind])
    return SimpleNamespace(
        **kinds,
        at=at,
        number=lambda slot: value(kinds["text"][slot]),
        column=lambda source, name: np.array(kinds["sources"][source][name], dtype=float),
    )
