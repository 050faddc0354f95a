"""Markdown to HTML, with $formulas$ as MathML and [coloured words]{.ols}."""

import re
from functools import cache

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

# Browsers would space | ‖ and / as if they stood between two terms.
TIGHT_OPERATOR = re.compile(r'<mo(?: stretchy="false"| fence="false")*>(&#x(?:0007C|02016|0002F);)')


@cache
def _markdown() -> MarkdownIt:
    def typeset(latex: str, options: dict[str, bool]) -> str:
        mathml = convert(latex, display="block" if options["display_mode"] else "inline")
        return TIGHT_OPERATOR.sub(r'<mo stretchy="false" lspace="0" rspace="0">\1', mathml)

    parser = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])
    parser.use(dollarmath_plugin, renderer=typeset, allow_digits=False, allow_space=False)
    return parser.use(attrs_plugin, spans=True, allowed=["class"])


def prose(text: str) -> Markup:
    """Whole paragraphs. HTML in the text is shown, not obeyed."""
    return Markup(_markdown().render(text).replace('class="math block"', 'class="math block" tabindex="0"'))


def phrase(text: str) -> Markup:
    return Markup(_markdown().renderInline(text))


def python_code(source: str) -> Markup:
    return Markup(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip("\n"))
