"""Bytes become the right text, or the encoding is asked for."""

import pytest

from shrinkage_app.tables import (
    ENCODINGS,
    DataError,
    Reading,
    read_table,
)


@pytest.mark.parametrize("name", ["é", "Größe", "рост", "价格", "Ã©"])
def test_valid_utf8_is_always_utf8(name):
    table = read_table(f"{name},y\n1,2\n3,5\n".encode())
    assert (table.names[0], table.reading.encoding, table.notes) == (name, "utf-8", ())


@pytest.mark.parametrize(
    ("name", "saved_as", "named", "used"),
    [
        ("Größe €", "cp1252", None, "cp1252"),
        ("рост", "utf-16", None, "utf-16le"),
        ("рост", "cp1251", "Windows-1251", "cp1251"),
        ("рост", "utf-16-be", "utf-16-be", "utf-16-be"),
        ("価格", "cp932", "cp932", "cp932"),
    ],
)
def test_another_encoding_is_named(name, saved_as, named, used):
    table = read_table(f"{name};y\n1;2\n3;5\n".encode(saved_as), Reading(encoding=named))
    assert (table.names[0], table.reading.encoding) == (name, used)
    assert table.notes == (f"The text was read as {used}.",)


@pytest.mark.parametrize("codec", ENCODINGS.values())
def test_each_encoding_on_the_menu_is_reported_as_the_menu_has_it(codec):
    assert read_table(b"x,y\n1,2\n3,5\n", Reading(encoding=codec)).reading.encoding == codec


@pytest.mark.parametrize("named", [None, "utf-8", "ascii", "klingon", "hex"])
def test_an_unknown_or_wrong_encoding(named):
    with pytest.raises(DataError) as caught:
        read_table("、,y\n1,2\n3,5\n".encode("cp932"), Reading(encoding=named))
    assert caught.value.setting == "encoding"
