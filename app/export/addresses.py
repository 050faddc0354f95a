"""Where each page is in an export. Links name the file, because a course site serves no folder's index."""

import re
from collections.abc import Iterator
from html import escape, unescape
from urllib.parse import SplitResult, urlsplit

from ..course import PAGES
from ..framework.page import Page
from ..quiz.links import page_at

HREF = re.compile(r'(<a\b[^>]*?\bhref=")([^"]*)"')


def file_of(page: Page, set_name: str | None = None) -> str:
    return f"{page.path}/{f'set-{set_name}' if set_name else 'index'}.html".lstrip("/")


def top_from(file: str) -> str:
    return "../" * file.count("/")


def addresses_from(file: str) -> dict[str, str]:
    """Each page's address from this file, by its path on the server."""
    return {page.path: top_from(file) + file_of(page) for page in PAGES.values()}


def _target(link: SplitResult, shown_on: Page) -> Page | None:
    if link.scheme or link.netloc:
        return None
    return page_at(link.path.removeprefix(".")) if link.path else shown_on


def links_in(html: str, shown_on: Page) -> Iterator[tuple[Page, str]]:
    """The page and the query of each link into the lesson."""
    for _, address in HREF.findall(html):
        if page := _target(link := urlsplit(unescape(address)), shown_on):
            yield page, link.query


def relocated(html: str, shown_on: Page, file: str) -> str:
    """A page's HTML as the server has it, with its links pointed at the export's files."""

    def pointed(found: re.Match[str]) -> str:
        link = urlsplit(unescape(found[2]))
        if not link.path or (page := _target(link, shown_on)) is None:
            return found[0]
        path = "" if page is shown_on and link.query else top_from(file) + file_of(page)
        return f'{found[1]}{escape(link._replace(path=path).geturl())}"'

    return re.sub(r'\b(href|src)="static/', rf'\1="{top_from(file)}static/', HREF.sub(pointed, html))
