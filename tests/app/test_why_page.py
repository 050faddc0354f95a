import itertools

import numpy as np
import pytest
from showing import links_in, shown

from shrinkage_app.chapters.why import page
from shrinkage_app.framework.numbers import percent
from shrinkage_core import bias_variance


def at(link):
    return shown(page, link)


def test_the_start_has_the_lessons_figures():
    start = at("")
    assert (start.text["ols_error"], start.text["noise"], start.text["ols_test"]) == ("3.60", "9.00", "12.60")
    assert round(start.number("error"), 1) == 2.3
    assert start.text["error"] == start.text["least_error"]
    assert [row[1] for row in start.tables["coefficient-values"]["rows"]] == ["3", "1.5", "0", "0", "2", "0", "0", "0"]
    assert [row[1] for row in at("truth=dense").tables["coefficient-values"]["rows"]] == ["0.85"] * 8


@pytest.mark.parametrize(("rows", "noise", "rho", "lam"), [(20, 3, 0.5, 0.25), (10, 6, 0.9, 2), (200, 1, -0.4, 0.05)])
def test_ridges_errors_are_the_closed_form(rows, noise, rho, lam):
    design = bias_variance(rows=rows, correlation=rho, lambdas=0)
    X, signal = design.X, design.X @ design.truth
    hat = X @ np.linalg.solve(X.T @ X + rows * lam * np.eye(8), X.T)
    bias, variance = np.mean((hat @ signal - signal) ** 2), noise**2 * np.trace(hat @ hat) / rows
    here = at(f"rows={rows}&noise={noise}&rho={rho}&lam={lam}")
    assert here.column("trade-off/here", "y") == pytest.approx([bias, variance, bias + variance], abs=1e-4)
    assert here.number("test") == pytest.approx(noise**2 + bias + variance, abs=0.005)


def test_a_new_sample_moves_the_dots_and_leaves_ridges_curves():
    first, second = at(""), at("seed=1")
    assert first.sources["clouds/sample"] != second.sources["clouds/sample"]
    assert first.column("trade-off/total", "y") == pytest.approx(second.column("trade-off/total", "y"))


def test_no_slider_moves_an_axis():
    def ranges(link):
        return {name: model for name, model in at(link).models.items() if name.endswith("range")}

    assert ranges("penalty=enet") == ranges("penalty=enet&rho=0.95&l1=0.9&lam=3&seed=5")


@pytest.mark.parametrize(("rows", "noise"), list(itertools.product([10, 200], [1, 6])))
@pytest.mark.parametrize("rest", ["penalty=lasso&rho=0.95", "penalty=enet&l1=0.01&truth=dense&rho=-0.95"])
def test_extreme_settings_keep_every_curves_name_in_the_frame(rows, noise, rest):
    here = at(f"rows={rows}&noise={noise}&{rest}")
    for figure in ("trade-off", "contest"):
        heights, axis = here.column(f"{figure}/labels", "y"), here.models[f"{figure}/y_range"]
        assert (axis["start"] < heights).all() and (heights < axis["end"]).all()


def test_the_ends_of_lambda_have_their_own_words():
    for penalty in ("lasso", "ridge", "enet"):
        free, crushed = at(f"penalty={penalty}&lam=0"), at(f"penalty={penalty}&lam=inf")
        assert (free.cases["trade"], free.text["bias"], free.text["error"]) == ("none", "0", "3.60")
        assert (crushed.cases["trade"], crushed.cases["kept"]) == ("all", "none")


def test_rounding_never_says_none_or_all():
    assert [percent(share) for share in (0, 0.005, 0.4, 0.995, 1)] == ["0%", "<1%", "40%", ">99%", "100%"]


def tightens_and_drifts(here):
    bias, variance = here.column("trade-off/bias", "y"), here.column("trade-off/variance", "y")
    return (np.diff(bias) > 0).all() and (np.diff(variance) < 0).all()


def width(here):
    return here.column("clouds/ols_cloud", "x").std()


def lists_kept():
    return {tuple(at(f"penalty=lasso&seed={seed}").sources["spreads/zeros"]["x"]) for seed in range(4)}


def below_the_truth(here):
    return (here.column("spreads/shrunken_ranges", "high")[[0, 1, 4]] < [3, 1.5, 2]).all()


CLAIMS = {
    "lam=0#clouds": lambda here: here.sources["clouds/cloud"] == here.sources["clouds/ols_cloud"],
    "lam=0.25#clouds": lambda here: here.cases["trade"] == "better" and tightens_and_drifts(here),
    "lam=3#clouds": lambda here: here.cases["trade"] == "worse",
    "rho=0.9#clouds": lambda here: here.number("gain") > 50 and width(here) > 1.5 * width(at("")),
    "rows=200#clouds": lambda here: here.number("ols_error") - here.number("error") < 0.03,
    "penalty=lasso#coefficients": lambda here: (
        here.cases["kept"] == "some" and here.number("exact") < 15 and len(lists_kept()) > 2
    ),
    "penalty=lasso&rows=200&lam=0.8#coefficients": lambda here: here.number("exact") > 80 and below_the_truth(here),
    "truth=sparse&noise=1#contest": lambda here: (
        here.cases["winner"] == "lasso" and here.number("lasso_gain") > 2 * here.number("ridge_gain")
    ),
    "truth=dense&noise=1#contest": lambda here: here.cases["winner"] == "ridge" and here.number("lasso_gain") < 5,
    "truth=sparse&rho=0.9#contest": lambda here: here.cases["winner"] == "ridge",
}


@pytest.mark.parametrize("link", sorted(links_in(page)))
def test_each_link_shows_what_it_claims(link):
    assert CLAIMS[link](at(link))


@pytest.mark.parametrize("seed", range(5))
def test_sparse_truth_favours_lasso_and_dense_ridge(seed):
    winners = [shown(page, f"truth={truth}&seed={seed}", "contest").cases["winner"] for truth in ("sparse", "dense")]
    assert winners == ["lasso", "ridge"]


@pytest.mark.parametrize(("rows", "noise"), [(10, 3), (10, 6), (20, 6)])
def test_most_dots_are_in_sight_on_axes_that_the_correlation_does_not_move(rows, noise):
    loose, tight = (at(f"rows={rows}&noise={noise}&rho={rho}") for rho in (0, 0.95))
    inside = True
    for axis in "xy":
        ends, dots = tight.models[f"clouds/{axis}_range"], tight.column("clouds/ols_cloud", axis)
        assert ends == pytest.approx(loose.models[f"clouds/{axis}_range"])
        inside &= (ends["start"] < dots) & (dots < ends["end"])
    assert inside.mean() > 0.7
