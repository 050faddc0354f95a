"""Rows that sum up others are skipped, and rows that only share their labels are kept."""

import numpy as np
import pandas as pd
import pytest

from shrinkage_app.tables import read_table

STATISTICS = {"Total": "sum", "Average": "mean", "Min": "min", "Max": "max", "SD": "std", "Count": "count"}


def houses(labels, seed=0, columns=("area", "rooms", "price")):
    rng, size = np.random.default_rng(seed), len(labels)
    numbers = {"area": rng.integers(40, 200, size), "rooms": rng.integers(1, 6, size), "price": rng.gamma(9, 20, size)}
    return pd.DataFrame({"label": labels} | {name: numbers[name].round(1) for name in columns})


def summary(data, names, prefix=""):
    rows = [data.iloc[:, 1:].agg(STATISTICS[name]).round(2).to_dict() for name in names]
    return pd.DataFrame([{"label": prefix + name} | row for name, row in zip(names, rows, strict=True)])


def labels_read(*frames):
    return [row[0] for row in read_table(pd.concat(frames).to_csv(index=False)).preview(1000).values()]


@pytest.mark.parametrize("seed", range(20))
def test_summaries_in_any_order_below_or_above_the_data(seed):
    rng = np.random.default_rng(seed)
    data = houses(["North", "South"] * 15, seed)
    extra = summary(data, rng.permutation(list(STATISTICS))[: rng.integers(1, 7)].tolist())
    assert labels_read(*[data, extra][:: 1 if seed % 4 else -1]) == list(data.label)


@pytest.mark.parametrize("names", [["Total"], ["Average"], ["Min", "Max"], list(STATISTICS)])
@pytest.mark.parametrize("prefixed", [True, False])
@pytest.mark.parametrize("columns", [("price",), ("area", "rooms", "price")])
def test_summaries_between_groups(names, prefixed, columns):
    groups = [houses([town] * 8, seed, columns) for seed, town in enumerate(["North", "South", "West"])]
    frames = [frame for data in groups for frame in (data, summary(data, names, f"{data.label[0]} " * prefixed))]
    data = pd.concat(groups)
    assert labels_read(*frames, summary(data, names)) == list(data.label)


@pytest.mark.parametrize(
    "labels",
    [
        ["Good", "Poor", "Average", "Above Average", "Average"] * 8,
        ["Ann", "Bob", "Max", "Eve", "Joe", "Kim", "Lea", "Ned"],
        ["Ann", "Bob", "Eve", "Joe", "Kim", "Lea", "Min", "Max"],
        ["Alien", "Mad Max", "Heat", "Mean Girls", "The Sum of All Fears", "Up", "Jaws", "Total Recall"],
        ["AK", "CA", "ND", "NY", "OH", "OR", "SC", "SD"],
        ["Partial", "Total"] * 15,
        ["Pro", "Pro Max", "Max"] * 9,
        ["Y", "N"] * 9,
    ],
    ids=lambda labels: labels[-1],
)
@pytest.mark.parametrize("seed", range(3))
def test_ordinary_labels_are_data(labels, seed):
    data = houses(labels, seed)
    assert labels_read(data) == labels
    assert labels_read(data, summary(data, ["Total", "Average", "Max"])) == labels


def test_a_total_that_is_out_of_date():
    data = houses(["North", "South"] * 10)
    assert labels_read(data[1:], summary(data, ["Total"])) == list(data.label[1:])
    assert labels_read(data[1:9], summary(data, ["Total"], "North "), data[9:]) == list(data.label[1:])


def test_a_company_named_total():
    assert len(read_table("firm,wells,sales\nBP,30,5.5\nEni,12,2.5\nShell,45,8\nTotal,28,6.1\n").row_numbers) == 4


def test_a_label_in_a_column_of_numbers_or_below_a_blank_row():
    for foot in ("Average,99", "Total,3", "\nMax,12"):
        assert read_table(f"year,y\n2001,4\n2002,7\n2004,5\n{foot}\n").row_numbers.tolist() == [2, 3, 4]


def test_an_unlabelled_row_is_data_though_it_equals_the_sum():
    assert len(read_table("a,y\n1,2\n3,1\n2,2\n1,4\n7,9\n").row_numbers) == 5


def test_subtotals_of_a_numeric_key():
    table = read_table("year,time,y\n2001,5 min,4\n2001,6 min,7\n2001 Total,,11\n2002,2 min,5\n2002 Total,,5\n")
    assert table.row_numbers.tolist() == [2, 3, 5]
