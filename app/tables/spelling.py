"""How people write numbers, dates and missing values."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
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
        rf"\s*(?P<bracket>\()?(?P<sign>[-−–+])?(?:(?P<currency>{_CURRENCY})\s?(?P<late_sign>[-−–])?)?"
        rf"(?P<digits>(?:(?:{whole})(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][-+]?[0-9]+)?)"
        rf"(?P<last_sign>-)?(?P<unit>\s?{_UNIT})?(?(bracket)\))\s*"
    )


_NUMBER = {mark: _number_pattern(mark) for mark in OTHER_MARK}
_DIGITS_TO_NINES = bytes.maketrans(b"012345678", b"999999999")

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[^\W\d]*\.?"
_TIME = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s?(?:[ap]m|z|utc|[-+]\d\d:?\d\d)?"
_DAY = (
    r"\d{4}[-/.]\d{1,2}[-/.]\d{1,2}|\d{1,2}[-/.]\d{1,2}[-/.](?:\d{4}|\d\d)|(?:19|20)\d\d-(?:0\d|1[0-2])"
    rf"|\d{{1,2}}\.?[- ]?{_MONTH}(?:[-, ]*\d{{2,4}})?|{_MONTH}[- ]\d{{1,4}}(?:,? \d{{4}})?"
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
    signs = [sign for sign in found.group("bracket", "sign", "late_sign", "last_sign") if sign]
    if len(signs) > 1 or (found["gap"] and found["digits"][0] == "0"):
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
    return len(text) <= LONGEST_NUMBER and any(_NUMBER[mark].fullmatch(text) for mark in marks)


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
        if b"9" not in shape or not (spelled := spelling(shape.decode(), mark)):
            continue
        cells = by_shape[ends[index] : ends[index + 1]]
        if spelled.grouped:  # 0,123 is never a hundred and twenty-three
            cells = cells[letters[starts[cells] + spelled.positions[0]] != ord("0")]
        digits = letters[starts[cells, None] + spelled.positions].astype(np.uint8)
        digits[digits == ord(mark)] = ord(".")
        with np.errstate(over="ignore"):
            values[cells] = spelled.sign * digits.view(f"S{len(spelled.positions)}").ravel().astype(float)
        units[cells] = spelled.unit or None
    return values, units


def find_decimal_mark(cells: Iterable[str]) -> tuple[str | None, str | None]:
    """The mark that most cells prove, if any do, and the first cell that reads differently under each, like 1,234."""
    votes, doubtful = {".": 0, ",": 0}, None
    for cell in cells:
        if "." in cell or "," in cell:
            possible = [mark for mark in votes if spelling(cell, mark)]
            if len(possible) == 1:
                votes[possible[0]] += 1
            elif possible:
                doubtful = doubtful or cell
    return (max(votes, key=votes.__getitem__) if any(votes.values()) else None), doubtful


def tidy(text: str) -> str:
    """Text without its padding, line breaks or invisible characters, and with accents stored one way."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = "".join(letter for letter in text if unicodedata.category(letter) not in ("Cc", "Cf"))
    return unicodedata.normalize("NFC", text)


def plain_number(value: float) -> str:
    """The shortest text that reads back as `value`."""
    return repr(float(value) + 0.0).removesuffix(".0")
