"""Results as CSV that is safe to open in a spreadsheet, and as a record for JSON."""

import io
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from shrinkage_core.arrays import Array
from shrinkage_core.comparison import Comparison
from shrinkage_core.progress import Progress

from ..tables import Design
from .fitting import Model, comparison_notes

_CELLS_AT_ONCE = 20_000
# A spreadsheet that expects the other separator starts a new cell after each of those, quoted or not.
_FORMULA_START = {
    separator: re.compile(rf"""^(?=')|(?:^|(?<={other}))(?=[\s"]*[-=+@＝＋－＠])""")
    for separator, other in (",;", ";,")
}


def csv_form(design: Design) -> tuple[str, str]:
    """The separator and decimal mark of the downloads: those that the user's own spreadsheet writes, and so expects."""
    decimal = design.reading.decimal or "."
    return ";" if decimal == "," or design.reading.separator == ";" else ",", decimal


def as_text_cell(text: str, separator: str = ",") -> str:
    """A quoted cell, with an apostrophe before anything that a spreadsheet would run as a formula."""
    return '"' + _FORMULA_START[separator].sub("'", text).replace('"', '""') + '"'


def coefficients_csv(model: Model, index: int | None = None) -> bytes:
    path, index = model.path, model.at(index)
    coef = np.append(path.intercept[index], path.coef[:, index])
    standardized = np.append(path.y_mean if model.options.intercept else 0, model.standardized_coef()[:, index])
    columns = [coef, standardized, np.full(len(coef), path.lambdas[index])]
    header = ["input", "coefficient", "standardised", "lambda"]
    return _csv(model, header, columns, labels=["(intercept)", *model.design.names])


def path_csv(model: Model, *, progress: Progress | None = None) -> bytes:
    """A row for each λ, ascending, with the coefficients in the data's units."""
    path = model.path
    about = {"lambda": path.lambdas, "df": path.df, "training mse": path.train_mse}
    if path.se is not None:
        about |= {"cv mse": path.mse, "cv se": path.se}
    about["(intercept)"] = path.intercept
    return _csv(model, [*about, *model.design.names], [*about.values(), path.coef.T], progress=progress)


def predictions_csv(model: Model, index: int | None = None, *, progress: Progress | None = None) -> bytes:
    design, fitted = model.design, model.fitted(index)
    columns = [design.row_numbers, design.y, fitted, design.y - fitted]
    return _csv(model, ["row", "actual", "fitted", "residual"], columns, progress=progress)


def data_csv(model: Model, *, progress: Progress | None = None) -> bytes:
    """The table as fitted, which the scripts read: row, response, weight, one fold column a repetition, inputs."""
    design, folds = model.design, model.fold_labels()
    weights = np.ones(len(design.y)) if design.weights is None else design.weights
    header = ["(row)", design.response, design.weights_name or "(weight)"]
    header += [f"(fold {repetition + 1})" for repetition in range(folds.shape[1])]
    return _csv(
        model, [*header, *design.names], [design.row_numbers, design.y, weights, folds, design.X], progress=progress
    )


def _csv(
    model: Model,
    header: Sequence[str],
    columns: Sequence[Any],
    labels: Sequence[str] = (),
    progress: Progress | None = None,
) -> bytes:
    """Numbers are written in full, so that they read back exactly."""
    out, (separator, decimal) = io.BytesIO(), csv_form(model.design)
    names = separator.join(as_text_cell(name, separator) for name in header)
    out.write(f"{names}\r\n".encode("utf-8-sig"))  # Excel needs the mark to see UTF-8
    rows, step = len(columns[0]), max(1, _CELLS_AT_ONCE // len(header))
    for start in range(0, rows, step):
        block: Array = np.column_stack([column[start : start + step] for column in columns]) + 0.0  # no -0
        lines = [separator.join(map(repr, row)) for row in block.tolist()]
        lines = [line.replace(f".0{separator}", separator).removesuffix(".0").replace(".", decimal) for line in lines]
        if labels:
            cells = (as_text_cell(label, separator) for label in labels[start:])
            lines = [f"{cell}{separator}{line}" for cell, line in zip(cells, lines, strict=False)]
        out.write("\r\n".join([*lines, ""]).encode())
        if progress:
            progress(min(1, (start + step) / rows))
    return out.getvalue()


def model_record(model: Model, index: int | None = None) -> dict[str, Any]:
    """One fit, as `shrinkage-lab fit --json` prints it. Other programs read these keys, so they stay."""
    design, path, index = model.design, model.path, model.at(index)

    def by_name(values: Array) -> dict[str, float]:
        return dict(zip(design.names, (values[:, index] + 0.0).tolist(), strict=True))

    record = {
        "response": design.response,
        "rows_used": path.rows_used,
        "rows_dropped": design.rows_dropped,
        "l1_ratio": path.l1_ratio,
        "lambda": float(path.lambdas[index]),
        "df": path.df[index].item(),
        "intercept": float(path.intercept[index]) + 0.0,
        "coef": by_name(path.coef),
        "standardized_coef": by_name(model.standardized_coef()),
        "train_mse": float(path.train_mse[index]),
        "r_squared": model.r_squared(index),
        "cv": None,
        "notes": list(model.notes),
    }
    if path.se is not None:
        record["cv"] = {
            "folds": model.folds,
            "mc_reps": model.options.mc_reps,
            "holdout": model.options.holdout,
            "seed": model.options.seed,
            "rule": model.options.rule,
            "groups": design.groups_name,
            "lambda_min_mse": path.lambda_min_mse,
            "lambda_1se": path.lambda_1se,
            "mse": float(path.mse[index]),
            "se": float(path.se[index]),
        }
    return record


def comparison_record(comparison: Comparison, model: Model) -> dict[str, Any]:
    methods = {
        one.name: {"lambda": one.lam, "nonzero": one.nonzero}
        | {"test_mse": one.test_mse, "test_se": one.test_se, "gap_se": one.gap_se}
        for one in comparison.contenders
    }
    return {
        "train_rows": len(comparison.train),
        "test_rows": len(comparison.test),
        "null_mse": comparison.null_mse,
        "best": comparison.best.name,
        "methods": methods,
        "notes": comparison_notes(comparison, model.design),
    }
