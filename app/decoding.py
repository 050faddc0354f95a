"""Bytes to text, for tables and for question files."""

import codecs
import logging

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # a failure is raised here, not printed


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text and its codec: what a byte-order mark says, or else `encoding`, or else UTF-8 or Windows-1252.

    Raises LookupError for an unknown encoding, and UnicodeError if the bytes are not text in any of these.
    """
    from bs4.dammit import UnicodeDammit  # here, so that a table that needs no reading needs no more than NumPy

    allowed = [codecs.lookup(encoding).name] if encoding else ["utf-8", "cp1252"]
    found = UnicodeDammit(data, user_encodings=allowed)
    is_whole = not (found.unicode_markup and found.contains_replacement_characters)
    if not is_whole or found.original_encoding not in (found.detector.sniffed_encoding or allowed[0], allowed[-1]):
        raise UnicodeError(f"not text in {' or '.join(allowed)}")
    return found.unicode_markup or "", found.original_encoding or allowed[0]
