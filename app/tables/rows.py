"""Which of the rows below the header are data."""

import re

import numpy as np
from numpy.typing import NDArray

from .cells import Cells, uneven_row
from .layout import SPACES, Layout
from .limits import DataError, rows_named

_SUMMARY = re.compile(
    r"((grand|sub)[- ]?)?totals?|sum|summe|gesamt|totaal|totale|mean|average|median|std\.? ?dev\.?", re.IGNORECASE
)
_SUBTOTAL = re.compile(r"sub[- ]?total:?", re.IGNORECASE)


def data_rows(cells: Cells, layout: Layout, notes: list[str]) -> NDArray[np.intp]:
    """The rows that are not blank, nor totals or remarks below the table."""
    is_filled = np.zeros(cells.numbers.shape[1], bool)
    for numbers, codes in zip(cells.numbers, cells.codes, strict=True):
        is_filled |= ~np.isnan(numbers) | (codes > 0)
        if is_filled.all():
            break
    kept = np.flatnonzero(is_filled)
    if not kept.size:
        raise DataError("The table has a header but no rows of data.", "header_row")
    end = len(kept)
    while end > max(2, len(kept) - 20) and _is_footer(cells, kept[:end]):
        end -= 1
    if end < len(kept):
        notes.append(
            f"Skipped {rows_named(kept[end:] + layout.rows_above + 1)} below the data, taken as totals or remarks."
        )
    kept = kept[:end]
    if labels := [code for code, text in enumerate(cells.texts) if text[:1] in "Ss" and _SUBTOTAL.fullmatch(text)]:
        is_subtotal = np.asarray(np.isin(cells.codes, labels).any(axis=0))[kept]
        if is_subtotal.any() and not is_subtotal.all():
            notes.append(f"Skipped {rows_named(kept[is_subtotal] + layout.rows_above + 1)}, taken as subtotals.")
            kept = kept[~is_subtotal]
    if (blank := np.flatnonzero(~is_filled[kept[0] : kept[-1]])).size:
        notes.append(f"Skipped {rows_named(blank + kept[0] + layout.rows_above + 1)}, with no values.")

    uneven = [row for row in cells.uneven if row <= kept[-1] and is_filled[row]]
    if uneven and layout.separator == SPACES:  # here nothing shows which cell is the absent one
        raise uneven_row(layout, uneven[0] + layout.rows_above + 1, cells.uneven[uneven[0]])
    if uneven:
        where = rows_named(np.array(uneven) + layout.rows_above + 1)
        notes.append(f"The number of cells differs from the header's in {where}; the last ones were taken as empty.")
    return kept


def _is_footer(cells: Cells, rows: NDArray[np.intp]) -> bool:
    """Whether the last of `rows` is a remark, or sums up the others."""
    last, earlier = rows[-1], rows[:-1]
    has_number = ~np.isnan(cells.numbers[:, last])
    words = {at: cells.texts[cells.codes[at, last]] for at in np.flatnonzero(~has_number & (cells.codes[:, last] > 0))}
    if not has_number.any():  # a full row that follows on directly is data with a fault in it
        stands_apart = 2 * len(words) <= len(has_number) or last - earlier[-1] > 1
        return stands_apart and not np.isnan(cells.numbers[:, earlier[:20]]).all()
    for at, word in words.items():
        if _SUMMARY.fullmatch(word.rstrip(": ")):
            above = [cells.texts[code] for code in cells.codes[at, earlier[:100_000]].tolist() if code]
            if word.lower() == "average" and len(set(above)) < len(above):  # it may be a grade, like Good and Poor
                values = cells.numbers[has_number.argmax(), rows]
                return bool(np.isclose(np.nanmean(values), values[-1], rtol=0.01)) and word not in above
            return word not in above or bool(_SUBTOTAL.fullmatch(word))  # else it is one of the column's categories
    summed = np.flatnonzero(has_number)[:5]
    if len(earlier) < 4 or len(summed) < 2 or not cells.numbers[summed, last].all():
        return False
    return all(np.isclose(np.nansum(cells.numbers[at, earlier]), cells.numbers[at, last], atol=0) for at in summed)
