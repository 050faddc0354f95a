"""Options, the fit, the pair and the downloads."""

import csv
import io
import runpy
import shutil
import subprocess
import zipfile
from urllib.parse import parse_qsl

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, LinearRegression

from shrinkage_app import modelling
from shrinkage_app.modelling import Options, compare, fit_model, refit_pair
from shrinkage_app.modelling.exports import as_text_cell
from shrinkage_app.tables import Choices, DataError, build_design, table_from_columns

NAMES = ["<b>x</b>", "$$x$$", "=1+1", 'a"b, é', "'same"]


def made(rows=50, weights=None, **columns):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(rows, 5)) * [1, 30, 0.01, 2, 0] + [0, 10, 0, 1, 0]
    X[:, 1] += 20 * X[:, 0]
    y = 40 + X @ [9, -0.4, 0, 2, 0] + 6 * rng.normal(size=rows)
    table = table_from_columns(dict(zip(NAMES, X.T, strict=True)) | {"y": y, "w": rng.uniform(0.2, 3, rows)} | columns)
    return build_design(table, Choices("y", weights=weights, exclude=() if weights else ("w",)))


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


SETTINGS = {
    "lasso": Options(num_lambda=20),
    "ridge": Options(l1_ratio=0, num_lambda=20, folds=4, rule="1se"),
    "elastic net, repeated": Options(l1_ratio=0.3, num_lambda=12, folds=3, mc_reps=2, seed=5),
    "raw units": Options(l1_ratio=0.6, standardize=False, lambdas=(0.1, 1, 30), folds=3),
    "no intercept": Options(l1_ratio=0.5, intercept=False, num_lambda=8, folds=3),
    "holdout, to zero": Options(holdout=0.3, mc_reps=3, num_lambda=9, lambda_ratio=0),
    "ridge at zero": Options(l1_ratio=0, lambdas=(0,), folds=0),
    "one λ": Options(lambdas=(0.5,), folds=0),
}


def assert_reproduces(printed, model, names=True):
    record = modelling.model_record(model)
    expected = {"lambda": record["lambda"], "(intercept)": record["intercept"], **record["coef"]}
    if cv := record["cv"]:
        expected |= {key: cv[key] for key in ("lambda_min_mse", "lambda_1se")}
        expected |= {"cv_mse": cv["mse"], "cv_se": cv["se"]}
    labels, values = zip(*(line.split("\t") for line in printed.splitlines()), strict=True)
    assert not names or list(labels) == list(expected)
    np.testing.assert_allclose(np.array(values, float), list(expected.values()), rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("options", SETTINGS.values(), ids=SETTINGS)
def test_the_scikit_learn_script_prints_the_same_numbers(options, weights, tmp_path, monkeypatch, capsys):
    model = fit_model(made(weights=weights), options)
    zipfile.ZipFile(io.BytesIO(modelling.script_zip(model, "scikit-learn"))).extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    runpy.run_path(modelling.SCRIPT_FILES["scikit-learn"])
    assert_reproduces(capsys.readouterr().out, model)


def test_the_glmnet_script_prints_the_same_numbers(tmp_path):
    if not shutil.which("Rscript") or subprocess.run(["Rscript", "-e", "find.package('glmnet')"]).returncode:
        pytest.skip("needs R and glmnet")
    model = fit_model(made(weights="w"), SETTINGS["elastic net, repeated"])
    zipfile.ZipFile(io.BytesIO(modelling.script_zip(model, "glmnet"))).extractall(tmp_path)
    printed = subprocess.check_output(["Rscript", modelling.SCRIPT_FILES["glmnet"]], cwd=tmp_path, encoding="utf-8")
    assert_reproduces(printed, model, names=False)  # how R prints "é" depends on the locale


@pytest.mark.parametrize("library", modelling.SCRIPT_FILES)
def test_a_script_follows_the_cursor_and_holds_no_text_of_the_users(library):
    model = fit_model(made())
    text = modelling.script(model, library, 7)
    assert text.isascii()
    assert not any(name in text for name in NAMES)
    assert f" {float(model.path.lambdas[7])!r}" in next(
        line for line in text.splitlines() if line[:6].lower() == "lambda"
    )


def test_downloads_hold_the_numbers_exactly():
    design = made()
    model = fit_model(design)
    path = model.path
    _, intercept, *inputs = rows_of(modelling.coefficients_csv(model, 3))
    assert [row[0] for row in inputs] == ["<b>x</b>", "$$x$$", "'=1+1", 'a"b, é', "''same"]
    assert [float(row[1]) for row in [intercept, *inputs]] == [path.intercept[3], *path.coef[:, 3]]
    np.testing.assert_allclose([float(row[2]) for row in inputs], path.coef[:, 3] * design.X.std(axis=0))
    numbers = np.array(rows_of(modelling.path_csv(model))[1:], float)
    np.testing.assert_array_equal(numbers[:, [0, 3, 4]].T, [path.lambdas, path.mse, path.se])
    np.testing.assert_array_equal(numbers[:, 6:].T, path.coef)
    row, actual, fitted, residual = np.array(rows_of(modelling.predictions_csv(model, 3))[1:], float).T
    np.testing.assert_allclose(fitted, path.intercept[3] + design.X @ path.coef[:, 3])
    np.testing.assert_array_equal([row, actual, residual], [design.row_numbers, design.y, design.y - fitted])
    assert model.r_squared(3) == pytest.approx(1 - np.mean(residual**2) / design.y.var())


@pytest.mark.parametrize(
    ("text", "cell"),
    [("=A1", "'=A1"), ("+1", "'+1"), ("-x", "'-x"), ("@x", "'@x"), ("a;=A1", "a;'=A1"), ("a=b", "a=b")],
)
def test_no_cell_starts_a_formula(text, cell):
    assert as_text_cell(text) == f'"{cell}"'


def test_standardised_coefficients_use_the_standard_deviation_without_an_intercept_too():
    model = fit_model(design := made(), Options(intercept=False))
    np.testing.assert_allclose(model.standardized_coef(), model.path.coef * design.X.std(axis=0)[:, None])
    assert any("not standardised" in note for note in model.notes)


@pytest.mark.parametrize(
    "option",
    [
        *({"l1_ratio": value} for value in (-0.1, 2, float("nan"), "1")),
        *({"lambdas": value} for value in ((), (-1,), (float("inf"),), (1,) * 1001)),
        *({"num_lambda": value} for value in (0, 1001, 2.5)),
        *({"folds": 1}, {"lambda_ratio": 1}, {"df_max": -1}, {"rel_tol": 0}, {"seed": -1}, {"n_jobs": 0}),
        *({"holdout": 1}, {"rule": "max"}, {"test_share": 0}, {"mc_reps": 0}),
    ],
)
def test_a_bad_option_names_its_setting(option):
    with pytest.raises(DataError) as caught:
        Options(**option)
    assert [caught.value.setting] == list(option)


@pytest.mark.parametrize("work", [fit_model, compare])
def test_too_much_work_is_refused_before_any_is_done(work):
    seen = []
    with pytest.raises(DataError, match="is 101,000; the limit is 100,000"):
        work(made(), Options(mc_reps=101), progress=seen.append)
    with pytest.raises(DataError, match=r"is 600; with 100,000 rows.* the limit is 500"):
        work(made(100_000), Options(mc_reps=60), progress=seen.append)
    assert not seen


@pytest.mark.parametrize("work", [fit_model, compare])
def test_cancelling_reaches_the_caller(work):
    def cancel(_):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        work(made(), progress=cancel)


def test_a_small_table_leaves_one_out():
    model = fit_model(made(7))
    assert sorted(model.fold_labels()[:, 0]) == [1, 2, 3, 4, 5, 6, 7]
    assert any("one at a time" in note for note in model.notes)


def test_the_cores_refusals_arrive_as_data_errors():
    with pytest.raises(DataError) as caught:
        fit_model(made(), Options(lambdas=(0.001,), df_max=1))
    assert caught.value.setting == "df_max"


@pytest.mark.parametrize("size", [1e-6, 0.13, 1, 4e5])
@pytest.mark.parametrize("l1_ratio", [1, 0.4])
def test_a_pair_is_its_own_least_squares_and_its_link_shrinks_alike(size, l1_ratio):
    design = made(weights="w", y=made().y * size)
    pair = refit_pair(design, NAMES[1], NAMES[0])
    X, y, weights = design.X[:, [1, 0]], design.y, design.weights
    covariance = np.cov(X.T, aweights=weights, bias=True)
    Z = X / np.sqrt(np.diag(covariance))
    assert pair.rho == pytest.approx(covariance[0, 1] / np.sqrt(covariance[0, 0] * covariance[1, 1]))
    np.testing.assert_allclose([pair.b1, pair.b2], LinearRegression().fit(Z, y, weights).coef_ * pair.y_factor)
    assert 1 <= max(abs(pair.b1), abs(pair.b2)) <= 3
    said = f"multiplied by {pair.y_factor:,.0f}" if pair.y_factor > 1 else f"divided by {1 / pair.y_factor:,.0f}"
    assert ("is in its own units" if pair.y_factor == 1 else f"is {said} to fit") in pair.note

    lam = min(size, 1)
    view = dict(parse_qsl(pair.query(l1_ratio, lam)))
    own = ElasticNet(alpha=lam, l1_ratio=l1_ratio, tol=1e-13).fit(Z, y, weights)
    linked = ElasticNet(alpha=float(view["lam"]), l1_ratio=float(view.get("l1", 1)), tol=1e-13)
    np.testing.assert_allclose(linked.fit(Z, y * pair.y_factor, weights).coef_, own.coef_ * pair.y_factor, rtol=1e-6)


def test_a_pair_that_cannot_be_drawn_is_refused_and_never_clamped():
    design = made(twin=made().X[:, 0] * -2 + np.arange(50) * 1e-3)
    for second, message in [("twin", r"-0\.9999"), ("'same", "same in every row"), (NAMES[0], "two different")]:
        with pytest.raises(DataError, match=message):
            refit_pair(design, NAMES[0], second)


def test_a_constant_input_is_named():
    assert "The same in every row used, so given a coefficient of 0: 'flat'." in fit_model(_priced(1)).notes


def _priced(unit):
    design = made()
    columns = {
        "a": design.X[:, 0],
        "b": design.X[:, 3],
        "flat": np.full(50, 0.1),
        "y": design.y / design.y.std() * unit,
    }
    return build_design(table_from_columns(columns), Choices("y"))


@pytest.mark.parametrize(("unit", "advice"), [(1, []), (1e3, ["1,000"]), (2e5, ["100,000"])])
def test_an_elastic_net_that_units_turn_into_ridge_says_so_and_the_advice_works(unit, advice):
    def divisors(unit):
        design, options = _priced(unit), Options(l1_ratio=0.5, num_lambda=20)
        notes = [
            *fit_model(design, options).notes,
            *modelling.comparison_notes(compare(design, options), design, options),
        ]
        return [note.split("column by ")[1].split()[0] for note in notes if "wholly as ridge" in note]

    assert divisors(unit) == 2 * advice
    for divisor in advice:
        assert divisors(unit / float(divisor.replace(",", ""))) == []
    assert not any("as ridge" in note for note in fit_model(_priced(unit)).notes)
