"""Small tables for the tests of fitting and of the scripts."""

import numpy as np

from shrinkage_app.tables import Choices, build_design, read_table, table_from_columns

NAMES = ["<b>x</b>", "$$x$$", "=1+1", 'a"b, é', "'same"]


def made(rows=50, weights=None, **columns):
    """Correlated inputs of unlike sizes, one of them constant, under awkward names."""
    rng = np.random.default_rng(1)
    X = rng.normal(size=(rows, 5)) * [1, 30, 0.01, 2, 0] + [0, 10, 0, 1, 0]
    X[:, 1] += 20 * X[:, 0]
    y = 40 + X @ [9, -0.4, 0, 2, 0] + 6 * rng.normal(size=rows)
    table = table_from_columns(dict(zip(NAMES, X.T, strict=True)) | {"y": y, "w": rng.uniform(0.2, 3, rows)} | columns)
    return build_design(table, Choices("y", weights=weights, exclude=() if weights else ("w",)))


def of_columns(**columns):
    return build_design(table_from_columns(columns), Choices("y"))


def clinic_text(separator=";", decimal=","):
    """30 patients seen 2 to 4 times: a category of three levels, gaps in `dose`, and a response in large numbers."""
    rng, rows = np.random.default_rng(2), [["patient_id", "town", "dose", "age", "y"]]
    for patient in range(30):
        town, age, own = rng.integers(3), rng.uniform(20, 80), rng.normal()
        for dose in rng.uniform(0, 5, rng.integers(2, 5)):
            y = 1e4 * (town**2 + dose + own + 0.1 * rng.normal())
            shown = "" if rng.random() < 0.2 else f"{dose:.2f}"
            rows.append([f"P{patient}", ["Ash", "Elm", "Oak"][town], shown, f"{age:.1f}", f"{y:.2f}"])
    return "\n".join(separator.join(row).replace(".", decimal) for row in rows)


def clinic(*form):
    return build_design(read_table(clinic_text(*form)), Choices("y"))
