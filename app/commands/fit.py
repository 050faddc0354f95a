"""`shrinkage-lab fit`: from a file to a tuned model, in a terminal.

NumPy and pandas are imported only once there is work to do, so that `--help` is instant.
"""

import argparse
import contextlib
import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..modelling.options import DECLARED, PENALTIES, Option, Options
from ..tables import SEPARATOR_NAMES, DataError

if TYPE_CHECKING:
    from ..modelling import Model

_FLAGS = {"response": "--target", "lambdas": "--lambda", "missing": "--missing, --categorical or --exclude"}
_IN_ASCII = str.maketrans({"λ": "lambda", "α": "alpha", "÷": "/"})  # for a terminal that lacks them


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a CSV, TSV or space-separated table, a workbook, or - for stdin")
    parser.add_argument("--json", action="store_true", help="print JSON")

    add = parser.add_argument_group("columns", "A column is given by its name, or its position from 1.").add_argument
    many: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "NAME"}
    add("--target", metavar="NAME", help="the response (needed, except with --preview)")
    add("--inputs", **many, help="the inputs (default: all but row numbers, ids, names and dates)")
    add("--exclude", **many, help="columns to leave out")
    add("--categorical", **many, help="columns of numbers that stand for categories")
    add("--weights", metavar="NAME", help="the column of row weights")
    groups = "keep rows with the same value here together in every split (default: an id that repeats), or none"
    add("--groups", metavar="NAME", help=groups)
    gaps = "drop rows with a gap in a numeric input, or fill it with the mean (default: drop if that loses at most 5%%)"
    add("--gaps", choices=["drop", "fill"], help=gaps)
    add("--baseline", choices=["first"], help="give a category's first level no input, as textbooks do")

    add = parser.add_argument_group("reading", "By default these are found from the file.").add_argument
    add("--preview", action="store_true", help="show how the file is read, and fit nothing")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--encoding", metavar="NAME", help="of a text file, such as cp1251 (default: UTF-8, UTF-16 or Windows-1252)")
    add("--header-row", type=int, metavar="N", help="the row of column names, from 1; 0 for none")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--separator", choices=SEPARATOR_NAMES, help="what separates the cells")
    add(
        "--missing", nargs="+", action="extend", metavar="TEXT", help="more ways to write a missing value, such as -999"
    )

    add = parser.add_argument_group("the fit").add_argument
    add("--penalty", choices=PENALTIES, help="default: lasso; enet takes its lasso share from the response's spread")
    for name, option in DECLARED.items():
        add(_flag(name), dest=name, **_flag_settings(option))

    add = parser.add_argument_group("more results").add_argument
    add("--compare", action="store_true", help="compare five methods on the same held-out rows")
    add("--pair", nargs=2, metavar="INPUT", help="refit two inputs alone, and give their link to the lesson's figures")
    add("--save", type=Path, metavar="FOLDER", help="write CSV files and scripts there, overwriting nothing")


def _flag(setting: str) -> str:
    """The flag for a field of `Reading`, `Choices` or `Options`."""
    is_switch = setting in DECLARED and DECLARED[setting].kind is bool
    return _FLAGS.get(setting, ("--no-" if is_switch else "--") + setting.replace("_", "-"))


def _flag_settings(option: Option) -> dict[str, Any]:
    """Every flag defaults to None, so that what the user gave can be told apart."""
    text = option.help
    if option.kind is bool:
        settings: dict[str, Any] = {"action": "store_false", "default": None}
    elif option.kind is tuple:
        settings = {"action": "append", "type": float, "metavar": "X"}
        text += " One is fitted with no cross-validation; give the flag again to cross-validate several."
    else:
        number = {"type": option.kind, "metavar": "N" if option.kind is int else "X"}
        settings = {"choices": list(option.choices.values())} if option.choices else number
        text += "" if option.default is None else f" Default: {option.default}."
    text = text if option.kind is bool else f"{option.label}: {text[0].lower()}{text[1:]}"
    return settings | {"help": (text[0].lower() + text[1:].rstrip(".")).translate(_IN_ASCII)}


def run(args: argparse.Namespace) -> int:

    try:
        with _progress_line() as stage:
            record, text = _work(args, stage)
    except DataError as error:
        return _fail(f"{error} (see {_flag(error.setting)})" if error.setting else str(error))
    except OSError as error:
        return _fail(f"{error.strerror or error}: {str(error.filename or args.file)!r}")
    except KeyboardInterrupt:
        return _fail("Cancelled.", 130)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a terminal that lacks λ, or the user's alphabet
    try:
        print(json.dumps(record, indent=2) if args.json else text, flush=True)
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _fail(message: str, status: int = 1) -> int:
    print(f"shrinkage-lab fit: {message}", file=sys.stderr)
    return status


def _work(args: argparse.Namespace, stage: Callable[[str], Any]) -> tuple[dict[str, Any], str]:
    from .. import modelling, tables
    from ..modelling import report
    from ..tables.limits import listed

    options = _options(args)
    with contextlib.nullcontext(sys.stdin.buffer) if args.file == "-" else Path(args.file).open("rb") as file:
        data = file.read(tables.MAX_BYTES + 1)
    separator, missing = SEPARATOR_NAMES.get(args.separator), tuple(args.missing or ())
    reading = tables.Reading(args.sheet, args.header_row, args.decimal, separator, missing, args.encoding)
    table = tables.read_table(data, reading, progress=stage("Reading"))
    del data
    if args.preview:
        record = report.table_record(table)
        return record, report.table_text(record)
    if args.target is None:
        raise DataError(f"Name the response with --target. The columns are {listed(table.names, 12)}.")
    inputs, exclude, categorical = (tuple(names or ()) for names in (args.inputs, args.exclude, args.categorical))
    coding = {"gaps": args.gaps, "baseline": args.baseline, "groups": args.groups}
    choices = tables.Choices(args.target, inputs or None, args.weights, exclude, categorical, **coding)
    design = tables.build_design(table, choices)
    del table
    pair = modelling.refit_pair(design, args.pair[0], args.pair[1], options) if args.pair else None

    model = modelling.fit_model(design, options, progress=stage("Fitting"))
    record = modelling.model_record(model)
    parts = [report.model_text(record, options.method)]
    if args.compare:
        comparison = modelling.compare(design, options, progress=stage("Comparing"))
        record["comparison"] = modelling.comparison_record(comparison, model)
        parts.append(report.comparison_text(record["comparison"]))
    if pair:
        record["pair"] = asdict(pair) | {"link": f"/?{pair.query(model.path.l1_ratio, record['lambda'])}"}
        parts.append(f"{pair.note}\nOpen {record['pair']['link']}")
    if args.save:
        record["saved"] = _save(model, args.save, stage("Saving"))
        parts.append(f"Saved in {args.save}: {', '.join(record['saved'])}")
    return record, "\n\n".join(parts)


def _options(args: argparse.Namespace) -> Options:

    given = {name: value for name in DECLARED if (value := getattr(args, name)) is not None}
    if args.penalty:
        share = given.setdefault("l1_ratio", PENALTIES[args.penalty])
        if args.penalty != "enet" and share != PENALTIES[args.penalty]:
            raise DataError(
                f"--penalty {args.penalty} has a lasso share of {PENALTIES[args.penalty]:g}, not {share:g}."
            )
    if args.holdout is not None and args.folds is not None:
        raise DataError("Give --folds or --holdout, not both.")
    is_one_lambda = len(args.lambdas or ()) == 1
    if args.folds == 0 and not is_one_lambda:
        raise DataError("With no cross-validation to choose λ, give one.", "lambdas")
    if args.lambdas:
        given["lambdas"] = tuple(args.lambdas)
    if is_one_lambda and args.mc_reps is None:
        given.setdefault("folds", 0)
    return Options(**given)


def _save(model: "Model", folder: Path, progress: Callable[[float], object] | None) -> list[str]:
    from .. import modelling

    contents = {
        "coefficients.csv": modelling.coefficients_csv(model),
        "path.csv": modelling.path_csv(model),
        "predictions.csv": modelling.predictions_csv(model),
        modelling.DATA_FILE: modelling.data_csv(model, progress=progress),
        **{name: modelling.script(model, library).encode() for library, name in modelling.SCRIPT_FILES.items()},
    }
    for name in contents:
        if (folder / name).exists():
            raise DataError(f"{str(folder / name)!r} already exists, so nothing was saved.", "save")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return list(contents)


@contextlib.contextmanager
def _progress_line() -> Iterator[Callable[[str], Callable[[float], None] | None]]:
    """Gives each stage a progress function, which rewrites one line of a terminal and is silent elsewhere."""
    shown = ""

    def show(line: str) -> None:
        nonlocal shown
        if line != shown:
            print(f"\r{line:<{len(shown)}}", end="" if line else "\r", file=sys.stderr, flush=True)
            shown = line

    def stage(name: str) -> Callable[[float], None] | None:
        return (lambda fraction: show(f"{name} {fraction:4.0%}")) if sys.stderr.isatty() else None

    try:
        yield stage
    finally:
        show("")
