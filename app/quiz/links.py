"""Whether the links in a lecturer's text lead where they are meant to."""

import re
from difflib import get_close_matches
from functools import cache
from html import unescape
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from ..authoring.faults import Report, unknown
from ..chapters.data_sets import course_tables
from ..framework.errors import UserError
from ..framework.page import Page
from ..framework.prose import phrase
from .page import PAGES

LINK = re.compile(r'<a href="([^"]*)"')


def links(text: str) -> list[SplitResult]:
    try:
        return [urlsplit(unescape(address)) for address in LINK.findall(phrase(text))]
    except ValueError as error:
        raise UserError(f"a link cannot be read ({error}).") from None


def page_at(path: str) -> Page | None:
    return next((page for page in PAGES.values() if page.path == path.strip("/").lower()), None)


@cache
def places(page: Page) -> list[str]:
    """What a link's # can name."""
    template = (page.assets / "stages.html").read_text(encoding="utf-8")
    return [*re.findall(r'stage\("([\w-]+)"', template), *(f"figure-{name}" for name in page.figures), "questions"]


def check_fields(page: Page, query: str, report: Report, what: str = "the link") -> None:
    """A field that is nothing like the page's own is only a slip, since the page passes over it."""
    known, kept = [name for name in page.settings.fields() if name not in page.settings.unlinked], []
    for key, text in parse_qsl(query, keep_blank_values=True):
        if page.settings.field_for(key) or get_close_matches(key.strip().lower(), known):
            kept.append((key, text))
        else:
            report.slip(f"in {what}, {unknown(f'a field of /{page.path}', key, known)}")
    if notes := page.settings.from_link(urlencode(kept))[1]:
        if any(f"={name} was left out" in notes[0] for name in course_tables()):
            notes.append("This page cannot take that table, for its size, weights or groups. /data takes any.")
        raise UserError(f"{what} is wrong. {' '.join(notes)}")


def check_link(link: SplitResult, report: Report, shown_on: Page | None = None) -> None:
    """In the text of one page, `shown_on`, a link may leave out its path."""
    address = link.geturl()
    if link.hostname in ("localhost", "127.0.0.1"):
        inside = link._replace(scheme="", netloc="").geturl()
        raise UserError(f"the link {address} would work on this machine only. Write it as {inside}")
    if link.scheme in ("http", "https", "mailto"):
        return
    page = None if link.netloc or link.scheme else page_at(link.path) if address.startswith("/") else None
    if shown_on and address.startswith(("?", "#")):
        page = shown_on
    if page is None:
        paths = ", ".join(f"/{page.path}" for page in PAGES.values())
        raise UserError(f"the link {address} must begin with https:// or with one of {paths}")
    check_fields(page, link.query, report, f"the link {address}")
    if link.fragment and link.fragment not in places(page):
        raise unknown(f"a place on /{page.path}", link.fragment, places(page))


def check_links(text: str, report: Report) -> None:
    for link in links(text):
        with report:
            check_link(link, report)
