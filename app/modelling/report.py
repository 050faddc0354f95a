"""Results as text for a terminal."""

from collections.abc import Sequence
from typing import Any

from ..tables import SEPARATORS, Table
from .fitting import share_text

MOST_LISTED = 30  # inputs; of more, only the largest are printed
PREVIEWED = 3  # rows, at each end of a table


def model_text(record: dict[str, Any], method: str) -> str:
    """The record that `--json` prints, laid out to be read."""
    coef, standardized, cv = record["coef"], record["standardized_coef"], record["cv"]
    kept = [name for name, value in coef.items() if value]
    share = f" (lasso share {share_text(record['l1_ratio'])})" if method == "elastic net" else ""
    title = f"{method.capitalize()}{share} for {record['response']}: {record['rows_used']:,} rows, {len(coef):,} inputs"
    facts = [["λ", _number(record["lambda"])]]
    if cv:
        splits = f"holding out {cv['holdout']:.0%}" if cv["holdout"] else f"{cv['folds']} folds"
        splits += f" by {cv['groups']}" if cv["groups"] else ""
        splits += f", {cv['mc_reps']} times" if cv["mc_reps"] > 1 else ""
        facts = [
            ["Cross-validation", f"{splits}, seed {cv['seed']}"],
            ["λ, least error", _number(cv["lambda_min_mse"]) + " (chosen)" * (cv["rule"] == "min")],
            ["λ, one SE above", _number(cv["lambda_1se"]) + " (chosen)" * (cv["rule"] == "1se")],
            ["Cross-validated error", f"{_error(cv['mse'])} ± {_number(cv['se'], 3)}"],
        ]
    facts += [
        ["Training error", f"{_error(record['train_mse'])}, R² {record['r_squared']:.4f}"],
        ["Non-zero coefficients", f"{len(kept):,} of {len(coef):,}"],
    ]
    is_long = len(coef) > MOST_LISTED
    listed = sorted(kept, key=lambda name: -abs(standardized[name]))[:MOST_LISTED] if is_long else coef
    rows = [["input", "coefficient", "standardised"], ["(intercept)", _number(record["intercept"]), ""]]
    rows += [[name, _number(coef[name]), _number(standardized[name])] for name in listed]
    lines = [title, "", *_aligned(facts, left=(0, 1)), "", *_aligned(rows), ""]
    if is_long:
        lines.append(
            f"Largest first. Not shown: {len(kept) - len(listed):,} smaller and {len(coef) - len(kept):,} at 0; "
            "--json or --save gives them all."
        )
    lines.append(f"Standardised: the change in {record['response']} for one standard deviation of the input.")
    return "\n".join([*lines, *_notes(record["notes"])])


def comparison_text(record: dict[str, Any]) -> str:
    rows = [["method", "λ", "non-zero", "held-out RMSE", "MSE", "its standard error"]]
    for name, one in record["methods"].items():
        lam, mse = "" if one["lambda"] is None else _number(one["lambda"], 4), one["test_mse"]
        rows.append([name, lam, str(one["nonzero"]), _number(mse**0.5), _number(mse), _number(one["test_se"], 3)])
    rows.append(["no inputs", "", "0", _number(record["null_mse"] ** 0.5), _number(record["null_mse"]), ""])
    return "\n".join([*_aligned(rows), *_notes(record["notes"])])


def table_record(table: Table) -> dict[str, Any]:
    """How a file was read."""
    reading, cells = table.reading, list(table.preview(PREVIEWED, len(table.columns), last=PREVIEWED).values())
    return {
        "rows": len(table.row_numbers),
        "last_row": int(table.row_numbers[-1]),
        "sheet": reading.sheet,
        "encoding": None if table.sheets else reading.encoding,
        "separator": None if table.sheets else reading.separator,
        "header_row": reading.header_row,
        "decimal": reading.decimal,
        "columns": {
            column.name: {"kind": str(column.kind), "missing": int(column.missing.sum())}
            | {"first": list(shown[:PREVIEWED]), "last": list(shown[-PREVIEWED:])}
            for column, shown in zip(table.columns, zip(*cells, strict=True), strict=True)
        },
        "notes": [*table.notes, *(column.problem for column in table.columns if column.problem)],
    }


def table_text(record: dict[str, Any]) -> str:
    source = f"separated by {SEPARATORS[record['separator']]}" if record["separator"] else "from a workbook"
    header = f"header in row {record['header_row']}" if record["header_row"] else "no header"
    mark = f"decimal mark '{record['decimal']}'" if record["decimal"] else "decimal mark in doubt"
    encoding = "" if record["encoding"] in (None, "utf-8") else f", encoding {record['encoding']}"
    rows = [["column", "kind", "missing", "first values", f"last values, to row {record['last_row']:,}"]]
    for name, column in record["columns"].items():
        ends = (", ".join(map(_shortened, column[end])) for end in ("first", "last"))
        rows.append([name, column["kind"], str(column["missing"]), *ends])
    title = f"{record['rows']:,} rows {source}, {header}, {mark}{encoding}"
    return "\n".join([title, "", *_aligned(rows, left=(0, 1, 3, 4)), *_notes(record["notes"])])


def _shortened(cell: str) -> str:
    return f"{cell[:11]}…" if len(cell) > 12 else cell or "(empty)"


def _error(mse: float) -> str:
    return f"RMSE {_number(mse**0.5)}, MSE {_number(mse)}"


def _number(value: float, digits: int = 6) -> str:
    """Rounded, with large numbers written out as people write them."""
    return f"{float(f'{value:.{digits}g}'):,.12g}"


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
