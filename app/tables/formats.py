"""The choices in reading a file. The command's `--help` imports this module, so it must stay free of NumPy."""

from dataclasses import dataclass

SPACES = " "  # as a separator: any run of spaces and tabs
SEPARATOR_NAMES = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": SPACES}  # in the order tried
SEPARATORS = {mark: f"{name}s" for name, mark in SEPARATOR_NAMES.items()}
ENCODINGS = {
    "UTF-8": "utf-8",
    "Western (Windows-1252)": "cp1252",
    "Western (Mac)": "mac-roman",
    "Central European (Windows-1250)": "cp1250",
    "Cyrillic (Windows-1251)": "cp1251",
    "Greek (Windows-1253)": "cp1253",
    "Turkish (Windows-1254)": "cp1254",
    "Japanese (Shift JIS)": "cp932",
    "Simplified Chinese (GB18030)": "gb18030",
    "Traditional Chinese (Big5)": "cp950",
    "Korean (Windows-949)": "cp949",
}


@dataclass(frozen=True)
class Reading:
    """How to read a file. Whatever is None is found from the file."""

    sheet: str | None = None
    header_row: int | None = None  # counted from 1, as a spreadsheet does; 0 for no header
    decimal: str | None = None  # "." or ","
    separator: str | None = None  # a key of SEPARATORS
    missing: tuple[str, ...] = ()  # more ways to write a missing value, such as "unknown" or "-999"
    encoding: str | None = None  # any of Python's codecs; workbooks and pasted text need none


DETECTED = Reading()
