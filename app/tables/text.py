"""Bring a file's bytes, or pasted text, to one form."""

import io
import re

from charset_normalizer import from_bytes

from .limits import DataError

_OTHER_FORMAT = re.compile(r'\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|(\[\s*)?\{\s*"[^"]*"\s*:)', re.IGNORECASE)
_PIECE = 2**20
_BLANK = b",;\t \n"


def as_utf8(source: bytes | str) -> bytes:
    """The text as UTF-8 with plain line ends, and without the empty rows that spreadsheets leave at the bottom."""
    if isinstance(source, bytes) and _is_in_form(source):
        return source  # two copies would add a quarter to the time of reading
    text: str | None = source if isinstance(source, str) else _decode(source)
    if text is None or text.count("\0", 0, 1000) > len(text[:1000]) / 3 or _OTHER_FORMAT.match(text[:1000]):
        raise DataError("The file is neither a workbook nor a table in plain text. Save it as CSV in UTF-8.")
    lines, out = io.IncrementalNewlineDecoder(None, translate=True), io.BytesIO()
    end = 0  # of the last cell
    for at in range(text.startswith("\ufeff"), len(text), _PIECE):  # in pieces, so that other threads get their turn
        piece = lines.decode(text[at : at + _PIECE]).encode(errors="replace").replace(b"\0", b"")
        if filled := len(piece.rstrip(_BLANK)):
            end = out.tell() + filled
        out.write(piece)
    if not end:
        raise DataError("The file is empty.")
    out.seek(end)
    out.readline()
    out.truncate()
    return out.getvalue()


def _is_in_form(data: bytes) -> bool:
    is_plain = data.isascii() and b"\r" not in data and b"\0" not in data
    return is_plain and bool(data[-64:].rstrip(_BLANK)) and not _OTHER_FORMAT.match(data[:1000].decode())


def _decode(data: bytes) -> str | None:
    # A table is not prose, so the sample that would be judged as prose is kept to one letter.
    best = from_bytes(data, steps=1, chunk_size=1, threshold=10, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    return None if best is None else str(best)
