"""One column of a table: what kind of thing it holds, and its values as numbers or as categories."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from shrinkage_core.arrays import Array

from .limits import DataError, quoted
from .spelling import OTHER_MARK, is_date, is_number, plain_number

LARGEST = 1e150  # beyond it, sums of squares overflow
MOST_LEVELS = 5_000
_JUDGED_ROWS = 20_000
_COUNTER = re.compile(
    r"|#|n[or]\.?|obs|index|row ?(names?|number|num|id)?|unnamed: ?0|(.*[ _.])?id|(?-i:.*[a-z]I[Dd])", re.I
)
_BOUND = re.compile(r"[<>≤≥~]=? ?[-0-9.,]+$")  # a measurement past the limit of detection
_DATED = re.compile(r"(.*[ _.])?(date|datum|fecha|datetime|timestamp|day|d[ií]a|jour|tag|month|when)", re.I)


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    NAME = "name"
    ROW_NUMBER = "row number"
    EMPTY = "empty"


@dataclass(frozen=True, eq=False)
class Column:
    """A cell has a number, a text, both (then the text is the number's unit), or neither (it is missing)."""

    name: str
    kind: Kind
    numbers: Array
    codes: NDArray[np.int32] | None = None  # places in `texts`, 0 for no text; None if no cell has any
    texts: Sequence[str] = ("",)
    unit: str = ""
    problem: str = ""  # why it cannot be used as numbers; names the row at fault
    setting: str | None = None  # what would mend that

    @property
    def missing(self) -> NDArray[np.bool_]:
        return np.isnan(self.numbers) if self.codes is None else np.isnan(self.numbers) & (self.codes == 0)

    def text(self, index: int) -> str:
        """One cell as it was understood."""
        number, text = self.numbers[index], "" if self.codes is None else self.texts[self.codes[index]]
        return text if np.isnan(number) else (text or "{}").replace("{}", plain_number(number))

    def as_numbers(self) -> Array:
        """Every row's value. Dates count days from 1970."""
        import pandas as pd

        if self.problem:
            raise DataError(self.problem, self.setting)
        if self.kind != Kind.DATE or self.codes is None:
            return self.numbers
        which, first = self._distinct(np.arange(len(self.numbers)))
        texts = [self.text(index) for index in first]
        dates = pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)
        for text, unread in zip(texts, dates.isna(), strict=True):
            if text and unread:
                raise DataError(
                    f"Column {quoted(self.name)} has the date {quoted(text)}. To use dates, write them as 2024-01-31.",
                    "inputs",
                )
        return ((dates.as_unit("us") - pd.Timestamp(0, tz="UTC", unit="us")) / np.timedelta64(1, "D")).to_numpy()[which]

    def as_levels(self, rows: NDArray[np.intp]) -> tuple[NDArray[np.intp], list[str], list[str]]:
        """Each row's level, the levels in order, and the spellings that were merged into another level."""
        which, first = self._distinct(rows)
        spellings: dict[str, int] = {}
        texts = []
        for index, count in zip(first.tolist(), np.bincount(which).tolist(), strict=True):
            texts.append(text := self.text(index))
            spellings[text] = spellings.get(text, 0) + count
            if len(spellings) > MOST_LEVELS + 1:
                message = f"Column {quoted(self.name)} has over {MOST_LEVELS:,} categories, the limit on inputs."
                raise DataError(f"{message} Leave it out.", "inputs")
        key = {text: unicodedata.normalize("NFKC", text).casefold().rstrip(".") for text in spellings}
        if len(set(key.values())) == 1:  # the case is all that tells AA, Aa and aa apart
            key = {text: text for text in spellings}
        commonest = {key[text]: text for text in sorted(spellings, key=lambda text: (spellings[text], text))}
        place = {name: index for index, name in enumerate(sorted(commonest, key=_natural_order))}
        merged = [text for text in spellings if commonest[key[text]] != text]
        return np.array([place[key[text]] for text in texts])[which], [commonest[name] for name in place], merged

    def _distinct(self, rows: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Which distinct cell each row holds, and a row that holds each."""
        import pandas as pd

        which = pd.factorize(self.numbers[rows])[0] + 1
        if self.codes is not None:
            which = which * len(self.texts) + self.codes[rows]
        which, distinct = pd.factorize(which)
        first = np.empty(len(distinct), np.intp)
        first[which] = rows
        return which, first


def _natural_order(text: str) -> tuple[float, str]:
    return (float(text) if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text) else np.inf), text


def classify(column: Column, header: str | None, row_numbers: NDArray[np.intp], mark: str) -> Column:
    """Give a column its kind, unit and problem. `header` is its name in the file, or None if there is no header."""

    import pandas as pd

    def fault(index: int, why: str, setting: str) -> Column:
        where = f"Row {row_numbers[index]}, column {quoted(column.name)}"
        return replace(column, problem=f"{where}: {quoted(column.text(index))} {why}", setting=setting)

    numbers, codes = column.numbers, column.codes
    low, high = float(np.fmin.reduce(numbers)), float(np.fmax.reduce(numbers))
    if codes is not None:
        is_word = np.isnan(numbers) & (codes > 0)
        if (kind := _kind_of_text(column, mark)) != Kind.NUMBER:
            return replace(column, kind=kind)
        if is_word.any():
            index = int(is_word.argmax())
            if is_number(column.text(index), OTHER_MARK[mark]):
                return fault(index, f"is not a number when the decimal mark is '{mark}'.", "decimal")
            advice = "Correct it, mark it as missing, use the column as categories, or leave the column out."
            return fault(index, f"is not a number. {advice}", "missing")
        counted = np.flatnonzero(~np.isnan(numbers) & ((numbers != 0) | (codes > 0)))  # a zero needs no unit
        unit = column.texts[codes[counted[0]]]
        same = [
            code for code in pd.unique(codes[counted]) if column.texts[code].replace(" ", "") == unit.replace(" ", "")
        ]
        if (others := counted[~np.isin(codes[counted], same)]).size:
            pair = (int(others[0]), int(counted[0]))
            odd, usual = pair if 2 * others.size <= counted.size else pair[::-1]
            return fault(odd, f"is not in the same unit as {quoted(column.text(usual))}.", "categorical")
        column = replace(column, unit=unit.replace("{}", "").strip())
    if np.isnan(low):
        return replace(column, kind=Kind.EMPTY)
    if max(-low, high) > LARGEST:
        return fault(
            int((np.abs(numbers) > LARGEST).argmax()), "is too large. Correct it or empty the cell.", "missing"
        )
    if header is not None and _DATED.fullmatch(header) and low > 20_000:  # a spreadsheet's day count, or 20240131
        return replace(column, kind=Kind.DATE, codes=None)
    return replace(column, kind=Kind.ROW_NUMBER) if _counts_rows(numbers, header, low, high) else column


def _counts_rows(numbers: Array, header: str | None, low: float, high: float) -> bool:
    if low % 1 or high % 1:
        return False
    if low in (0, 1) and high - low + 1 == len(numbers) >= 5 and (np.diff(numbers) == 1).all():
        return True
    is_named_so = header is not None and _COUNTER.fullmatch(header)
    judged = numbers[:_JUDGED_ROWS]
    return bool(is_named_so and (judged % 1 == 0).all() and len(np.unique(judged)) == len(judged))


def _kind_of_text(column: Column, mark: str) -> Kind:
    """The kind of a column in which some cells are not bare numbers, judged on rows from all over it."""
    import pandas as pd

    assert column.codes is not None
    present = np.flatnonzero(~column.missing)
    if len(present) > _JUDGED_ROWS:
        present = np.random.default_rng(0).choice(present, _JUDGED_ROWS)
        present = np.unique(present)
    numbers, codes = column.numbers[present], column.codes[present]
    has_number = ~np.isnan(numbers)
    values = len(pd.unique(numbers[has_number]))
    units = {column.texts[code] for code in pd.unique(codes[has_number]).tolist()}
    words = [column.texts[code] for code in codes[~has_number].tolist()]
    distinct = {word.casefold() for word in words}

    first = present[:: max(1, len(present) // 20)].tolist() if 2 * len(words) > len(present) or len(units) > 1 else []
    if 2 * sum(is_date(column.text(index)) for index in first) > len(first):
        return Kind.DATE
    if 2 * sum(is_number(column.text(index), OTHER_MARK[mark]) for index in first) > len(first) and len(words) > values:
        return Kind.NUMBER  # written with the other decimal mark
    if values and distinct and all(_BOUND.match(word) for word in distinct):
        return Kind.NUMBER
    is_labelled = len(units) > 1 and "" not in units and values <= len(units)  # 1st, 2nd, 3rd
    has_many_words = len(distinct) > max(10, len(present) / 5)
    if not is_labelled and not has_many_words and (2 * has_number.sum() >= len(present) or values > len(distinct)):
        return Kind.NUMBER
    levels = len(distinct) + max(values, len(units))
    is_unique = levels == len(present) > 3 or levels > max(10, len(present) / 2) or levels > MOST_LEVELS / 2
    return Kind.NAME if is_unique else Kind.CATEGORY
