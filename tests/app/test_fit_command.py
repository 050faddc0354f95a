import argparse
import io
import json
import subprocess
import sys

import numpy as np
import pytest
from made_tables import clinic_text

from shrinkage_app.commands import fit as fit_command

# x and z are standardised and orthogonal, and y = 10 + 3x + 0.5z ± 1, so lasso is a soft threshold by hand.
TABLE = "Our survey\n\nx;z;y\n" + "".join(
    f"{x};{z};{10 + 3 * x + 0.5 * z + noise}\n".replace(".", ",") for x in (1, -1) for z in (1, -1) for noise in (1, -1)
)


@pytest.fixture
def fit(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(TABLE + "1;1;?\n")

    def run(arguments):
        parser = argparse.ArgumentParser()
        fit_command.add_arguments(parser)
        return fit_command.run(parser.parse_args(arguments.split())), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("penalty", "coef"), [("", [2, 0]), ("--penalty ridge", [1.5, 0.25]), ("--penalty enet", [2.5 / 1.5, 0])]
)
def test_json_at_a_given_lambda(fit, penalty, coef):
    status, out, err = fit(f"--lambda 1 t.csv --target Y --json {penalty}")
    record = json.loads(out)
    assert (status, err, record["rows_used"], record["rows_dropped"], record["cv"]) == (0, "", 8, 1, None)
    assert list(record["coef"]) == ["x", "z"]
    assert [record["intercept"], *record["coef"].values()] == pytest.approx([10, *coef])


def test_the_readable_table(fit):
    out = fit("t.csv --target y --lambda 1")[1]
    assert [line.split() for line in out.splitlines()[7:10]] == [
        ["(intercept)", "10"],
        ["x", "2", "2"],
        ["z", "0", "0"],
    ]
    assert "Dropped 1 of 9 rows" in out


@pytest.mark.parametrize(("rule", "key"), [("", "lambda_min_mse"), ("--rule 1se", "lambda_1se")])
def test_it_cross_validates_by_default(fit, rule, key):
    record = json.loads(fit(f"t.csv --target y --json {rule}")[1])
    assert record["lambda"] == record["cv"][key]
    assert record["coef"]["x"] == pytest.approx(3 - record["lambda"])


def test_comparison_pair_and_saved_files(fit, tmp_path):
    record = json.loads(fit("t.csv --target y --compare --pair x z --save out --json")[1])
    assert len(record["comparison"]["methods"]) == 5
    assert [record["pair"][key] for key in ("rho", "b1", "b2", "y_factor")] == pytest.approx([0, 1.5, 0.25, 0.5])
    assert sorted(record["saved"]) == sorted(path.name for path in (tmp_path / "out").iterdir())
    before = (tmp_path / "out/coefficients.csv").read_bytes()
    assert fit("t.csv --target y --lambda 2 --save out")[0] == 1
    assert (tmp_path / "out/coefficients.csv").read_bytes() == before
    assert "forward stepwise" in fit("t.csv --target y --compare")[1]


def test_preview_of_standard_input(fit, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TABLE.encode())))
    assert fit("- --preview")[1].startswith("8 rows separated by semicolons, header in row 3, decimal mark ','")


def test_the_preview_shows_the_last_rows_and_the_encoding(fit, tmp_path):
    (tmp_path / "r.csv").write_text("рост,доход\n" + "".join(f"{7 * n},{n * n}\n" for n in range(9)), "cp1251")
    record = json.loads(fit("r.csv --preview --encoding cp1251 --json")[1])
    assert (record["encoding"], record["columns"]["доход"]["last"]) == ("cp1251", ["36", "49", "64"])
    out = fit("r.csv --preview --encoding cp1251")[1]
    assert "encoding cp1251" in out
    assert "36, 49, 64" in out


def test_gaps_baseline_and_groups(fit, tmp_path):
    (tmp_path / "c.csv").write_text(text := clinic_text())
    rows = text.count("\n")
    usual, apart, old = (
        json.loads(fit(f"c.csv --target y --json {flags}")[1])
        for flags in ("", "--groups none", "--gaps drop --baseline first")
    )
    assert list(usual["coef"]) == ["town=Ash", "town=Elm", "town=Oak", "dose", "dose was missing", "age"]
    assert list(old["coef"]) == ["town=Elm", "town=Oak", "dose", "age"]
    assert (usual["rows_used"], old["rows_used"]) == (rows, rows - text.count(";;"))
    assert (usual["cv"]["groups"], apart["cv"]["groups"]) == ("patient_id", None)
    assert "3 folds by town" in fit("c.csv --target y --groups town")[1]


def test_of_many_inputs_the_largest_are_listed(fit, tmp_path):
    X = np.random.default_rng(0).normal(size=(90, 40))
    table, header = (
        np.column_stack([X, 1e5 * X[:, 20] + 1e6 * X[:, 39]]),
        " ".join([*map("x{}".format, range(40)), "y"]),
    )
    np.savetxt(tmp_path / "wide.txt", table, header=header, comments="")
    lines = fit("wide.txt --target y --lambda 1000")[1].splitlines()
    assert [line.split()[0] for line in lines[8:10]] == ["x39", "x20"]
    assert "0 smaller and 38 at 0" in lines[11]


def test_the_elastic_nets_share_is_said(fit):
    spread = (3**2 + 0.5**2 + 1) ** 0.5
    assert json.loads(fit("t.csv --target y --penalty enet --json")[1])["l1_ratio"] == pytest.approx(
        spread / (1 + spread)
    )
    assert "(lasso share 0.762)" in fit("t.csv --target y --penalty enet")[1]
    assert "(lasso share 0.3)" in fit("t.csv --target y --penalty enet --l1-ratio 0.3")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.csv --target y", "No such file"),
        ("t.csv", "--target"),
        ("t.csv --target price", "no column 'price'. The columns are 'x', 'z', 'y'"),
        ("t.csv --target y --decimal .", "Row 4, column 'y': '14,5' is not a number"),
        ("t.csv --target y --lambda -1", "(see --lambda)"),
        ("t.csv --target y --penalty ridge --l1-ratio 0.5", "lasso share of 0"),
        ("t.csv --target y --folds 0", "give one"),
        ("t.csv --target y --folds 4 --mc-reps 900", "limit is 100,000"),
        ("t.csv --target y --sheet Data", "not a workbook"),
        ("t.csv --target y --encoding klingon", "(see --encoding)"),
        ("t.csv --target y --groups x", "3 groups, but there are 2"),
    ],
)
def test_bad_input_gets_one_line(fit, arguments, message):
    status, out, err = fit(arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_progress_shows_on_a_terminal_and_is_wiped(fit, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    err = fit("t.csv --target y")[2]
    assert "\rFitting 100%" in err
    assert err.endswith(" \r")


def test_it_imports_little(fit):
    code = (
        "import argparse, sys; from shrinkage_app.commands import fit as command;"
        "parser = argparse.ArgumentParser(); command.add_arguments(parser);"
        "assert parser.format_help().isascii() and not {'numpy', 'param'} & set(sys.modules);"
        "assert command.run(parser.parse_args(['t.csv', '--target', 'y'])) == 0;"
        "assert not {'panel', 'bokeh'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
