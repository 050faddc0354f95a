"""A page's HTML. Its text, controls and empty figures are the same for everyone, so they are built once."""

import re
from functools import cache
from html import escape, unescape
from typing import Any
from urllib.parse import urlsplit

import orjson
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from . import scenes
from .answers import to_json
from .figures import style
from .page import Page
from .pages import PAGES
from .prose import phrase, prose, python_code
from .resources import ASSETS
from .static_files import static_files

STAGE_LINE = re.compile(r"^::: *([a-z_]+) *$", re.MULTILINE)
VISIT_MARK = "<!--visit-->"


def script_json(value: Any) -> str:
    """JSON that cannot end its <script> element."""
    return to_json(value).replace(b"<", rb"\u003c").decode()


def _link_views(page: Page, html: str) -> str:
    """Give each link to this same page its view, so that following it moves the figures with no reload."""

    def with_view(link: re.Match[str]) -> str:
        view, notes = page.view.from_link(urlsplit(unescape(link[1])).query)
        if notes:
            raise ValueError(f"A link on the page “{page.title}” is wrong. {notes[0]}")
        return f'{link[0]} data-view="{escape(to_json(view.to_browser()).decode())}"'

    return re.sub(r'<a href="(\?[^"]*)"', with_view, html)


def _templates(page: Page) -> Environment:
    templates = Environment(loader=FileSystemLoader(ASSETS), autoescape=True, undefined=StrictUndefined)
    templates.filters.update(phrase=phrase, prose=prose, python_code=python_code)
    templates.globals.update(
        page=page, pages=PAGES, fields=page.view.fields(), colours=style.COLOURS, facts=page.facts()
    )
    return templates


@cache
def _shell(page: Page) -> tuple[str, str]:
    """The HTML before and after the place where one visit's view goes."""
    templates = _templates(page)
    stages = templates.get_template(f"stages/{page.name}.html").module
    pieces = STAGE_LINE.split((ASSETS / "lessons" / f"{page.name}.md").read_text(encoding="utf-8"))
    article = [
        getattr(stages, piece)() if index % 2 else Markup('<div class="prose">{}</div>').format(prose(piece))
        for index, piece in enumerate(pieces)
        if piece.strip()
    ]
    description = {
        "name": page.name,
        "fields": page.view.describe(),
        "parts": {name: {"fields": task.fields, "slow": task.slow} for name, task in page.parts.items()},
        "scenes": scenes.for_browser(page),
        "figures": {name: page.empty_figure(name) for name in page.figures},
    }
    html = templates.get_template("templates/page.html").render(
        article=Markup("\n").join(article), description=Markup(script_json(description)), static=static_files()
    )
    before, after = _link_views(page, html).split(VISIT_MARK)
    return before, after


def page_html(page: Page, parts: dict[str, bytes], **visit: Any) -> str:
    visit["parts"] = {name: orjson.Fragment(part) for name, part in parts.items()}
    return script_json(visit).join(_shell(page))
