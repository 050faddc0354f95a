"""Each downloaded script is run, and must print the fit's own numbers.

Octave stands in for MATLAB, with tests/support/octave/lasso.m for its `lasso`. Without R or Octave those tests are
skipped, except in CI.
"""

import contextlib
import functools
import io
import os
import runpy
import shutil
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest
from made_tables import NAMES, clinic, made, of_columns

from shrinkage_app import modelling
from shrinkage_app.modelling import Options, fit_model

STAND_INS = Path(__file__).parents[1] / "support/octave"


def far_apart():
    a, b, noise = np.random.default_rng(3).normal(size=(3, 40))
    return of_columns(budget=5e8 + 1e8 * a, rate=0.05 + 0.01 * b, y=2 * a + b + 0.1 * noise)


def with_ones():
    x, noise = np.random.default_rng(4).normal(size=(2, 30))
    return of_columns(ones=np.ones(30), x=x, y=5 + x + noise)


def one_yes():
    return of_columns(x=np.linspace(0, 1, 12) ** 2, y=np.arange(12) == 10)


def one_rare_input():
    return of_columns(x=np.arange(12) == 3, y=np.sin(np.arange(12.0)))


def weighted():
    return made(weights="w")


CASES = {
    "lasso": (made, Options(num_lambda=12, folds=4)),
    "ridge": (weighted, Options(l1_ratio=0, num_lambda=20, folds=4, rule="1se")),
    "elastic net, repeated": (weighted, Options(l1_ratio=0.3, num_lambda=12, folds=3, mc_reps=2, seed=5)),
    "raw units": (weighted, Options(l1_ratio=0.6, standardize=False, lambdas=(0.1, 1, 30), folds=3)),
    "no intercept, a constant input": (with_ones, Options(l1_ratio=None, intercept=False, num_lambda=8, folds=3)),
    "no intercept, ridge": (with_ones, Options(l1_ratio=0, intercept=False, lambdas=(0, 0.1), folds=3)),
    "holdout, to zero": (weighted, Options(holdout=0.3, mc_reps=3, num_lambda=9, lambda_ratio=0)),
    "sizes far apart, at zero": (far_apart, Options(lambdas=(0,), folds=0, standardize=False)),
    "sizes far apart, ridge": (far_apart, Options(l1_ratio=0, lambdas=(0, 1e-4), folds=3, standardize=False)),
    "one yes": (one_yes, Options(num_lambda=6, folds=3)),
    "a fold with nothing that varies": (one_rare_input, Options(num_lambda=6, folds=3)),
    "groups, gaps, levels, decimal commas, default mix": (clinic, Options(l1_ratio=None, num_lambda=10, folds=4)),
    "groups held out, every level at zero": (clinic, Options(l1_ratio=0, lambdas=(0,), holdout=0.3, mc_reps=2)),
}


@functools.cache
def is_installed(library):
    if library == "glmnet":
        return shutil.which("Rscript") and not subprocess.run(["Rscript", "-e", "find.package('glmnet')"]).returncode
    return shutil.which("octave-cli")


def run(library, folder):
    name = modelling.SCRIPT_FILES[library]
    if library == "scikit-learn":
        with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as out:
            runpy.run_path(name)
        return out.getvalue()
    if not is_installed(library) and os.environ.get("CI") != "true":
        pytest.skip(f"nothing here runs the {library} script")
    command = {
        "glmnet": ["Rscript", "-e", f"options(warn = 2); source('{name}')"],  # a deprecated argument is an error
        "MATLAB": ["octave-cli", "--norc", "--no-history", "--path", STAND_INS, "--eval", Path(name).stem],
    }[library]
    return subprocess.check_output(command, cwd=folder, encoding="utf-8")


@pytest.mark.parametrize("library", modelling.SCRIPT_FILES)
@pytest.mark.parametrize(("design", "options"), CASES.values(), ids=CASES)
def test_a_script_prints_the_same_numbers(library, design, options, tmp_path):
    model = fit_model(design(), options)
    zipfile.ZipFile(io.BytesIO(modelling.script_zip(model, library))).extractall(tmp_path)
    labels, values = zip(*(line.split("\t") for line in run(library, tmp_path).splitlines()), strict=True)

    record = modelling.model_record(model)
    expected = {"lambda": record["lambda"], "(intercept)": record["intercept"], **record["coef"]}
    expected["train_mse"] = record["train_mse"]
    if cv := record["cv"]:
        expected |= {key: cv[key] for key in ("lambda_min_mse", "lambda_1se")}
        expected |= {"cv_mse": cv["mse"], "cv_se": cv["se"]}
    assert list(labels) == list(expected)
    np.testing.assert_allclose(np.array(values, float), list(expected.values()), rtol=1e-5, atol=1e-13)


@pytest.mark.parametrize("library", modelling.SCRIPT_FILES)
def test_a_script_follows_the_cursor_and_holds_no_text_of_the_users(library):
    model = fit_model(made())
    text = modelling.script(model, library, 7)
    assert text.isascii()
    assert not any(name in text for name in NAMES)
    assert f" {float(model.path.lambdas[7])!r}" in next(
        line for line in text.splitlines() if line[:6].lower() == "lambda"
    )
