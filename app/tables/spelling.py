"""How people write numbers, dates and missing values."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shrinkage_core.arrays import Array

# "None" is not here: it is often a category.
MISSING = (
    *("", "?", "-", "--", ".", "–", "—", "NA", "na", "N/A", "n/a", "N/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NAN"),
    *("NULL", "null", "Null", "\\N", "#N/A", "#NA", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),
)
OTHER_MARK = {".": ",", ",": "."}
LONGEST_NUMBER = 64

_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺]|USD|EUR|GBP|CHF)"
_UNIT = r"(?:[^\W\d_]|[%‰°℃℉$€£¥₹₩₽₺])(?:[^\W\d_]|[/°²³%])*"


def _number_pattern(mark: str) -> re.Pattern[str]:
    point, gap = re.escape(mark), rf"[{OTHER_MARK[mark]}'’ \u00a0\u202f\u2009]"
    whole = rf"[0-9]{{1,3}}(?P<gap>{gap})(?:[0-9]{{3}}(?P=gap)|(?:[0-9]{{2}},)+)*[0-9]{{3}}|[0-9]+"
    return re.compile(
        rf"\s*(?P<sign>[-−–+(])?(?:(?P<currency>{_CURRENCY})\s*(?P<late_sign>[-−–(])?)?"
        rf"(?P<digits>(?:(?:{whole})(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][-+]?[0-9]+)?)"
        rf"(?P<last_sign>-)?(?P<unit>(?<![.,])\s?{_UNIT})?\)?\s*"
    )


_NUMBER = {mark: _number_pattern(mark) for mark in OTHER_MARK}
_DIGITS_TO_NINES = bytes.maketrans(b"012345678", b"999999999")

_NOTHING = re.compile(rf"\s*(?:{_CURRENCY}\s*[-–—]|[-–—]\s*{_CURRENCY})\s*")  # an accountant's zero

_D, _M = r"(?:[0-2]?\d|3[01])", r"(?:0?[1-9]|1[0-2])"
_MONTH = (
    r"(?:jan(?:uary?)?|feb(?:ruary?)?|m[aä]r(?:ch|z)?|apr(?:il)?|ma[yi]|ju(?:n[ei]?|l[yi]?)|aug(?:ust)?|sep(?:t|tember)?"
    r"|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)\.?"
)
_TIME = r"\d{1,2}:[0-5]\d(?::\d\d(?:[.,]\d+)?)?\s?(?:[ap]m|z|utc|[-+]\d\d:?\d\d)?"
_DAY = (
    rf"\d{{4}}[-/.]{_M}[-/.]{_D}|(?:{_D}[-/.]{_M}|{_M}[-/.]{_D})[-/.]\d\d(?:\d\d)?|(?:19|20)\d\d-(?:0\d|1[0-2])"
    rf"|{_D}\.?[- ]?{_MONTH}(?:[-, ]*\d{{2,4}})?|{_MONTH}[- ]\d{{1,4}}(?:,? \d{{4}})?"
)
_DATE = re.compile(rf"(?:[^\W\d]{{3,9}},? )?(?:{_DAY})(?:[T, ]+{_TIME})?|{_TIME}", re.IGNORECASE)


class Spelling(NamedTuple):
    """Where a number lies in its text."""

    positions: list[int]  # of its digits, decimal mark and exponent
    sign: float
    unit: str  # the text with {} for the number, such as "${}" or "{} kg"; empty for a bare number
    grouped: bool


def spelling(text: str, mark: str) -> Spelling | None:
    """How `text` spells a number with this decimal mark, or None if it does not."""
    found = _NUMBER[mark].fullmatch(text) if len(text) <= LONGEST_NUMBER else None
    if not found:
        return None
    signs = [sign for sign in found.group("sign", "late_sign", "last_sign") if sign]
    if len(signs) > 1 or ("(" in text) != (")" in text) or (found["gap"] and found["digits"][0] == "0"):
        return None
    currency, unit = found["currency"] or "", found["unit"] or ""
    return Spelling(
        positions=[at for at in range(*found.span("digits")) if text[at] != found["gap"]],
        sign=-1.0 if signs and signs != ["+"] else 1.0,
        unit=f"{currency}{{}}{unit}" if currency or unit else "",
        grouped=bool(found["gap"]),
    )


def is_number(text: str, marks: str = ".,") -> bool:
    """Whether `text` is a number, perhaps with a unit, under any of the decimal marks."""
    patterns = (*(_NUMBER[mark] for mark in marks), _NOTHING)
    return len(text) <= LONGEST_NUMBER and any(pattern.fullmatch(text) for pattern in patterns)


def is_date(text: str) -> bool:
    return len(text) <= LONGEST_NUMBER and bool(_DATE.fullmatch(text))


def read_numbers(texts: Sequence[str], mark: str) -> tuple[Array, NDArray[np.object_]]:
    """Each text's value and unit; NaN and None where it has none.

    A million numbers have only a handful of shapes, such as "-9 999,99 kg". Each shape is studied once, and the digits
    of all its cells are then picked out together.
    """
    import pandas as pd

    joined = "\0".join(texts).encode()
    which, shapes = pd.factorize(np.array(joined.translate(_DIGITS_TO_NINES).split(b"\0"), dtype=object))
    letters = np.frombuffer(joined.decode().encode("utf-32-le") + bytes(4), dtype="<u4")
    starts = np.append(0, np.flatnonzero(letters == 0) + 1)
    by_shape, ends = np.argsort(which, kind="stable"), np.append(0, np.cumsum(np.bincount(which)))
    values, units = np.full(len(texts), np.nan), np.full(len(texts), None, dtype=object)
    for index, shape in enumerate(shapes):
        cells, text = by_shape[ends[index] : ends[index + 1]], shape.decode()
        if "9" not in text or not (spelled := spelling(text, mark)):
            values[cells] = 0 if _NOTHING.fullmatch(text) else np.nan
            continue
        if spelled.grouped:  # 0,123 is never a hundred and twenty-three
            cells = cells[letters[starts[cells] + spelled.positions[0]] != ord("0")]
        digits = letters[starts[cells, None] + spelled.positions].astype(np.uint8)
        digits[digits == ord(mark)] = ord(".")
        with np.errstate(over="ignore"):
            values[cells] = spelled.sign * digits.view(f"S{len(spelled.positions)}").ravel().astype(float)
        units[cells] = spelled.unit or None
    return values, units


def possible_marks(text: str) -> str:
    """The decimal marks under which a text with a mark in it is a number: both for 1,234."""
    return "".join(mark for mark in OTHER_MARK if spelling(text, mark)) if "." in text or "," in text else ""


def tidy(text: str) -> str:
    """Text without its padding, line breaks or invisible characters, and with accents stored one way."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = "".join(letter for letter in text if unicodedata.category(letter) not in ("Cc", "Cf"))
    return unicodedata.normalize("NFC", text)


def plain_number(value: float) -> str:
    """The shortest text that reads back as `value`."""
    return repr(float(value) + 0.0).removesuffix(".0")
