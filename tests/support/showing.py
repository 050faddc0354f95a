"""What a page would show for a link, worked out with no server and no browser."""

import json
import re
from collections import defaultdict
from types import SimpleNamespace

import numpy as np

from shrinkage_app.answers import answer
from shrinkage_app.resources import ASSETS


def links_in(page):
    """The lesson's links to its own figures, each as `query#stage`."""
    return set(re.findall(r"\]\(\?([^)]*)\)", (ASSETS / "lessons" / f"{page.name}.md").read_text(encoding="utf-8")))


def shown(page, link, *parts):
    """The parts' pictures and the frames that the link picks, laid over each other. `at` holds each reel's value."""
    view, notes = page.view.from_link(link.partition("#")[0])
    assert notes == []
    pictures, at, kinds = [], {}, defaultdict(dict)
    for task in (page.parts[name] for name in parts or page.parts):
        picture = json.loads(answer(task, {field: getattr(view, field) for field in task.fields}, remember=False))
        pictures.append(picture)
        for field, reel in picture.get("reels", {}).items():
            values, wanted = [float(value) for value in reel["values"]], getattr(view, field)
            index = reel["start"] if wanted is None else values.index(wanted)  # a lesson's links name a frame exactly
            pictures.append(reel["frames"][index])
            at[field] = values[index]
    for picture in pictures:
        for kind in picture.keys() - {"picture"}:
            kinds[kind].update(picture[kind])
    return SimpleNamespace(
        **kinds,
        at=at,
        number=lambda slot: float(kinds["text"][slot].replace("−", "-").removesuffix("%")),
        column=lambda source, name: np.array(kinds["sources"][source][name], dtype=float),
    )
