"""Bring a file's bytes, or pasted text, to one form."""

import re

from ..decoding import decode
from .limits import DataError, quoted

_OTHER_FORMAT = re.compile(r'\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|(\[\s*)?\{\s*"[^"]*"\s*:)', re.IGNORECASE)
_BLANK = b",;\t \n"
_NO_TABLE = "The file is neither a workbook nor a table in plain text"
_WRAPPED_ROW = re.compile(rb'^"((?:[^"\n]++|"")*+)"$', re.MULTILINE)


def as_utf8(source: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 with plain line ends and no empty rows at the bottom, and the encoding that it was in."""
    try:
        text, encoding = decode(source, encoding)
    except LookupError:
        raise DataError(f"There is no encoding {quoted(encoding or '')}. Try one such as cp1251.", "encoding") from None
    except UnicodeError:
        setting = "encoding" if encoding or b"\0" not in source[:1000] else None  # no encoding makes text of a picture
        tried = quoted(encoding) if encoding else "UTF-8 or Windows-1252"
        raise DataError(f"{_NO_TABLE} in {tried}. Name its encoding, or save it as CSV in UTF-8.", setting) from None
    if text.count("\0", 0, 1000) > len(text[:1000]) / 3 or _OTHER_FORMAT.match(text[:1000]):
        raise DataError(f"{_NO_TABLE}. Save it as CSV in UTF-8.")
    data = source if encoding == "utf-8" else text.encode(errors="replace")
    data = data.removeprefix("\ufeff".encode()).replace(b"\0", b"")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data[-64:].rstrip(_BLANK):
        if not (end := len(data.rstrip(_BLANK))):
            raise DataError("The file is empty.")
        data = data[: data.find(b"\n", end) + 1 or None]
    # A spreadsheet that opened a CSV file as one column saves it with whole rows in quotation marks.
    lines = data[: 2**16].splitlines()[:200]
    wrapped = [found[1] for found in map(_WRAPPED_ROW.match, lines) if found]
    if 2 * len(wrapped) > len(lines) or any(re.search(rb'[,;\t|]""|""[,;\t|]', row) for row in wrapped):
        data = _WRAPPED_ROW.sub(lambda row: row[1].replace(b'""', b'"'), data)
    return data, encoding
