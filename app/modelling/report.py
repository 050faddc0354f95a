"""Results as text for a terminal."""

from collections.abc import Sequence
from typing import Any

from ..tables import SEPARATORS, Table


def model_text(record: dict[str, Any], method: str) -> str:
    """The record that `--json` prints, laid out to be read."""
    coef, cv = record["coef"], record["cv"]
    share = f" (lasso share {record['l1_ratio']:g})" if method == "elastic net" else ""
    lines = [
        f"{method.capitalize()}{share} for {record['response']}: {record['rows_used']:,} rows, {len(coef):,} inputs"
    ]
    if cv:
        splits = f"holding out {cv['holdout']:.0%}" if cv["holdout"] else f"{cv['folds']} folds"
        repeated = f", {cv['mc_reps']} times" if cv["mc_reps"] > 1 else ""
        lines += [
            f"Cross-validation ({splits}{repeated}, seed {cv['seed']}): least error at λ = {cv['lambda_min_mse']:.6g}, "
            f"within one standard error up to λ = {cv['lambda_1se']:.6g}"
        ]
    error = f", cross-validated MSE {cv['mse']:.6g} ± {cv['se']:.3g}" if cv else ""
    lines += [
        f"At λ = {record['lambda']:.6g}: {sum(map(bool, coef.values())):,} non-zero, "
        f"training MSE {record['train_mse']:.6g}, R² {record['r_squared']:.4f}{error}",
        "",
    ]
    rows = [["input", "coefficient", "standardised"], ["(intercept)", f"{record['intercept']:.6g}", ""]]
    rows += [[name, f"{value:.6g}", f"{record['standardized_coef'][name]:.6g}"] for name, value in coef.items()]
    return "\n".join([*lines, *_aligned(rows), *_notes(record["notes"])])


def comparison_text(record: dict[str, Any]) -> str:
    rows = [["method", "λ", "non-zero", "held-out MSE", "standard error"]]
    for name, one in record["methods"].items():
        lam = "" if one["lambda"] is None else f"{one['lambda']:.4g}"
        rows.append([name, lam, str(one["nonzero"]), f"{one['test_mse']:.6g}", f"{one['test_se']:.3g}"])
    rows.append(["no inputs", "", "0", f"{record['null_mse']:.6g}", ""])
    return "\n".join([*_aligned(rows), *_notes(record["notes"])])


def table_record(table: Table) -> dict[str, Any]:
    """How a file was read."""
    reading, cells = table.reading, table.preview(3, len(table.columns), last=0).values()
    return {
        "rows": len(table.row_numbers),
        "sheet": reading.sheet,
        "separator": None if table.sheets else reading.separator,
        "header_row": reading.header_row,
        "decimal": reading.decimal,
        "columns": {
            column.name: {"kind": str(column.kind), "missing": int(column.missing.sum()), "first": list(first)}
            for column, first in zip(table.columns, zip(*cells, strict=True), strict=True)
        },
        "notes": [*table.notes, *(column.problem for column in table.columns if column.problem)],
    }


def table_text(record: dict[str, Any]) -> str:
    source = f"separated by {SEPARATORS[record['separator']]}" if record["separator"] else "from a workbook"
    header = f"header in row {record['header_row']}" if record["header_row"] else "no header"
    mark = f"decimal mark '{record['decimal']}'" if record["decimal"] else "decimal mark in doubt"
    rows = [["column", "kind", "missing", "first values"]]
    for name, column in record["columns"].items():
        rows.append([name, column["kind"], str(column["missing"]), ", ".join(cell[:20] for cell in column["first"])])
    lines = _aligned(rows, left=(0, 1, 3))
    return "\n".join([f"{record['rows']:,} rows {source}, {header}, {mark}", "", *lines, *_notes(record["notes"])])


def _aligned(rows: list[list[str]], left: Sequence[int] = (0,)) -> list[str]:
    widths = [min(max(map(len, column)), 40) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.ljust(widths[at]) if at in left else cell.rjust(widths[at]) for at, cell in enumerate(row)
        ).rstrip()
        for row in rows
    ]


def _notes(notes: list[str]) -> list[str]:
    return ["", *(f"Note: {note}" for note in notes)] if notes else []
