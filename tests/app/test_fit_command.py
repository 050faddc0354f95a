import argparse
import io
import json
import subprocess
import sys

import pytest

from shrinkage_app.commands import fit as fit_command

# x and z are standardised and orthogonal, and y = 10 + 3x + 0.5z ± 1, so lasso is a soft threshold by hand.
TABLE = "Our survey\n\nx;z;y\n" + "".join(
    f"{x};{z};{10 + 3 * x + 0.5 * z + noise}\n".replace(".", ",") for x in (1, -1) for z in (1, -1) for noise in (1, -1)
)


@pytest.fixture
def fit(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(TABLE + "1;?;3\n")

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
    assert [line.split() for line in out.splitlines()[4:7]] == [["(intercept)", "10"], ["x", "2", "2"], ["z", "0", "0"]]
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
        "import argparse, sys; from shrinkage_app.commands import fit as command; assert 'numpy' not in sys.modules;"
        "parser = argparse.ArgumentParser(); command.add_arguments(parser);"
        "assert command.run(parser.parse_args(['t.csv', '--target', 'y'])) == 0;"
        "assert not {'panel', 'bokeh'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
