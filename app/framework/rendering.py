"""A page's HTML. Its text, controls and empty figures are the same for everyone, so they are built once."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from html import escape, unescape
from typing import Any
from urllib.parse import urlsplit

import orjson
from bokeh import __version__ as bokeh_version
from bokeh.core.serialization import Serializer
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from .article import article
from .notation import textbook
from .page import Page
from .prose import phrase, prose, python_code
from .resources import ASSETS
from .static_files import static_files
from .wire import to_json

VISIT_MARK = "<!--visit-->"


def script_json(value: Any) -> str:
    """JSON that cannot end its <script> element."""
    return to_json(value).replace(b"<", rb"\u003c").decode()


@dataclass(frozen=True)
class Shell:
    """The HTML before and after the place where one visit's settings and first updates go."""

    before: str
    after: str

    def html(self, updates: Mapping[str, bytes], **visit: Any) -> str:
        visit["updates"] = {name: orjson.Fragment(update) for name, update in updates.items()}
        return self.before + script_json(visit) + self.after


@cache  # it is most of the time that a page takes to build, and no course changes it
def empty_figure(page: Page, name: str) -> dict[str, Any]:
    """A figure's Bokeh document, as the browser's `Figure` takes it. `json_item` gives the same in thrice the time."""
    return {"version": bokeh_version, "title": "", "roots": [Serializer(deferred=False).encode(page.figures[name]())]}


def describe(page: Page) -> dict[str, Any]:
    """What the browser's `Page` is made from."""
    return {
        "name": page.name,
        "path": page.path,
        "fields": page.settings.describe(),
        "outputs": {name: {"fields": it.fields, "slow": it.slow} for name, it in page.outputs.items()},
        "slow": [name for name, it in (page.outputs | page.actions).items() if it.slow],
        "figures": {name: empty_figure(page, name) for name in page.figures},
    }


def templates(page: Page, **values: Any) -> Environment:
    environment = Environment(loader=FileSystemLoader(ASSETS), autoescape=True, undefined=StrictUndefined)
    environment.filters.update(phrase=phrase, prose=prose, python_code=python_code)
    environment.globals.update(exported=False)
    environment.globals.update(
        page=page, fields=page.settings.fields(), facts=page.facts(), textbook=textbook, **values
    )
    return environment


def _link_settings(page: Page, html: str) -> str:
    """Give each link to this same page its settings, so that following it moves the figures with no reload."""

    def with_settings(link: re.Match[str]) -> str:
        settings, notes = page.settings.from_link(urlsplit(unescape(link[1])).query)
        if notes:
            raise ValueError(f"A link on the page “{page.title}” is wrong. {notes[0]}")
        return f'{link[0]} data-settings="{escape(to_json(settings.to_browser()).decode())}"'

    return re.sub(r'<a href="(\?[^"]*)"', with_settings, html)


def render(
    page: Page,
    text: str,
    description: Mapping[str, Any],
    spare: Iterable[str] = (),
    template: str = "page",
    **values: Any,
) -> Shell:
    """`text` is the page's Markdown. `description` adds to the page's own, and `values` to the templates'.

    The `spare` stages are those that the text leaves out. They are hidden, but there for scripts and links to find.
    """
    environment = templates(page, static=static_files(), **values)
    stages = environment.get_template(f"chapters/{page.name}/stages.html").module
    html = environment.get_template(f"templates/{template}.html").render(
        article=article(text, lambda name: getattr(stages, name)()),
        spare=article("\n".join(f"::: {name}" for name in spare), lambda name: getattr(stages, name)()),
        description=Markup(script_json({**describe(page), **description})),
    )
    return Shell(*_link_settings(page, html).split(VISIT_MARK))
