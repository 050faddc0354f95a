import itertools

import numpy as np
import pytest
from showing import links_in, shown

from shrinkage_app.chapters.why import page
from shrinkage_app.chapters.why.experiment import experiment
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


@pytest.mark.parametrize(("rows", "noise", "rho", "lam"), [(20, 3, 0.5, 0.25), (10, 6, 0.9, 2), (200, 1, -0.4, 0.02)])
def test_ridges_errors_are_the_closed_form(rows, noise, rho, lam):
    design = bias_variance(rows=rows, correlation=rho, lambdas=0)
    X, signal = design.X, design.X @ design.truth
    hat = X @ np.linalg.solve(X.T @ X + rows * lam * np.eye(8), X.T)
    bias, variance = np.mean((hat @ signal - signal) ** 2), noise**2 * np.trace(hat @ hat) / rows
    here = at(f"rows={rows}&noise={noise}&rho={rho}&lam={lam}")
    assert here.column("trade-off/here", "y") == pytest.approx([bias + variance], abs=1e-4)
    assert [here.number("bias"), here.number("variance")] == pytest.approx([bias, variance], abs=0.005)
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
    for source in ["contest/labels", *(f"trade-off/{name}_label" for name in ("ols", "variance", "bias", "total"))]:
        heights, axis = here.column(source, "y"), here.models[f"{source.partition('/')[0]}/y_range"]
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
    return here.number("ols_spread")


def lists_kept():
    return {tuple(at(f"penalty=lasso&seed={seed}").sources["spreads/zeros"]["x"]) for seed in range(4)}


def below_the_truth(here):
    return (here.column("spreads/shrunken_ranges", "high")[[0, 1, 4]] < [3, 1.5, 2]).all()


def swaps_neighbours():
    result = experiment(1, 20, 3, 0.9, "sparse", 0)
    kept = result.estimates[:, result.index_best] != 0
    return np.mean((~kept[1] & kept[2]) | (~kept[4] & (kept[3] | kept[5]))) > 0.25


CLAIMS = {
    "lam=0#clouds": lambda here: here.sources["clouds/cloud"] == here.sources["clouds/ols_cloud"],
    "lam=0.1#clouds": lambda here: here.cases["lands"] == "nearer" and here.number("spread") < 0.8 * width(here),
    "lam=3#clouds": lambda here: here.cases["lands"] == "further" and here.number("spread") < 0.2 * width(here),
    "rho=0.9#clouds": lambda here: width(here) > 1.5 * width(at("")),
    "rows=20#errors": lambda here: (
        (here.text["ols_error"], here.text["error"]) == ("3.60", "2.31") and tightens_and_drifts(here)
    ),
    "rho=0.9#errors": lambda here: here.number("gain") > 50,
    "rows=200&noise=1#errors": lambda here: (here.cases["best"], here.text["ridge_gain"]) == ("none", "0%"),
    "penalty=ridge#coefficients": lambda here: (here.cases["kept"], here.text["larger"]) == ("all", "x₂, x₃, x₇"),
    "penalty=lasso#coefficients": lambda here: here.cases["kept"] == "some",
    "penalty=lasso&rows=20#coefficients": lambda here: (
        here.cases["kept"] == "some" and here.number("exact") < 15 and len(lists_kept()) > 2
    ),
    "penalty=lasso&rows=200&lam=0.8#coefficients": lambda here: here.number("exact") > 80 and below_the_truth(here),
    "truth=sparse&noise=1#contest": lambda here: (
        here.cases["winner"] == "lasso" and here.number("lasso_gain") > 2 * here.number("ridge_gain")
    ),
    "truth=dense&noise=1#contest": lambda here: here.cases["winner"] == "ridge" and here.number("lasso_gain") < 5,
    "truth=sparse&rho=0.9#contest": lambda here: here.cases["winner"] == "ridge" and swaps_neighbours(),
}


@pytest.mark.parametrize("link", sorted(links_in(page)))
def test_each_link_shows_what_it_claims(link):
    assert CLAIMS[link](at(link))


@pytest.mark.parametrize("seed", range(5))
def test_sparse_truth_favours_lasso_and_dense_ridge(seed):
    winners = [shown(page, f"truth={truth}&seed={seed}", "contest").cases["winner"] for truth in ("sparse", "dense")]
    assert winners == ["lasso", "ridge"]


@pytest.mark.parametrize(("rows", "noise"), [(10, 3), (20, 3), (20, 6)])
@pytest.mark.parametrize("lam", [0, 0.01, 50])
def test_every_mark_is_in_the_frame_or_has_an_arrowhead_at_its_edge(rows, noise, lam):
    here = at(f"rows={rows}&noise={noise}&rho=0.95&lam={lam}")
    counts = {"clouds/ols_cloud": 100, "clouds/cloud": 100, "clouds/ols": 1, "clouds/sample": 1, "trade-off/here": 1}
    for source, count in (counts | {"spreads/ols": 8, "spreads/kept": 8}).items():
        heights = np.r_[here.column(source, "y"), here.column(f"{source}_outside", "y")]
        axis = here.models[f"{source.partition('/')[0]}/y_range"]
        assert len(heights) == count and (axis["start"] <= heights).all() and (heights <= axis["end"]).all()
    assert 0 < len(here.column("clouds/ols_cloud_outside", "x")) < 40
    axis = here.models["spreads/y_range"]
    low, high = (here.column("spreads/ols_ranges", end) for end in ("low", "high"))
    assert len(here.column("spreads/ols_ranges_outside", "x")) == sum(low < axis["start"]) + sum(high > axis["end"])


def test_the_distances_are_those_of_the_marks():
    result, here = bias_variance(l1_ratio=0, lambdas=0.5), at("lam=0.5")
    marks = result.estimates[:2, 0].T
    pairs = {"miss": marks - [3, 1.5], "spread": marks - marks.mean(axis=0), "offset": [marks.mean(axis=0) - [3, 1.5]]}
    for slot, gaps in pairs.items():
        assert here.number(slot) == pytest.approx(np.linalg.norm(gaps, axis=1).mean(), abs=0.005)


def test_every_figure_names_the_settings():
    here = at("penalty=enet&l1=0.3&rows=50&noise=6&rho=-0.4&truth=dense")
    words = {figure: here.sources[f"{figure}/settings"]["text"][0] for figure in page.figures}
    assert words.pop("contest") == "50 rows, σ = 6, ρ = −0.4, dense truth"
    assert set(words.values()) == {"50 rows, σ = 6, ρ = −0.4, dense truth, α = 0.3"}
