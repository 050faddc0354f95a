"""Markdown that would not show as its author meant."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from html import unescape

from ..framework.errors import UserError
from ..framework.prose import phrase

MATH = re.compile(r"((?<![\d\\])\$(?!\s)[^$]+(?<![\s\\])\$(?!\d))")
CODE = re.compile(r"(`+).*?\1", re.DOTALL)
# What TOML makes of \beta, \frac and \rho, and of \times, between double quotes.
EATEN_BACKSLASH = re.compile(r"[\b\f]|\r(?!\n)|\$[^$]*\t[a-z][^$]*\$")
EATEN_N = re.compile(r"\n(eq?|u|abla|ot|otin|eg|leq|geq|orm)(?![a-z])(?! *[=^_])")
SINGLE_QUOTES = "a backslash was read as an escape. Put text with backslashes in 'single quotes'."
COMMANDS = ["alpha", "beta", "lambda", "sigma", "rho", "epsilon", "theta", "frac", "sqrt", "hat", "text", "times"]
PRICE = re.compile(r"\$\d[\d,.]*[kKmM]?(?![^\s,.;:?!)])|\d ?\$")


def _formula_slips(text: str) -> Iterator[str]:
    for formula in MATH.findall(text):
        if EATEN_N.search(formula):
            yield SINGLE_QUOTES
        for command in re.findall(r"<m[io][^>]*>\\([A-Za-z]+)", phrase(formula)):
            meant = [f" Did you mean \\{it}?" for it in get_close_matches(command.lower(), COMMANDS, n=1)]
            yield f"\\{command} is not a LaTeX command that can be typeset.{''.join(meant) or ' Check its spelling.'}"


def slips(text: str) -> Iterator[str]:
    """Of one paragraph. Raises a user error if it cannot be shown at all."""
    if EATEN_BACKSLASH.search(text):
        raise UserError(SINGLE_QUOTES)
    try:
        html = phrase(text)
    except Exception as error:  # latex2mathml's errors share no base class
        cause = type(error).__name__
        raise UserError(f"a formula between $ signs cannot be typeset ({cause}). Check its braces, ^ and _.") from None
    if "<img" in html:
        raise UserError("pictures are not shown. Link to a figure instead.")
    text = CODE.sub("", text).replace("\\$", "")
    yield from _formula_slips(text)
    words = unescape(re.sub(r"<math.*?</math>|<[^>]*>", " ", phrase(text), flags=re.DOTALL))
    if "$$" in text and "$" in words:
        yield "$$…$$ does not work inside a paragraph. Put the formula between single $ signs."
    elif re.search(r"\\\(.*\\\)|\\\[.*[\\^_=].*\\\]", MATH.sub("", text), re.DOTALL):
        yield "\\(…\\) and \\[…\\] are not typeset. Put the formula between single $ signs."
    elif "$" in PRICE.sub("", words):
        yield "a $ is not closed. Write $x$, with no space just inside either sign, or \\$ for a dollar."
    elif command := re.search(r"(?<![\w:])\\[A-Za-z]{2,}", words):
        yield f"{command[0]} would show as it is typed. Put the formula between $ signs."
    if re.search(r"\]\s+\((?:[/?#]|https?:)", words):
        yield "a space parts a link’s words from its address. Write [words](/address), with none."
    elif re.search(r"\]\((?:[/?#]|https?:)", words):
        yield "a link would show as it is typed. Write [words](/address), with no space in the address."
