"""What a page would show for a link, worked out with no server and no browser."""

import json
import re
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from shrinkage_app.framework.session import Session
from shrinkage_app.framework.wire import to_json


def links_in(page):
    """The lesson's links to its own figures, each as `query#stage`."""
    return set(re.findall(r"\]\(\?([^)]*)\)", (page.assets / "text.md").read_text(encoding="utf-8")))


def unchecked_links(page, test_file):
    """The queries of the lesson's links that this file of tests does not quote."""
    queries = {link.partition("#")[0] for link in links_in(page)}
    return [query for query in queries if f'"{query}"' not in Path(test_file).read_text(encoding="utf-8")]


def value(cell):
    """The number in a slot or a table's cell."""
    text = cell if isinstance(cell, str) else cell[0]
    return float(text.replace("−", "-").replace("≈", "").rstrip("%"))


def result(page, output, link=""):
    """The link's settings, and the output as the browser would get it."""
    settings, notes = page.settings.from_link(link.partition("#")[0])
    assert notes == []
    operation = page.outputs[output]
    return settings, json.loads(to_json(operation.run(operation.values_in(settings), Session())))


def output_shown(page, output, link=""):
    return vars(shown(page, link, output))


def shown(page, link, *outputs):
    """The updates and the frames that the link picks, laid over each other. `at` holds each frame's value."""
    updates, at, kinds = [], {}, defaultdict(dict)
    for output in outputs or page.outputs:
        settings, update = result(page, output, link)
        updates.append(update)
        for field, frames in update.get("frames", {}).items():
            values, wanted = list(map(float, frames["values"])), getattr(settings, field)
            index = frames["start"] if wanted is None else values.index(wanted)  # a lesson's links name a frame exactly
            updates.append(frames["updates"][index])
            at[field] = values[index]
    for update in updates:
        for kind in update.keys() - {"details"}:
            kinds[kind].update(update[kind])
    return SimpleNamespace(
        **kinds,
        at=at,
        details=[update["details"] for update in updates if "details" in update],
        number=lambda slot: value(kinds["text"][slot]),
        column=lambda source, name: np.array(kinds["sources"][source][name], dtype=float),
    )
