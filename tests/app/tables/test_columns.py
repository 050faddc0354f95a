"""What kind each column is, and how gaps, categories and ids enter the fit."""

import numpy as np
import pandas as pd
import pytest

import shrinkage_core as sc
from shrinkage_app.tables import Choices, DataError, Kind, Reading, build_design, default_groups, read_table

ROWS = 120
NOISE = np.random.default_rng(0).normal(size=(2, ROWS)).round(3)
COUNT, REPEATED = list(range(1, ROWS + 1)), list(range(101, 131))


def table(reading=None, **columns):
    """Each column's cells are repeated to fill the rows, beside an input x and a response y."""
    cells = {name: (list(values) * ROWS)[:ROWS] for name, values in ({"x": NOISE[0], "y": NOISE[1]} | columns).items()}
    return read_table(pd.DataFrame(cells, dtype=object).to_csv(index=False), reading or Reading())


def with_gaps(values, rows):
    return ["" if row in rows else value for row, value in enumerate(values)]


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("type", ["1Fam", "1Fam", "1Fam", "2fmCon", "Duplex"], Kind.CATEGORY),
        ("style", ["1Story", "2Story", "1.5Fin"], Kind.CATEGORY),
        ("status", ["1. Never Married", "2. Married", "2. Married", "3. Separated"], Kind.CATEGORY),
        ("children", [0, 1, 2] * 39 + [0, 1, "3+"], Kind.CATEGORY),
        ("mood", ["1 - Low", 2, 3, 4, "5 - High"], Kind.CATEGORY),
        ("band", ["10-19", "20-29", "10-14", "5-9"], Kind.CATEGORY),
        ("code", ["20-30-40", "50-60-70"], Kind.CATEGORY),
        ("shop", ["1 Market", "2 Junction", "3 Mayfair"], Kind.CATEGORY),
        ("mass", ["1 kg", "2kg", "3 kg"], Kind.NUMBER),
        ("day", ["5 March 2024", "Jan 3, 2024", "31.12.2023", "2024-02-29 10:30"], Kind.DATE),
        ("Revenue per month", [26913, 31357, 30840], Kind.NUMBER),
        ("month", COUNT, Kind.NUMBER),
        ("week number", COUNT, Kind.NUMBER),
        ("index", [n * n for n in COUNT], Kind.NUMBER),
        *[(name, COUNT, Kind.ROW_NUMBER) for name in ("", "#", "No.", "S.No", "Order", "row", "PassengerId")],
        *[(name, REPEATED, Kind.ID) for name in ("patient_id", "Subject", "customer number", "ID", "userId")],
        ("subject", [f"S{n}" for n in REPEATED], Kind.ID),
        ("patient", [f"Ann {letter}" for letter in "abcdefghijkl"], Kind.ID),
        ("subject", [f"History of {letter}" for letter in "abcdefghijkl"], Kind.CATEGORY),
        *[(name, [f"place {n}" for n in range(50)], Kind.CATEGORY) for name in ("Neighborhood", "state", "country")],
        *[(name, REPEATED, Kind.NUMBER) for name in ("age", "paid", "customers", "number of patients", "LIPID")],
        ("site_id", [1, 2, 3], Kind.NUMBER),
        ("pool", ["NA"] * 110 + ["Good", "Fair"] * 5, Kind.CATEGORY),
    ],
)
def test_kinds(name, cells, kind):
    column = table(**{name: cells}).columns[2]
    assert (column.kind, column.problem) == (kind, "")


@pytest.mark.parametrize("stray", [["tbd"], ["unknown"] * 30, ["3+"], ["12 kg"]])
def test_a_stray_word_among_many_numbers_is_refused_with_its_row(stray):
    with pytest.raises(DataError, match="Row 42, column 'a'"):
        build_design(table(a=[*COUNT[:40], *stray, *COUNT]), Choices("y"))


def test_a_response_of_a_few_numbers_and_a_word_names_the_row():
    with pytest.raises(DataError, match="row 5 has 'unsure'"):
        build_design(table(y=[1, 2, 3, "unsure"]), Choices("y"))


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["EU", "NA", "APAC"], ["APAC", "EU", "NA"]),
        (["+", "-"], ["-"]),
        (["yes", "no"], ["yes"]),
        (["yes", "no", ""], ["no", "yes", "(missing)"]),
        (["yes", "", ""], ["yes"]),
        (["NA"] * 110 + ["Good", "Fair"] * 5, ["Fair", "Good", "(missing)"]),
    ],
)
@pytest.mark.parametrize("gaps", [None, "drop"])
def test_levels(cells, levels, gaps):
    made = build_design(table(a=cells), Choices("y", gaps=gaps))
    assert (made.names[1:], made.rows_dropped) == (tuple(f"a={level}" for level in levels), 0)
    written = [cell if cell in levels or "(missing)" not in levels else "(missing)" for cell in (cells * ROWS)[:ROWS]]
    np.testing.assert_array_equal(made.X[:, 1:], np.array(written)[:, None] == levels)


def test_the_users_own_missing_words_join_the_gaps():
    made = build_design(table(Reading(missing=("unknown",)), a=["p", "q", "", "unknown"]), Choices("y"))
    assert made.names == ("x", "a=p", "a=q", "a=(missing)")


def test_renaming_a_level_changes_no_prediction():
    def predictions(first, baseline):
        made = build_design(table(y=NOISE[1] + [3, 0, -1] * 40, a=[first, "b", "c"]), Choices("y", baseline=baseline))
        return sc.lasso(made.X, made.y, lambdas=[0.3]).predict(made.X)

    np.testing.assert_allclose(predictions("a", None), predictions("z", None), atol=1e-6)
    assert not np.allclose(predictions("a", "first"), predictions("z", "first"), atol=0.01)
    assert build_design(table(a=["a", "b", "c"]), Choices("y", baseline="first")).names == ("x", "a=b", "a=c")


@pytest.mark.parametrize(
    ("count", "gaps", "is_filled"), [(5, None, False), (6, None, True), (5, "fill", True), (70, "drop", False)]
)
def test_gaps_cost_at_most_a_twentieth_of_the_rows_with_a_response(count, gaps, is_filled):
    x, y = with_gaps(NOISE[0], range(10, 20 + count)), with_gaps(NOISE[1], range(20))
    made, known = build_design(table(x=x, y=y), Choices("y", gaps=gaps)), NOISE[0, 20 + count :]
    if is_filled:
        assert made.names == ("x", "x was missing")
        np.testing.assert_allclose(made.X, [[known.mean(), 1]] * count + [[value, 0] for value in known])
    else:
        assert (made.names, made.X[:, 0].tolist()) == (("x",), known.tolist())


def test_a_weight_counts_as_that_many_rows_in_the_mean():
    made = build_design(read_table("x,w,y\n1,3,2\n5,1,1\n,1,7\n"), Choices("y", weights="w"))
    assert made.X[:, 0].tolist() == [1, 5, 2]


@pytest.mark.parametrize(("cells", "y"), [(["no", "yes", "NA"], [0, 1]), (["+", "-", ""], [0, 1])])
def test_a_gap_in_a_response_of_categories_is_no_level(cells, y):
    assert build_design(table(y=cells), Choices("y")).y.tolist() == y * 40


def test_a_repeating_id_groups_the_rows_and_is_no_input():
    made = build_design(table(store_id=range(40), patient_id=REPEATED, y=with_gaps(NOISE[1], [0])), Choices("y"))
    assert (made.names, made.groups_name) == (("x",), "patient_id")
    patients = np.arange(1, ROWS) % 30
    np.testing.assert_array_equal(made.groups[:, None] == made.groups, patients[:, None] == patients)


def test_groups_can_be_chosen_or_turned_off():
    read = table(id=REPEATED, clinic=["a", "b", "c", ""])
    assert (default_groups(read), default_groups(read, "id")) == ("id", None)
    by_clinic = build_design(read, Choices("y", groups="4"))
    assert (by_clinic.names, by_clinic.groups_name, by_clinic.groups.max() + 1) == (("x",), "clinic", 3 + 30)
    for choices in (Choices("y", groups="none"), Choices("y", inputs=("x", "id")), Choices("y", categorical=("id",))):
        assert build_design(read, choices).groups is None
    assert build_design(table(none=[1, 2]), Choices("y", groups="none")).groups_name == "none"


@pytest.mark.parametrize(("setting", "value"), [("groups", "y"), ("groups", "same"), ("groups", "?"), ("gaps", "keep")])
def test_a_wrong_choice_names_its_setting(setting, value):
    with pytest.raises(DataError) as caught:
        build_design(table(same=[1]), Choices("y", **{setting: value}))
    assert caught.value.setting == setting


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("labels", [["1. Single", "2. Married", "3. Widowed"], ["1Story", "1.5Fin", "2Story"]])
def test_labels_keep_their_spelling_under_either_decimal_mark(labels, mark):
    text = "a;y\n" + "".join(f"{label};{n}{mark}5\n" for n, label in enumerate(labels * 4))
    assert set(build_design(read_table(text, Reading(decimal=mark)), Choices("y")).names) == {f"a={x}" for x in labels}
