"""Markdown to HTML, with $formulas$ as MathML and [coloured words]{.ols}."""

from functools import cache
from html import unescape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

TIGHT_OPERATORS = ("|", "‖", "/")  # browsers would space these as if they stood between two terms


def _typeset(latex: str, options: dict[str, bool]) -> str:
    """Written from the tree, because the converter's own text would let \\text{<b>} through as HTML."""
    tree = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    for node in tree.iter():
        node.text = node.text and unescape(node.text)
        for attribute in ("href", "style", "class", "id"):
            node.attrib.pop(attribute, None)
        if node.tag == "mo" and node.text in TIGHT_OPERATORS and node.get("stretchy") != "true":
            node.attrib.update(stretchy="false", lspace="0", rspace="0")
    return tostring(tree, encoding="unicode", short_empty_elements=False)


@cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])
    parser.use(dollarmath_plugin, renderer=_typeset, allow_digits=False, allow_space=False)
    return parser.use(attrs_plugin, spans=True, allowed=["class"])


def prose(text: str) -> Markup:
    """Whole paragraphs. HTML in the text is shown, not obeyed."""
    return Markup(_markdown().render(text).replace('class="math block"', 'class="math block" tabindex="0"'))


def phrase(text: str) -> Markup:
    return Markup(_markdown().renderInline(text))


def python_code(source: str) -> Markup:
    return Markup(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip("\n"))
