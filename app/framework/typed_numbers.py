"""Numbers as people type them: 0,5 or 1 234.5, −2, 3/4, 1e-3 or ∞.

A box on the page is checked with no Python at hand, so assets/js/numbers.js has `readings` too, and a test holds the
two to the same results.
"""

import math
import re

from .errors import UserError

# One for each decimal mark. Thousands are in threes, with the same mark between each.
_SPELLINGS = [
    re.compile(
        rf"([+-]?)(\d*|[1-9]\d{{0,2}}([{others}' ])\d{{3}}(?:\3\d{{3}})*)(?:[{mark}](\d*))?(e[+-]?\d+)?", re.ASCII
    )
    for mark, others in [(".", ","), (",", ".")]
]


def _read(text: str, spelling: re.Pattern[str]) -> float:
    if re.fullmatch(r"[+-]?(∞|inf|infinity)", text):
        return float(text.replace("∞", "inf"))
    found = spelling.fullmatch(text)
    if not found or not (found[2] or found[4]):
        return math.nan
    whole = re.sub(r"\D", "", found[2])
    return float(f"{found[1]}0{whole}.{found[4] or ''}{found[5] or ''}")


def readings(typed: str) -> list[float]:
    """What the text could mean. Only one like 1,024 has two meanings, and the larger comes first."""
    text = re.sub(r"\s+", " ", re.sub("[−–]", "-", typed.lower()).replace("’", "'")).strip()
    above, slash, below = (piece.strip() for piece in re.sub(r"^([+-]) ", r"\1", text).partition("/"))
    point, comma = (_read(above, it) / ((_read(below, it) or math.nan) if slash else 1) for it in _SPELLINGS)
    if "," not in text and not math.isnan(point):  # the lesson's own numbers have a decimal point
        return [point]
    return [value for value in (point, comma) if not math.isnan(value)]


def read_number(typed: str, whole: bool = False) -> float:
    """NaN if it is no number. Where a whole number is wanted 1,024 is one; elsewhere it is asked about."""
    values = readings(typed)
    if len(values) > 1 and not whole:
        raise UserError(f"Is {typed.strip()} meant as {values[0]:.12g} or {values[1]:.12g}? Write one of those.")
    return values[0] if values else math.nan
