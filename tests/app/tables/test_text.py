"""Text tables as people save them give the clean file's numbers, or a message that names the fault."""

import csv
import io
import subprocess
import sys

import numpy as np
import pytest

from shrinkage_app.tables import (
    Choices,
    DataError,
    Kind,
    Reading,
    build_design,
    cells,
    default_response,
    read_table,
)
from shrinkage_app.tables.spelling import read_numbers

CLEAN = """name,day,size,price,colour,y
Ann Lee,2024-01-05,1.5,1234.5,red,3.25
Bob Ray,2024-02-15,-2.25,22345.75,blue,4.5
Cy Twe,2024-03-25,3,345.5,red,7
Di Oño,2024-04-05,0.125,4234,green,1.5
Ed Poe,2024-05-06,5.5,5234.25,blue,2
Fay Wu,2024-06-07,6.5,634.25,green,9
"""
ROWS = list(csv.reader(io.StringIO(CLEAN)))
X = [[1.5, 1234.5, 0, 0, 1], [-2.25, 22345.75, 1, 0, 0], [3, 345.5, 0, 0, 1], [0.125, 4234, 0, 1, 0]]
X += [[5.5, 5234.25, 1, 0, 0], [6.5, 634.25, 0, 1, 0]]
Y = [3.25, 4.5, 7, 1.5, 2, 9]


def saved(separator=",", price=str, number=str, **options):
    text = io.StringIO()
    rows = [[*row[:2], number(row[2]), number(price(row[3])), row[4], number(row[5])] for row in ROWS[1:]]
    csv.writer(text, delimiter=separator, **options).writerows([ROWS[0], *rows])
    return text.getvalue()


def grouped(text):
    return f"{float(text):,}"


def european(text):
    return text.translate(str.maketrans(".,", ",."))


def design(source, response="y", reading=None, **choices):
    return build_design(read_table(source, reading or Reading()), Choices(response, **choices))


SAME = {
    "pasted": CLEAN,
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")},
    **{f"separator {mark!r}": saved(mark) for mark in ";\t| "},
    **{f"decimal commas, {mark!r}": saved(mark, number=european) for mark in ";\t, "},
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "padded": CLEAN.replace(",", "  ,  "),
    "thousands commas": saved(price=grouped),
    "thousands points": saved(";", price=grouped, number=european),
    "thousands spaces": saved(";", price=lambda text: grouped(text).replace(",", "\xa0"), number=european),
    "thousands apostrophes": saved("\t", price=lambda text: grouped(text).replace(",", "'")),
    "currency": saved(price=lambda text: "$" + grouped(text)),
    "unit": saved(price=lambda text: text + " kg"),
    "typographic minus": CLEAN.replace("-2.25", "−2.25"),
    "accountant's minus": CLEAN.replace("-2.25", "(2.25)"),
    "title": "Sales, by shop\n\n" + CLEAN,
    "padded title": "Sales,,,,,\nRows,6,,,,\n,,,,,\n" + CLEAN,
    "remarks": "# made by a, b, c and d\n# on Monday\n" + CLEAN,
    "declared separator": "sep=;\n" + saved(";"),
    "group names": "Who,,Measures,Measures,,Result\n" + CLEAN,
    "units row": CLEAN.replace("y\n", "y\n,,cm,$,,kg\n", 1),
    "blank rows": CLEAN.replace("\n", "\n\n") + " \n" + ",,,,,\n" * 40,
    "blank columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "separator after each row": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "totals": CLEAN + "Total,,14.375,34028.25,,27.25\nSource: our survey\n",
    "subtotals": CLEAN.replace("Di O", "Subtotal,,2.25,23925.75,,14.75\nDi O"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "Markdown": "".join(f"| {' | '.join(row)} |\n" for row in [ROWS[0], ["---"] * 6, *ROWS[1:]]),
    "category in capitals": CLEAN.replace("red", "RED", 1),
    "line break in a cell": CLEAN.replace("Ann Lee", '"Ann\nLee"'),
    "inch mark": CLEAN.replace("Ann Lee", 'Ann 5" Lee'),
    "R's row names": CLEAN.replace("name,", "", 1),
    "other dates": CLEAN.replace("2024-01-05", "5 Jan 2024").replace("2024-02-15", "15/02/2024"),
}


@pytest.mark.parametrize("source", SAME.values(), ids=SAME)
@pytest.mark.parametrize("block", [cells.BLOCK_BYTES, 1])
def test_saved_another_way_gives_the_same_numbers(source, block, monkeypatch):
    monkeypatch.setattr(cells, "BLOCK_BYTES", block)
    made = design(source)
    assert made.names == ("size", "price", "colour=blue", "colour=green", "colour=red")
    assert (made.X.tolist(), made.y.tolist()) == (X, Y)


FAULTS = {
    "stray word": (CLEAN.replace("345.5", "lots"), "Row 4, column 'price': 'lots' is not a number"),
    "stray word in the first row": (CLEAN.replace("1234.5", "tbd"), "Row 2, column 'price': 'tbd'"),
    "stray word in the only numbers": ("g,y\na,tbd\nb,2\na,3\nb,4\n", "Row 2, column 'y': 'tbd'"),
    "stray word among 0 and 1": ("x,y\n0,1\n1,2\nyes,3\n0,4\n1,2\n", "Row 4, column 'x': 'yes'"),
    "many censored values": ("x,y\n" + "low,1\n" * 9 + "1.5,2\n2.5,3\n", "Row 2, column 'x': 'low'"),
    "below a title": ("Sales\n\n" + CLEAN.replace("345.5", "3x4"), "Row 6, column 'price'"),
    "one unit": (CLEAN.replace("4234", "4k"), "Row 5, column 'price': '4k' is not in the same unit"),
    "infinity": (CLEAN.replace("4234", "inf"), "Row 5, column 'price': 'inf' is too large"),
    "both marks": (saved(";").replace("634.25", "634,25"), "Row 7, column 'price': '634,25' .* decimal mark"),
    "leading zero": (saved(";").replace("634.25", "0,634"), "Row 7, column 'price': '0,634'"),
    "doubtful comma": ("x\ty\n1,234\t1\n987\t2\n", "Row 2, column 'x'.*Choose the decimal mark"),
    "doubtful point": ("x;y\n987;2\n1.234;1\n", "Row 3, column 'x'.*Choose the decimal mark"),
    "unquoted comma": (CLEAN.replace("4234", "4,234"), "Row 5 has 7 cells, but the header in row 1 has 6"),
    "unquoted commas throughout": ("x,y\n1,5,3\n7,25,4\n4,5,1\n", "Row 2 has 3 cells"),
    "gap between spaces": ("x z y n\n1 2 3 a\n4 6 b\n7 8 9 c\n1 1 1 d\n", "Row 3 has 3 cells"),
    "unclosed quotation": (CLEAN.replace("Cy", '"Cy'), "Row 4 opens a quotation mark"),
    "ditto marks": (CLEAN.replace("Bob Ray", '"').replace("Di Oño", '"'), "Row 3 opens a quotation mark"),
    "empty": (b"", "empty"),
    "only separators": (",,,\n" * 99, "no data|empty"),
    "header only": ("x,y\n", "no rows"),
    "one column": ("y\n1\n2\n3\n", "Only one column"),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither a workbook nor a table"),
    "JSON": ('[{"x": 1, "y": 2},\n{"x": 3, "y": 1}]', "neither a workbook nor a table"),
    "stray word in the last row": ("g,y\na,2\nb,4\na,9\nb,oops\n", "Row 5, column 'y': 'oops'"),
    "below the limit of detection": ("x,y\n<5,2\n<5,1\n<5,7\n7,2\n9,1\n", "Row 2, column 'x': '<5'"),
    "constant response": ("x,y\n1,2\n3,2\n5,2\n", "same in every row"),
    "no complete rows": ("x,z,y\n1,1,\n2,2,\n3,3,\n4,4,4\n", "at least 2 complete rows"),
}


@pytest.mark.parametrize(("source", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named(source, message):
    with pytest.raises(DataError, match=message):
        design(source)


@pytest.mark.parametrize("word", ["", "NA", "?", " n/a ", "NaN", "#DIV/0!", "."])
def test_a_missing_cell_drops_its_row_and_says_so(word):
    made = design(CLEAN.replace(",345.5", f",{word}"), gaps="drop")
    assert made.row_numbers.tolist() == [2, 3, 5, 6, 7]
    assert "Dropped 1 of 6 rows for a missing value in 'price' (row 4)." in made.notes


def test_a_faulty_column_can_be_mended_or_left_out():
    text = CLEAN.replace(",345.5", ",lots")
    assert design(text, exclude=("price",)).rows_dropped == 0
    assert design(text, reading=Reading(missing=("lots", "4234")), gaps="drop").row_numbers.tolist() == [2, 3, 6, 7]
    assert design("x,y\n1,1\n2,2\n10,3\n3+,4\n2,5\n", categorical=("x",)).names == ("x=1", "x=2", "x=3+", "x=10")


def test_the_user_settles_the_decimal_mark_and_the_header():
    text = "x\ty\n1,234\t1\n987\t2\n"
    assert design(text, reading=Reading(decimal=",")).X[0, 0] == 1.234
    assert design(text, reading=Reading(decimal=".")).X[0, 0] == 1234
    table = read_table("400,410\n1,2\n3,5\n", Reading(header_row=1))
    assert (table.names, [*table.preview().values()]) == (["400", "410"], [["1", "2"], ["3", "5"]])
    assert table.top_rows[0] == ("400", "410")


def test_a_late_decimal_comma_is_found():
    made = design("x;y\n" + "1;2\n3;4\n" * 200 + "2,5;1\n")
    assert made.X[-1, 0] == 2.5


@pytest.mark.parametrize(("last", "rows"), [("Average,4", 5), ("Average,2.75", 4)])
def test_average_can_be_a_grade(last, rows):
    assert len(design(f"grade,y\nGood,1\nGood,3\nPoor,2\nPoor,5\n{last}\n").y) == rows


def test_kinds_and_default_choices():
    rows = [
        f"{n},{900 - 7 * n},p{n},{n}/1/2024,{n % 3},{'1st' if n % 2 else '2nd'},,{'ok' if n < 3 else ''},{n * n}"
        for n in range(1, 13)
    ]
    table = read_table("\n".join([",CustomerID,who,when,x,class,none,remark,cost", *rows]))
    assert [column.kind for column in table.columns] == [
        *(Kind.ROW_NUMBER, Kind.ROW_NUMBER, Kind.NAME, Kind.DATE, Kind.NUMBER),
        *(Kind.CATEGORY, Kind.EMPTY, Kind.CATEGORY, Kind.NUMBER),
    ]
    made = build_design(table, Choices(default_response(table)))
    assert (made.response, made.names, made.rows_dropped) == ("cost", ("x", "class=2nd", "remark=ok"), 0)
    for name in ("column1", "CustomerID", "who", "when", "none"):
        assert any(note.startswith("Left out") and f"'{name}'" in note for note in made.notes)


def test_a_count_is_kept_when_it_is_the_only_input():
    assert design("dose,y\n1,2\n2,4\n3,5\n4,9\n5,9\n").names == ("dose",)


def test_letter_case_is_kept_where_it_is_the_only_difference():
    assert design("g,y\n" + "AA,1\nAa,2\naa,4\n" * 2).names == ("g=AA", "g=Aa", "g=aa")


def test_dates_on_request_and_a_response_of_two_categories():
    made = design("day,y\n1970-01-02,no\n1970-01-11 12:00,yes\n1970-02-01,no\n1970-02-02,yes\n", inputs=("day",))
    assert (made.X[:, 0].tolist(), made.y.tolist()) == ([1, 10.5, 31, 32], [0, 1, 0, 1])


def test_weights():
    made = design("x,w,y\n1,2,3\n5,0,1\n2,1,7\n", weights="w")
    assert (made.names, made.weights.tolist(), made.rows_dropped) == (("x",), [2, 1], 1)
    with pytest.raises(DataError, match="Row 3, column 'w': the weight -1 is negative"):
        design("x,w,y\n1,2,3\n5,-1,1\n2,1,7\n", weights="w")


@pytest.mark.parametrize("mark", ".,")
def test_spelled_numbers_match_python(mark):
    rng = np.random.default_rng(0)
    values = rng.normal(size=2000) * 10.0 ** rng.integers(-3, 9, 2000)
    texts = [format(value, rng.choice([",.2f", ".6e", ".17g", "+.0f"])) for value in values]
    read, _ = read_numbers([european(text) for text in texts] if mark == "," else texts, mark)
    assert read.tolist() == [float(text.replace(",", "")) for text in texts]


@pytest.mark.parametrize("seed", range(12))
def test_random_tables_read_back(seed, monkeypatch):
    monkeypatch.setattr(cells, "BLOCK_BYTES", 200)
    rng = np.random.default_rng(seed)
    values = (rng.normal(size=(rng.integers(6, 300), rng.integers(2, 9))) * 3000).round(2)
    separator, spell = ";\t|"[seed % 3], european if seed % 2 else str
    lines = [separator.join(spell(format(value, rng.choice([",", ""]))) for value in row) for row in values]
    table = read_table("\n".join(["A title", "", separator.join("abcdefgh"[: values.shape[1]]), *lines]))
    np.testing.assert_array_equal(np.column_stack([column.as_numbers() for column in table.columns]), values)


@pytest.mark.parametrize("separator", ",;")
def test_whole_rows_in_quotation_marks(separator):
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([line] for line in saved(separator, grouped).splitlines())
    assert design(text.getvalue()).X.tolist() == X


def test_accounting_format():
    made = design("cost\ty\n $ -   \t1\n $   1,200.50 \t2\n $ (3.25)\t4\n$-\t3\n")
    assert made.X[:, 0].tolist() == [0, 1200.5, -3.25, 0]


@pytest.mark.parametrize("spell", [str, european])
def test_every_digit_is_kept(spell):
    texts = ["0.000000000000000012345", "0.00012345678901234567", "0.30000000000000004", "123456789.12345678"]
    table = read_table("x;y\n" + "".join(f"{spell(text)};1\n" for text in texts))
    assert table.columns[0].numbers.tolist() == list(map(float, texts))


def test_the_preview_shows_the_last_rows_too():
    table = read_table("x,y\n\n" + "".join(f"{n},{n * n}\n" for n in range(30)))
    assert table.preview(2, last=2) == {3: ["0", "0"], 4: ["1", "1"], 31: ["28", "784"], 32: ["29", "841"]}


def test_the_choices_of_reading_load_without_numpy():
    code = "import sys; from shrinkage_app.tables import ENCODINGS, SEPARATOR_NAMES; print('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
