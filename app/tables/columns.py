"""One column of a table: what kind of thing it holds, and its values as numbers or as categories."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from shrinkage_core.arrays import Array

from .limits import MAX_INPUTS, DataError, quoted
from .spelling import MISSING, OTHER_MARK, is_date, is_number, plain_number

Indices = NDArray[np.intp]
GAP = "(missing)"  # the level of a category's empty cells
LARGEST = 1e150  # beyond it, sums of squares overflow
FEW_NUMBERS, MANY_IDS, JUDGED_ROWS = 12, 10, 20_000

_NUMBERED = r"[ _.]*(#|n(o|b?r)\.?|num(ber)?)"
WHO = "subj(ect)?|patient|participant|respondent|person|individual|customer|client|user|student|employee|animal"
_ID = re.compile(
    rf"(.*[ _.-])?(id|[pu]id|[gu]uid|identifier)|id[ _.].*|(?-i:.*[a-z]I[Dd])"
    rf"|({WHO})([ _.]?(id|code|name)|{_NUMBERED})?"
    rf"|(account|case|household|family|member|firm|school|store|record|order|invoice|sample code)(id|{_NUMBERED})",
    re.IGNORECASE,
)
_COUNTER = re.compile(
    rf"(s[lr]?|serial|row|obs(ervation)?|case|record|sample|line|order|index|idx|n)?({_NUMBERED})?", re.I
)
_UNNAMED = re.compile(r"|unnamed: ?0|\.\.\.1|row[ _.]?(names?|id)", re.IGNORECASE)


def _days(text: str) -> float:
    """From 1970, for a date with its year first. NaN for any other text."""
    padded = re.sub(r"(?<=[-/. T])\d(?!\d)", r"0\g<0>", text[:16]) + text[16:]
    try:
        date = datetime.fromisoformat(re.sub(r"^(\d{4})[/.](\d\d)[/.]", r"\1-\2-", padded))
    except ValueError:
        return np.nan
    return date.replace(tzinfo=date.tzinfo or UTC).timestamp() / 86_400


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    NAME = "name"
    ID = "id"
    ROW_NUMBER = "row number"
    EMPTY = "empty"


@dataclass(frozen=True, eq=False)
class Column:
    """A cell has a number, a text, both (then the text is the number's unit), or neither (it is blank)."""

    name: str
    kind: Kind
    numbers: Array
    codes: NDArray[np.int32] | None = None  # places in `texts`, 0 for no text; None if no cell has any
    texts: Sequence[str] = MISSING  # all different, and starting with MISSING
    unit: str = ""
    problem: str = ""  # why it cannot be used as numbers; names the row at fault
    setting: str | None = None  # what would mend that

    @property
    def missing(self) -> NDArray[np.bool_]:
        """Blank, or NA and its like."""
        has_no_number = np.isnan(self.numbers)
        return has_no_number if self.codes is None else has_no_number & (self.codes < len(MISSING))

    @property
    def is_text(self) -> bool:
        return self.kind in (Kind.CATEGORY, Kind.NAME) or (self.kind == Kind.ID and self.codes is not None)

    def text(self, index: int) -> str:
        """One cell as it was understood."""
        number, text = self.numbers[index], "" if self.codes is None else self.texts[self.codes[index]]
        return text if np.isnan(number) else (text or "{}").replace("{}", plain_number(number))

    def distinct(self, rows: Indices) -> tuple[Indices, Indices]:
        """Which distinct cell each row holds, and a row that holds each."""
        cells = np.unique(self.numbers[rows], return_inverse=True)[1].astype(np.int64) * len(self.texts)
        cells = cells if self.codes is None else cells + self.codes[rows]
        _, first, which = np.unique(cells, return_index=True, return_inverse=True)
        which = first.argsort().argsort()[which]  # numbered as they first appear
        holder = np.empty(len(first), np.intp)
        holder[which] = rows
        return which, holder

    def groups(self, rows: Indices) -> Indices:
        """A code from 0 for each distinct cell. A row with a gap is a group of its own."""
        return np.unique(np.where(self.missing[rows], len(rows) + rows, self.distinct(rows)[0]), return_inverse=True)[1]

    def as_numbers(self) -> Array:
        """Every row's value. Dates count days from 1970."""
        if self.problem:
            raise DataError(self.problem, self.setting)
        if self.kind != Kind.DATE:
            return self.numbers
        which, holders = self.distinct(np.arange(len(self.numbers)))
        days = np.array([_days(self.text(at)) for at in holders])
        for at in holders[np.isnan(days) & ~self.missing[holders]][:1]:
            has = f"Column {quoted(self.name)} has the date {quoted(self.text(at))}"
            raise DataError(f"{has}. To use dates, write them as 2024-01-31.", "inputs")
        return days[which]

    def as_levels(self, rows: Indices) -> tuple[Indices, list[str], list[str]]:
        """Each row's level, the levels in order, and the spellings that were merged into another level."""
        which, holders = self.distinct(rows)
        if len(holders) > MAX_INPUTS + 1:
            raise DataError(f"Column {quoted(self.name)} has over {MAX_INPUTS:,} categories. Leave it out.", "inputs")
        texts = [self.text(at) or GAP for at in holders]
        keys = [unicodedata.normalize("NFKC", text).casefold().rstrip(".") for text in texts]
        if len(set(keys) - {GAP}) == 1:  # the case is all that tells AA, Aa and aa apart
            keys = texts
        commonest = {key: text for _, text, key in sorted(zip(np.bincount(which), texts, keys, strict=True))}
        place = {key: index for index, key in enumerate(sorted(commonest, key=_natural_order))}
        merged = sorted(set(texts) - set(commonest.values()))
        return np.array([place[key] for key in keys], np.intp)[which], [commonest[key] for key in place], merged


def _natural_order(text: str) -> tuple[bool, float, str]:
    start = re.match(r"-?[0-9]+(\.[0-9]+)?", text)
    return text == GAP, float(start[0]) if start else np.inf, text


def classify(column: Column, header: str | None, row_numbers: Indices, mark: str) -> Column:
    """Give a column its kind, unit and problem. `header` is its name in the file, or None if there is no header."""

    def fault(index: int, why: str, setting: str) -> Column:
        where = f"Row {row_numbers[index]}, column {quoted(column.name)}"
        return replace(column, problem=f"{where}: {quoted(column.text(index))} {why}", setting=setting)

    numbers, codes = column.numbers, column.codes
    low, high = np.fmin.reduce(numbers), np.fmax.reduce(numbers)
    if codes is None or codes.max() < len(MISSING):
        column, codes = replace(column, codes=None), None
    if codes is None and np.isnan(low):
        return replace(column, kind=Kind.EMPTY)
    kind = _kind_by_name(column, header) or (Kind.NUMBER if codes is None else _kind_of_text(column, mark))
    if kind != Kind.NUMBER:
        return replace(column, kind=kind, unit="days from 1970" * (kind == Kind.DATE))
    if codes is not None:
        for at in np.flatnonzero(np.isnan(numbers) & ~column.missing)[:1].tolist():
            if is_number(column.text(at), OTHER_MARK[mark]):
                return fault(at, f"is not a number when the decimal mark is '{mark}'.", "decimal")
            advice = "Correct it, mark it as missing, use the column as categories, or leave the column out."
            return fault(at, f"is not a number. {advice}", "missing")
        counted = np.flatnonzero(~np.isnan(numbers) & ((numbers != 0) | (codes > 0)))  # a zero needs no unit
        units = {code: column.texts[code].replace(" ", "") for code in np.unique(codes[counted]).tolist()}
        usual = int(np.bincount(codes[counted]).argmax())
        is_odd = np.isin(codes[counted], [code for code in units if units[code] != units[usual]])
        for at in counted[is_odd][:1].tolist():
            return fault(at, f"is not in the same unit as {quoted(column.text(counted[~is_odd][0]))}.", "categorical")
        column = replace(column, unit=column.texts[int(usual)].replace("{}", "").strip())
    if max(-low, high) > LARGEST:
        return fault(int(np.nanargmax(np.abs(numbers))), "is too large. Correct it or empty the cell.", "missing")
    return column


def _kind_by_name(column: Column, header: str | None) -> Kind | None:
    """Row numbers and ids, which need both a fitting name and fitting cells."""
    numbers = column.numbers
    if header is None:
        counts = numbers[0] in (0, 1) and len(numbers) >= 5 and (np.diff(numbers) == 1).all()
        return Kind.ROW_NUMBER if counts and column.codes is None else None
    is_id, is_unnamed = _ID.fullmatch(header := header.strip("'")), _UNNAMED.fullmatch(header)
    if (
        not (is_id or is_unnamed or _COUNTER.fullmatch(header))
        or (np.nan_to_num(numbers, posinf=0.5, neginf=0.5) % 1).any()
    ):
        return None
    holders = column.distinct(present := np.flatnonzero(~column.missing))[1]
    if len(holders) < len(present):
        is_course = header.casefold() == "subject" and not any(re.search(r"\d", column.text(at)) for at in holders[:50])
        return Kind.ID if is_id and len(holders) >= MANY_IDS and not is_course else None
    if column.codes is not None:
        return Kind.NAME if is_id else None
    return Kind.ROW_NUMBER if is_id or is_unnamed or np.ptp(numbers[present]) < 2 * len(numbers) else None


def _kind_of_text(column: Column, mark: str) -> Kind:
    """The kind of a column in which some cells are not bare numbers, judged on rows from all over it."""
    assert column.codes is not None
    rows = np.flatnonzero(~column.missing)
    if len(rows) > JUDGED_ROWS:
        rows = np.unique(np.random.default_rng(0).choice(rows, JUDGED_ROWS))
    holders, has_number = column.distinct(rows)[1], ~np.isnan(column.numbers[rows])
    sample = [column.text(at) for at in holders[:: 1 + len(holders) // 30]]
    if sum(map(is_date, sample)) >= 0.8 * len(sample):
        return Kind.DATE
    words: Counter[str] = Counter()
    for code, times in Counter(column.codes[rows[~has_number]].tolist()).items():
        words[column.texts[code].casefold()] += times
    count, values = has_number.sum(), len(np.unique(column.numbers[rows[has_number]]))
    codes = np.unique(column.codes[rows[column.numbers[rows] != 0]]).tolist()
    units = {column.texts[code].replace(" ", "") for code in codes}
    if not words and len(units) <= 1:
        return Kind.NUMBER
    is_one_unit = len({re.sub(r"[-+\d.,\s]", "", text) for text in sample}) == 1
    if is_one_unit and all(map(is_number, sample)) and not all(is_number(text, mark) for text in sample):
        return Kind.NUMBER  # written with the other decimal mark
    is_stray = words and all(times == 1 and not re.search(r"\d", word) for word, times in words.items())
    are_labels = values <= FEW_NUMBERS and count > 1.5 * values and not is_stray
    are_numbers = (2 * count >= len(rows) or values > len(words)) and len(words) <= max(10, len(rows) / 5)
    if are_numbers and not are_labels:
        return Kind.NUMBER
    levels = len(words) + np.count_nonzero(~np.isnan(column.numbers[holders]))
    is_unique = levels == len(rows) > 3 or levels > min(max(10, len(rows) / 2), MAX_INPUTS / 2)
    return Kind.NAME if is_unique else Kind.CATEGORY
