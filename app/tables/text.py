"""Bring a file's bytes, or pasted text, to one form."""

import io

from charset_normalizer import from_bytes

from .limits import DataError

_PIECE = 2**20
_BLANK = b",;\t \n"


def as_utf8(source: bytes | str) -> bytes:
    """The text as UTF-8 with plain line ends, and without the empty rows that spreadsheets leave at the bottom."""
    text: str | None = source if isinstance(source, str) else _decode(source)
    if text is None or text.count("\0", 0, 1000) > len(text[:1000]) / 3 or text.startswith("%PDF"):
        raise DataError("The file is neither a workbook nor text that can be read. Save it as CSV in UTF-8.")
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


def _decode(data: bytes) -> str | None:
    # A table is not prose, so the sample that would be judged as prose is kept to one letter.
    best = from_bytes(data, steps=1, chunk_size=1, threshold=10, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    return None if best is None else str(best)
