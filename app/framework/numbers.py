"""Numbers as the reader sees them. A half rounds away from zero, as it does by hand and in a browser.

A drag writes numbers with no Python at hand, so assets/js/numbers.js has `number` and `significant` too, and a test
holds the two files to the same text.
"""

import math
from decimal import ROUND_HALF_UP, Context, Decimal

_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)  # digits enough for any float


def _to_places(size: Decimal, places: int) -> Decimal:
    return size.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _to_digits(size: Decimal, digits: int) -> Decimal:
    return Context(prec=digits, rounding=ROUND_HALF_UP).plus(size)


def _scientific(size: Decimal, digits: int) -> str:
    return f"{_to_digits(size, digits):.{digits - 1}e}".replace("e+", "e")


def _signed(value: float, text: str) -> str:
    return ("−" if value < 0 else "") + text.replace("-", "−")


def number(value: float, places: int = 2) -> str:
    """So many decimal places, or one digit where those would all be 0. Only an exact zero is written 0."""
    size = Decimal(abs(float(value)))
    if size == 0:
        return "0"
    if math.isinf(value):
        return _signed(value, "∞")
    if abs(value) < 1e-12:
        return "≈0"
    if size >= 10**6:
        return _signed(value, _scientific(size, 3))
    rounded = _to_places(size, places) or _to_digits(size, 1)
    return _signed(value, f"{rounded:f}" if rounded.adjusted() >= -4 or places > 4 else _scientific(rounded, 1))


def significant(value: float, digits: int = 4) -> str:
    """So many digits, for a number in units that we do not know."""
    if value == 0 or math.isinf(value):
        return number(value)
    size = Decimal(abs(float(value)))
    power = _to_digits(size, digits).adjusted()
    if -4 <= power < 6:
        return _signed(value, f"{_to_places(size, max(digits - 1 - power, 0)):,f}")
    return _signed(value, _scientific(size, digits))


def percent(share: float) -> str:
    """0% and 100% mean none and all, and never come from rounding."""
    whole = _to_places(Decimal(100 * float(share)), 0)
    return (
        "<1%" if 0 < share <= 0.005 else ">99%" if whole == 100 and share < 1 else _signed(int(whole), f"{abs(whole)}%")
    )
