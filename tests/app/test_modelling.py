"""Options, the fit, the pair and the downloads."""

import csv
import io
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import param
import pytest
from made_tables import NAMES, clinic, made, of_columns
from sklearn.linear_model import ElasticNet, LinearRegression

from shrinkage_app import modelling
from shrinkage_app.modelling import Options, compare, fit_model, refit_pair
from shrinkage_app.modelling.exports import as_text_cell
from shrinkage_app.modelling.fields import options_from, param_fields
from shrinkage_app.tables import DataError


def rows_of(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))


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


def test_no_cell_starts_a_formula_where_the_other_separator_is_expected():
    assert as_text_cell("a,=A1", ";") == '"a,\'=A1"'


@pytest.mark.parametrize(
    ("uploaded", "downloaded"), [(";,", ";,"), ("\t,", ";,"), (";.", ";."), ("\t.", ",."), ("|.", ",.")]
)
def test_downloads_take_the_form_of_the_upload(uploaded, downloaded):
    (separator, mark), options = downloaded, Options(num_lambda=5)
    plain, model = fit_model(clinic(",", "."), options), fit_model(clinic(*uploaded), options)
    for write in (modelling.coefficients_csv, modelling.path_csv, modelling.predictions_csv, modelling.data_csv):
        expected = [[cell.replace(".", mark) for cell in row] for row in rows_of(write(plain))]
        assert rows_of(write(model), separator) == expected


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
        *({"holdout": 1}, {"rule": "max"}, {"standardize": "no"}, {"folds": None}, {"test_share": 0}, {"mc_reps": 0}),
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
    design = made(twin=made().X[:, 0] * -2 + np.arange(50) * 1e-3, double=made().X[:, 0] * 2)
    for second, message in [
        ("twin", r"-0\.9999"),
        ("double", "same thing"),
        ("'same", "same in every row"),
        (NAMES[0], "two different"),
    ]:
        with pytest.raises(DataError, match=message):
            refit_pair(design, NAMES[0], second)


@pytest.mark.parametrize("l1_ratio", [1, 0.4, 0, None])
def test_without_standardising_a_pairs_link_is_exact_for_inputs_of_one_spread(l1_ratio):
    Z = made().X[:, :2] / made().X[:, :2].std(axis=0)
    design, options = of_columns(a=500 * Z[:, 0], b=500 * Z[:, 1], y=made().y), Options(l1_ratio, standardize=False)
    path, pair = fit_model(design, options).path, refit_pair(design, "a", "b", options)
    view = dict(parse_qsl(pair.query(path.l1_ratio, path.lambdas[-20])))
    share = float(view.get("l1", view["penalty"] == "lasso"))
    linked = fit_model(
        of_columns(a=Z[:, 0], b=Z[:, 1], y=design.y * pair.y_factor), Options(share, (float(view["lam"]),), folds=0)
    )
    np.testing.assert_allclose(linked.path.coef[:, 0], path.standardized_coef[:, -20] * pair.y_factor, rtol=1e-6)


@pytest.mark.parametrize("l1_ratio", [1, None])
def test_without_standardising_a_pairs_link_zeroes_both_only_where_the_model_does(l1_ratio):
    design = of_columns(a=made().X[:, 0], b=1e3 * made().X[:, 1], y=1e4 * made().y)
    options = Options(l1_ratio, standardize=False)
    path, pair = fit_model(design, options).path, refit_pair(design, "a", "b", options)
    view = dict(parse_qsl(pair.query(path.l1_ratio, path.lambdas[-1])))  # the least λ that gives all zeros
    all_zero = max(abs(pair.b1 + pair.rho * pair.b2), abs(pair.b2 + pair.rho * pair.b1))
    assert float(view["lam"]) * float(view.get("l1", 1)) == pytest.approx(all_zero)


def test_a_constant_input_is_named():
    assert f"The same in every row used, so given a coefficient of 0: '{NAMES[4]}'." in fit_model(made()).notes


@pytest.mark.parametrize("changes", [{}, {"standardize": False}, {"intercept": False}])
def test_the_default_elastic_net_is_the_same_in_any_units(changes):
    options = Options(l1_ratio=None, rule="1se", num_lambda=30, **changes)
    designs = [made(weights="w", y=made().y * unit) for unit in (1, 1e5)]
    small, large = (fit_model(design, options) for design in designs)
    np.testing.assert_allclose(large.path.coef[:, large.chosen], 1e5 * small.path.coef[:, small.chosen], rtol=1e-5)
    assert small.path.l1_ratio < large.path.l1_ratio < 1
    assert any("α is 0.99999" in note for note in large.notes)
    small, large = (compare(design, replace(options, l1_ratio=1)).contenders[3] for design in designs)
    assert (large.name, large.test_mse) == ("elastic net", pytest.approx(1e10 * small.test_mse, rel=1e-5))


def test_a_given_lambda_or_share_keeps_its_meaning():
    design = made(y=made().y * 1e5)
    assert fit_model(design, Options(l1_ratio=None, lambdas=(1, 2))).path.l1_ratio == 0.5
    model = fit_model(design, Options(l1_ratio=0.5))
    assert model.path.l1_ratio == 0.5
    assert any("almost as ridge" in note for note in model.notes)
    assert not any("as ridge" in note for note in fit_model(made(), Options(l1_ratio=0.5)).notes)


@pytest.mark.parametrize("options", [Options(mc_reps=2), Options(holdout=0.3, mc_reps=4), Options(folds=99)])
def test_a_group_is_never_split(options):
    design = clinic()
    labels = fit_model(design, options).fold_labels()
    assert design.groups_name == "patient_id"
    assert len(np.unique(np.column_stack([design.groups, labels]), axis=0)) == 30 >= len(np.unique(labels)) > 1
    comparison = compare(design, options)
    assert not set(design.groups[comparison.train]) & set(design.groups[comparison.test])


@pytest.mark.parametrize(("work", "count"), [(fit_model, 2), (compare, 3)])
def test_too_few_groups_are_refused(work, count):
    with pytest.raises(DataError, match=f"groups, but there are {count}") as caught:
        work(replace(made(), groups=np.arange(50) % count, groups_name="site"))
    assert caught.value.setting == "groups"


def test_a_pages_fields_stand_for_the_same_options():
    page = type("Page", (param.Parameterized,), param_fields())()

    def options(penalty, **changes):
        return options_from(page.param.values() | {"penalty": penalty} | changes)

    assert options("lasso") == Options()
    assert options("ridge", l1=0.2, folds=5, rule="1se") == Options(l1_ratio=0, folds=5, rule="1se")
    shares = [options("enet", **changes).l1_ratio for changes in ({"auto_l1": True}, {"l1": 0.2}, {})]
    assert shares == [None, 0.2, 0.5]
    with pytest.raises(ValueError, match="at most 1000"):
        page.num_lambda = 1001
