"""Workbooks, and the limits that keep a shared server safe."""

import io
import sys
import zipfile

import pytest
from made_workbooks import sheet, workbook

from shrinkage_app.tables import MAX_BYTES, Choices, DataError, Reading, build_design, limits, read_table

TABLE = [["x", "y"], [1.234, 2], [2.345, 5], [7.125, 6]]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")


def test_the_first_sheet_with_a_table_is_read_and_another_can_be_chosen():
    data = workbook(
        Notes=sheet([["Read me"]]), Data=sheet(TABLE, 3, 2), More=sheet([["a", "b"], [1, 2], [3, 5]]), Void=""
    )
    table = read_table(data)
    assert (table.reading.sheet, table.sheets) == ("Data", ("Notes", "Data", "More", "Void"))
    assert (table.reading.header_row, table.row_numbers.tolist()) == (3, [4, 5, 6])
    assert build_design(table, Choices("y")).X[:, 0].tolist() == [1.234, 2.345, 7.125]
    assert read_table(data, Reading(sheet="More")).names == ["a", "b"]
    for name, message in [("Void", "is empty"), ("Other", "no sheet 'Other'")]:
        with pytest.raises(DataError, match=message):
            read_table(data, Reading(sheet=name))


def test_numbers_typed_as_text_beside_true_numbers():
    table = read_table(workbook(Data=sheet([["x", "y"], [1.234, "2,5"], ["1.000,5", 5.125], [7, "6"]])))
    assert [*table.preview().values()] == [["1.234", "2.5"], ["1000.5", "5.125"], ["7", "6"]]


def test_doubt_in_a_workbook_falls_on_text_alone():
    table = read_table(workbook(Data=sheet([["x", "y"], [1.234, "2,500"], [2.5, "3"], [7, "6"]])))
    assert [bool(column.problem) for column in table.columns] == [False, True]


def test_a_damaged_workbook():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as other:
        other.writestr("letter.txt", "Hello")
    for data in (workbook(Data=sheet(TABLE))[:-40], archive.getvalue()):
        with pytest.raises(DataError, match="not a workbook that can be read"):
            read_table(data)


@pytest.mark.parametrize("place", ["XFD1048576", "K1000000"])
def test_one_far_away_cell(place):
    with pytest.raises(DataError, match=r"10,000,000 cells.*stray cells"):
        read_table(workbook(Data=sheet(TABLE) + f'<row><c r="{place}"><v>1</v></c></row>'))


def test_a_workbook_that_unpacks_huge(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(DataError, match="unpacks to 3 MB"):
        read_table(workbook(Data=sheet(TABLE) + " " * 3 * 2**20))


@on_linux
def test_one_long_text_repeated(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_MEMORY", 300 * 2**20)
    rows = "".join(f'<row><c r="A{row}" t="s"><v>0</v></c></row>' for row in range(1, 9000))
    with pytest.raises(DataError, match="too large once unpacked"):
        read_table(workbook("a" * 10**6, Data=rows))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: bytes(MAX_BYTES + 1), "50 MB"),
        (lambda: b"1,2,3,4,5,6,7,8,9,1\n" * 2_100_000, "10,000,000 cells"),
        (lambda: b"1," * 20_000 + b"1\n", "the limit is 16,384"),
        (lambda: b"1," * 2_000_000, "first row is longer"),
        (lambda: b"1,2\n" * 300 + b"," * 7_000_000 + b"1", "Line 301 is longer"),
        (lambda: b"1," * 5000 + b"2\n" + b"\n" * 10**6 + b"3,4\n", "10,000,000 cells"),
    ],
)
def test_a_table_past_a_limit(make, message):
    with pytest.raises(DataError, match=message):
        read_table(make())


def test_limits_hold_after_encoding():
    wide = "\n".join(",".join([str(value)] * 5002) for value in (1, 5, 2))
    with pytest.raises(DataError, match="5,001 inputs"):
        build_design(read_table(wide), Choices("1"))
    assert len(build_design(read_table(wide), Choices("1", exclude=("2",))).names) == 5000
    tall = "town,y\n" + "".join(f"t{row % 1000},{row % 7}\n" for row in range(20_000))
    with pytest.raises(DataError, match="'town' has 1,000 categories"):
        build_design(read_table(tall), Choices("y"))


def test_reading_can_be_cancelled():
    def cancel(_):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        read_table("x,y\n1,2\n3,4\n", progress=cancel)


def test_a_year_as_a_heading_and_every_digit_survive_a_workbook():
    table = read_table(workbook(Data=sheet([["x", 2023, "y"], [0.1 + 0.2, 5, 1], [1.2345678901234567e-9, 2, 4]])))
    assert table.names == ["x", "2023", "y"]
    assert table.columns[0].numbers.tolist() == [0.1 + 0.2, 1.2345678901234567e-9]


@pytest.mark.parametrize("value", ["", "<v/>", "<v></v>"])
def test_formulas_with_no_saved_values_are_named(value):
    rows = sheet([["x", "y", "z"], [1, 4, 0], [2, 3, 0], [5, 9, 0]])
    table = read_table(workbook(Data=rows.replace("<v>0</v>", f"<f>A2*2</f>{value}")))
    assert "formulas with no saved values" in build_design(table, Choices("y")).notes[0]
    with pytest.raises(DataError, match=r"'z' is empty.*no saved values"):
        build_design(table, Choices("z"))
    for saved in ("><f>A2*0</f><v>0</v>", ' t="str"><f>""</f><v></v>'):
        assert read_table(workbook(Data=rows.replace("><v>0</v>", saved))).notes == ()
