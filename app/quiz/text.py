"""A question's Markdown as HTML, with its drawn numbers filled in and its links pointed at this copy of the lesson."""

import re
from collections.abc import Mapping
from html import escape, unescape
from urllib.parse import SplitResult, urlsplit

from markupsafe import Markup

from ..framework.errors import UserError
from ..framework.page import Page
from ..framework.prose import phrase
from ..framework.wire import to_json
from .formulas import unknown
from .page import PAGES

PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
LINK = re.compile(r'<a href="([^"]*)"')
LINK_TARGET = re.compile(r"(\]\([^)]*\))")
# What TOML makes of \beta, \frac, \rho and \times between double quotes.
EATEN_BACKSLASH = re.compile(r"[\b\f]|\r(?!\n)|\$[^$]*\t[a-z][^$]*\$")


def filled(text: str, values: Mapping[str, float]) -> str:
    """{{name}} replaced by its number: with a true minus sign for reading, and a plain one in a link."""

    def value_of(found: re.Match[str], minus: str) -> str:
        if found[1] not in values:
            raise unknown("a number that this text can show", found[1], values)
        return f"{values[found[1]]:.10g}".replace("-", minus)

    pieces = LINK_TARGET.split(text)
    pieces[0::2] = [PLACEHOLDER.sub(lambda found: value_of(found, "−"), piece) for piece in pieces[0::2]]
    pieces[1::2] = [PLACEHOLDER.sub(lambda found: value_of(found, "-"), piece) for piece in pieces[1::2]]
    return "".join(pieces)


def links(text: str) -> list[SplitResult]:
    return [urlsplit(unescape(address)) for address in LINK.findall(phrase(text))]


def page_at(path: str) -> Page | None:
    return next((page for page in PAGES.values() if page.path == path.strip("/").lower()), None)


def to_html(text: str, shown_on: str) -> Markup:
    """A link to the page that shows the text carries its settings, and so moves the figures with no reload."""

    def pointed(found: re.Match[str]) -> str:
        link = urlsplit(unescape(found[1]))
        if link.scheme or link.netloc:
            return f'{found[0]} rel="noreferrer"'
        page = page_at(link.path)
        address = link._replace(path=f"./{page.path if page else link.path.strip('/')}").geturl()
        if page is None or page.name != shown_on:
            return f'<a href="{escape(address)}"'
        settings = to_json(page.settings.from_link(link.query)[0].to_browser()).decode()
        return f'<a href="{escape(address)}" data-settings="{escape(settings)}"'

    return Markup(LINK.sub(pointed, str(phrase(text))))


def _check_link(link: SplitResult) -> None:
    address = link.geturl()
    if link.hostname in ("localhost", "127.0.0.1"):
        inside = link._replace(scheme="", netloc="").geturl()
        raise UserError(f"the link {address} would work on this machine only. Write it as {inside}")
    if link.scheme in ("http", "https", "mailto"):
        return
    page = page_at(link.path) if address.startswith("/") and not link.netloc else None
    if page is None:
        paths = ", ".join(f"/{page.path}" for page in PAGES.values())
        raise UserError(f"the link {address} must begin with https:// or with one of {paths}")
    if notes := page.settings.from_link(link.query)[1]:
        raise UserError(f"the link {address} is wrong. {notes[0]}")
    template = (page.assets / "stages.html").read_text(encoding="utf-8")
    places = [*re.findall(r'stage\("([\w-]+)"', template), *(f"figure-{name}" for name in page.figures), "questions"]
    if link.fragment and link.fragment not in places:
        raise unknown(f"a place on /{page.path}", link.fragment, places)


def check_text(text: str) -> None:
    """Refuse text that would not show as its author meant, or whose links lead nowhere."""
    if EATEN_BACKSLASH.search(text):
        raise UserError("a backslash was read as an escape. Put text with backslashes in 'single quotes'.")
    try:
        html = phrase(text)
    except Exception as error:  # latex2mathml's errors share no base class
        raise UserError(f"a formula between $ signs cannot be typeset ({type(error).__name__}).") from None
    if "<img" in html:
        raise UserError("pictures are not shown. Link to a figure instead.")
    try:
        found = links(text)
    except ValueError as error:
        raise UserError(f"a link cannot be read ({error}).") from None
    for link in found:
        _check_link(link)
