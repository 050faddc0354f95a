"""A question's Markdown as HTML, with its drawn numbers filled in and its links pointed at this copy of the lesson."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from html import escape, unescape
from urllib.parse import urlsplit

from markupsafe import Markup

from ..authoring.faults import Report, unknown
from ..authoring.markdown import CODE, MATH, slips
from ..framework.errors import UserError
from ..framework.prose import phrase
from ..framework.wire import to_json
from .formulas import Formula
from .links import LINK, check_links, page_at

PLACEHOLDER = re.compile(r"\{\{\s*([^{}]+?)\s*\}\}")
LINK_TARGET = re.compile(r"(\]\((?:\{\{.*?\}\}|[^)])*\))")


def _value(inside: str, values: Mapping[str, float]) -> float:
    if inside in values:
        return values[inside]
    if not (formula := Formula(inside)).names:
        raise UserError("it uses no drawn number.")
    formula.check_names(values)
    return formula(values)


def filled(text: str, values: Mapping[str, float]) -> str:
    """{{name}} or {{formula}} replaced by its number: with a true minus sign for reading, and a plain one in a link."""

    def fill(piece: str, minus: str, in_formula: bool = False) -> str:
        def number(found: re.Match[str]) -> str:
            try:
                digits = f"{_value(found[1], values):.10g}".replace("-", minus)
            except UserError:
                return found[0]
            is_argument = in_formula and re.search(r"([\^_}]|\\[A-Za-z]+)$", piece[: found.start()])
            return f"{{{digits}}}" if is_argument else digits

        return PLACEHOLDER.sub(number, piece)

    return "".join(
        fill(piece, "-") if is_link % 2 else fill(part, "−", bool(is_formula % 2))
        for is_link, piece in enumerate(LINK_TARGET.split(text))
        for is_formula, part in enumerate([piece] if is_link % 2 else MATH.split(piece))
    )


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


def _brace_slips(text: str, names: Collection[str]) -> Iterator[str]:
    """In a formula, braces after a command, ^ or _ are LaTeX's own."""
    for is_formula, piece in enumerate(MATH.split(CODE.sub("", text))):
        before = r"(?<![\w^}\]])(?<![\^_] )" if is_formula % 2 else ""
        for found in re.finditer(before + r"\{+\s*(\w+)\s*\}+", piece):
            if found[1] in names and not PLACEHOLDER.search(found[0]):
                yield f"{found[0]} would not show its number. Write {{{{{found[1]}}}}}, in double braces."


def _check_placeholders(text: str, values: Mapping[str, float], report: Report) -> None:
    for found in PLACEHOLDER.finditer(text):
        try:
            _value(found[1], values)
        except UserError as cause:
            if re.fullmatch(r"\w+", found[1]):
                raise unknown("a number that this text can show", found[1], values) from None
            if not re.search(r"([\^_}]|\\[A-Za-z]+)\{?$", text[: found.start()]):
                report.slip(f"{found[0]} would show as it is typed: {cause}")


def check_text(text: str, samples: Sequence[Mapping[str, float]], report: Report) -> None:
    """Try the text with each sample of drawn numbers, until one shows a fault."""
    count = len(report.faults)
    for values in samples:
        with report:
            _check_placeholders(text, values, report)
            for slip in (*_brace_slips(shown := filled(text, values), values), *slips(shown)):
                report.slip(slip)
            check_links(shown, report)
        if len(report.faults) > count:
            return
