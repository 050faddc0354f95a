"""The header is told from titles, units and data, and its names are read."""

import pytest

from shrinkage_app.tables import (
    Choices,
    build_design,
    read_table,
)


def test_no_header_with_spaces_and_a_quoted_name():
    table = read_table(
        "".join(f'{n}.5   {n * n}   {"?" if n == 3 else 7 - n}.\t"car no {n}"\n' for n in range(6)).replace("?.", "?")
    )
    made = build_design(table, Choices("1", gaps="drop"))
    assert (made.response, made.names, made.y.tolist()) == (
        "column1",
        ("column2", "column3"),
        [0.5, 1.5, 2.5, 4.5, 5.5],
    )
    assert "No header" in made.notes[0]


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("x,x,,x (2)", ["x", "x (3)", "column3", "x (2)"]),
        ('<b>x</b>,$$x$$,=1+1,a"b', ["<b>x</b>", "$$x$$", "=1+1", 'a"b']),
        ("0,1,2,3", ["0", "1", "2", "3"]),
        ("2020,2021,2022,2023", ["2020", "2021", "2022", "2023"]),
        ("400,410,420,430", ["400", "410", "420", "430"]),
        ("400,410,420,fat", ["400", "410", "420", "fat"]),
    ],
)
def test_headers(header, names):
    table = read_table(header + "\n5,2,3,4\n1,7,3,9\n2,2,8,4\n")
    assert (table.names, len(table.row_numbers)) == (names, 3)


@pytest.mark.parametrize(
    "text",
    [
        "My nice data\nmass z y\n1 2 3\n4 5 7\n2 2 9\n",
        "mass z y\nkg m s\n1 2 3\n4 5 7\n2 2 9\n",
        "# mass z y\n1 2 3\n4 5 7\n2 2 9\n",
        "# mass,z,y\n1,2,3\n4,5,7\n2,2,9\n",
        "mass   the z   y\n1   2   3\n4   5   7\n2   2   9\n",
        "mass\t\tz\ty\n1\t\t2\t3\n4.00000000\t5\t7\n2\t\t2\t9\n",
        "Title,Ours,Today\nRows,3,Columns\nmass,z,y\n1,2,3\n4,5,7\n2,2,9\n",
        "mass,z,y\nHow heavy?,How far?,How good?\n1,2,3\n4,5,7\n2,2,9\n",
    ],
)
def test_the_header_is_told_from_its_neighbours(text):
    table = read_table(text)
    assert (table.names[::2], [*table.preview().values()]) == (
        ["mass", "y"],
        [["1", "2", "3"], ["4", "5", "7"], ["2", "2", "9"]],
    )


@pytest.mark.parametrize("answers", ["yes,no,{}", "{0},3,{0}"])
def test_a_survey_keeps_its_first_header(answers):
    ids = ",".join(f'"{{""ImportId"":""QID{n}""}}"' for n in range(3))
    rows = [answers.format(n * n) for n in range(9)]
    table = read_table("\n".join(["Q1,Q2,Q3", "Do you cook?,And bake?,How often?", ids, *rows]))
    assert (table.names, table.row_numbers[0]) == (["Q1", "Q2", "Q3"], 4)


@pytest.mark.parametrize("separator", ",; ")
def test_a_wide_table_with_quoted_names(separator):
    rows = [[f'"gene {n:03}"' for n in range(900)], *([f"{n % row}.25" for n in range(900)] for row in range(2, 50))]
    table = read_table("\n".join(map(separator.join, rows)))
    assert (len(table.names), table.reading.separator) == (900, separator)
