import numpy as np
import pytest
from scipy.stats import laplace, norm
from showing import links_in, shown, value
from sklearn.linear_model import ElasticNet, Lasso, Ridge

from shrinkage_app.chapters.penalties import page
from shrinkage_app.chapters.penalties.settings import DATA_SETS
from shrinkage_core import lq_threshold
from shrinkage_core.datasets import TEACHING_SETS, near_twins, six_inputs

OUTPUTS = {
    **{"components": "components", "degrees": "components", "lq": "lq", "lq-jumps": "lq", "notation": "notations"},
    **{"twins": "twins", "twin-samples": "twins", "prior": "priors", "bayes": "posterior"},
}


def at(link):
    return shown(page, link, OUTPUTS[link.partition("#")[2]])


@pytest.mark.parametrize("key", DATA_SETS.values())
def test_degrees_of_freedom_are_the_hat_matrixs_trace_and_fall_from_the_rank(key):
    X = TEACHING_SETS[key]().X
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    rows = X @ X.T
    trace = np.trace(np.linalg.solve(rows + len(X) * 0.5 * np.eye(len(X)), rows))
    here = at(f"data={key}&ridge_lam=0.5#components")
    assert here.number("df") == pytest.approx(trace, abs=0.005)
    assert here.column("shares/kept", "top").sum() == pytest.approx(trace, abs=0.02)
    assert (np.diff(here.column("shares/kept", "top")) <= 0).all()
    curve = here.column("freedom/curve", "y")
    assert (curve[0], curve[-1]) == (np.linalg.matrix_rank(X), 0) and (np.diff(curve) < 0).all()


@pytest.mark.parametrize("q", [0, 0.05, 0.5, 0.95, 1, 1.5, 2, 4])
def test_no_point_of_a_grid_beats_the_solution(q):
    rng, grid = np.random.default_rng(1), np.array(np.meshgrid(*[np.arange(-300, 301) / 50] * 2)).reshape(2, -1)
    for lam in (0.2, 1, 2.4):
        b, rho = rng.uniform(-3, 3, 2).round(2), rng.uniform(-0.9, 0.9)
        coef = at(f"q={q}&b1={b[0]}&b2={b[1]}&rho={rho}&lam={lam}#lq").details[-1][0]["coef"]
        points = np.column_stack([coef, grid])
        first, second = points - b[:, None]
        penalty = np.where(points == 0, 0, np.abs(points) ** q).sum(axis=0) / max(q, 1)
        objective = (first**2 + 2 * rho * first * second + second**2) / 2 + lam * penalty
        assert objective[0] <= objective.min() + 1e-12


@pytest.mark.parametrize("q", [0, 0.3, 0.8])
def test_no_line_crosses_a_jump(q):
    rng = np.random.default_rng(2)
    for b1, b2, rho in rng.uniform([-3, -3, -0.9], [3, 3, 0.9], (8, 3)):
        here = at(f"q={q}&b1={b1}&b2={b2}&rho={rho}#lq")
        for lines in (np.array(here.details[0]["trail"], dtype=float).T, here.column("lq-paths/strong", "ys")):
            joined = np.isfinite(np.diff(lines[0]))
            assert not joined.all()
            assert not np.diff(lines == 0)[:, joined].any()


def test_from_lasso_up_the_lines_are_whole():
    for q in (1, 1.5):
        here = at(f"q={q}#lq")
        assert np.isfinite(here.column("lq-paths/strong", "ys")).all() and here.sources["lq-plane/jumps"]["x"] == []


@pytest.mark.parametrize(("q", "l1"), [(1, 1), (2, 0)])
def test_the_family_meets_elastic_net_at_lasso_and_ridge(q, l1):
    plane, other = at(f"q={q}&l1={l1}&b2=1.5&lam=0.8#lq").details[-1]
    assert plane["coef"] == pytest.approx(other["coef"])


def test_above_one_a_zero_is_never_put_down_to_a_corner():
    tiny = at("q=1.0001#lq")
    assert (tiny.text["lq2"], tiny.cases["landing"]) == ("≈0", "neither")
    assert at("q=1.5&rho=0&b2=0#lq").cases["landing"] == "chance"


@pytest.mark.parametrize("link", ["q=1e-9", "q=0&b1=0&b2=0", "q=4&rho=-0.999&b1=3&b2=-3", "q=0.05&l1=0&lam=inf"])
def test_extreme_settings_give_shapes_that_can_be_drawn(link):
    for frame in at(f"{link}#lq").frames["lam"]["updates"]:
        plane, other = frame["details"]
        assert np.isfinite(np.array([*plane["edge"], [plane["rss"]] * 17], dtype=float)).all()
        assert np.isfinite(np.array(other["edge"], dtype=float)).all()


def test_subset_selection_cuts_at_the_root_of_two_lambda():
    assert lq_threshold([1.99, 2.01], 2, 0).tolist() == [0, 2.01]


def test_the_twins_bars_are_scikit_learns():
    data, exact = near_twins(3), {"tol": 1e-12, "max_iter": 100_000}
    peers = [Lasso(0.5, **exact), ElasticNet(0.5, l1_ratio=0.7, **exact), Ridge(60 * 0.5)]
    expected = np.ravel([peer.fit(data.X, data.y).coef_[:2] for peer in peers])
    here = at("seed=3&twin_lam=0.5&l1=0.7#twins")
    assert here.column("twin-bars/bars", "top") == pytest.approx(expected, abs=1e-3)
    assert here.number("only_first") + here.number("only_second") + here.number("both") == 50


def test_the_converters_numbers_give_one_fit():
    data = six_inputs()
    here = at("notation=textbook_ridge&given_lam=24&rows=80#notation")
    by_formula = np.linalg.solve(data.X.T @ data.X + 24 * np.eye(6), data.X.T @ data.y)
    net = ElasticNet(here.number("sklearn_lambda"), l1_ratio=1e-12, tol=1e-10, max_iter=100_000)
    for peer in (Ridge(here.number("sklearn_ridge_lambda")), net):
        assert peer.fit(data.X, data.y).coef_ == pytest.approx(by_formula, abs=1e-6)
    assert (here.cases["writes_textbook_lasso"], here.cases["writes_half_rss"]) == ("no", "no")


def test_the_textbooks_lasso_thresholds_at_half_its_lambda():
    assert at("notation=textbook_lasso&given_lam=3&rows=1#notation").number("our_lam") == 1.5


def test_glmnets_scale_touches_the_ridge_part_alone():
    lasso, ridge = (at(f"given_lam=0.5&given_mix={mix}&y_sd=4#notation") for mix in (1, 0))
    assert (lasso.number("glmnet_lambda"), ridge.number("glmnet_lambda")) == (0.5, 2)


def test_glmnets_row_asks_for_s_only_where_it_matters():
    links = ["given_mix=1", "given_mix=0.5", "given_mix=0.5&y_sd=3"]
    assert [at(f"{link}#notation").cases["y_scale"] for link in links] == ["unused", "unset", "given"]


@pytest.mark.parametrize("q", [0, 0.5, 1, 1.5, 2, 4])
def test_a_region_that_is_a_point_is_given_no_shape(q):
    for link, landing in [("lam=inf", "infinite"), ("b1=0&b2=0", "both")]:
        cases = at(f"q={q}&{link}#lq").cases
        assert (cases["landing"], cases["shape"]) == (landing, "point")


def test_a_solution_outside_the_frame_says_where_it_is():
    link = "q=0&b1=3&b2=3&rho=0.95&lam={}#lq"
    for lam, words in [(1, "solution at"), (0, "trail goes to")]:
        sources = at(link.format(lam)).sources
        assert sources["lq-plane/outside"]["text"] == [f"{words} (5.85, 0)"]  # b₁ + ρb₂
        assert sources["lq-paths/outside"]["text"] == ["β₁ = 5.85"]
    assert at("#lq").sources["lq-plane/outside"]["text"] == []


@pytest.mark.parametrize("prior", ["lasso", "ridge"])
def test_the_outlines_are_at_a_half_and_a_tenth_of_each_peak(prior):
    here, gram = at(f"prior={prior}&bayes_lam=0.8&noise=0.3#bayes"), np.array([[1, 0.2], [0.2, 1]])

    def likelihood(coef):
        miss = coef.T - [2.3, 0.7]
        return np.exp(-((miss @ gram) * miss).sum(axis=-1).T / (2 * 0.3))

    def belief(coef):
        return (laplace(scale=0.3 / 0.8) if prior == "lasso" else norm(scale=np.sqrt(0.3 / 0.8))).pdf(coef).prod(axis=0)

    for name, density, peak in [
        ("likelihood", likelihood, np.array([2.3, 0.7])),
        ("prior", belief, np.zeros(2)),
        ("posterior", lambda coef: likelihood(coef) * belief(coef), centres(here)[0]),
    ]:
        outlines = np.array([here.column(f"posterior/{name}", axis) for axis in ("xs", "ys")])
        assert density(outlines) / density(peak) * [[2], [10]] == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    ("link", "verdict"),
    [
        *[("bayes_lam=0", "flat"), ("bayes_lam=inf", "certain"), ("bayes_lam=10", "zero"), ("prior=ridge", "same")],
        *[("bayes_lam=0.2", "inside"), ("bayes_b2=0&bayes_rho=0", "balanced")],
    ],
)
def test_the_posteriors_sentence(link, verdict):
    assert at(f"{link}#bayes").cases["centres"] == verdict


def shares_evenly(here):
    return 0.4 < here.column("twin-splits/here", "x")[1] < 0.6


def only_the_narrowest_is_crushed(here):
    *others, narrowest = here.column("shares/kept", "top")
    return len(others) == 3 and min(others) > 0.85 and narrowest < 0.1


def regions_agree(here):
    ours, nets = (np.array(plane["edge"])[:, [0, -1]] for plane in here.details[-1])
    return np.abs(ours - nets).max() < 0.1


def only_lasso_is_spread(here):
    lasso, *others = (here.column(f"twin-splits/{name}", "x") for name in ("lasso", "enet", "ridge"))
    return (lasso.min(), lasso.max()) == (0, 1) and np.abs(np.array(others) - 0.5).max() < 0.15


def centres(here):
    return np.array([[here.column(f"posterior/{name}", axis)[0] for axis in "xy"] for name in ("mode", "mean")])


def peers_fit(peer):
    """On two rows whose moments are those of the figure at first."""
    X = np.sqrt(2) * np.linalg.cholesky([[1, 0.2], [0.2, 1]]).T
    return peer.set_params(fit_intercept=False, tol=1e-12).fit(X, X @ [2.3, 0.7]).coef_


JUMP = "q=0.5&b1=2&b2=1.4&lam={}&compare=0#lq-jumps"
CLAIMS = {
    "data=twins&ridge_lam=0.1#components": only_the_narrowest_is_crushed,
    "data=wide&ridge_lam=5#degrees": lambda here: here.text["rank"] == "199" and round(here.number("df")) == 95,
    "q=1.2&l1=0.8&lam=1#lq": lambda here: (
        here.text["net2"] == "0" and 0 < here.number("lq2") < 0.1 and regions_agree(here)
    ),
    JUMP.format(0.9): lambda here: min(here.details[-1][0]["coef"]) > 1,
    JUMP.format(0.95): lambda here: (
        here.text["lq2"] == "0" and here.number("lq1") > at(JUMP.format(0.9)).number("lq1") + 0.3
    ),
    "q=0&rho=0&b1=2&b2=0.9&lam=0.5&compare=0#lq": lambda here: (
        here.details[-1][0]["coef"] == pytest.approx([2, 0])
        and at("q=0&rho=0&b1=2&b2=1.01&lam=0.5#lq").details[-1][0]["coef"] == pytest.approx([2, 1.01])
    ),
    "seed=28#twins": lambda here: here.cases["twin"] == "first" and shares_evenly(here),
    "seed=29#twins": lambda here: here.cases["twin"] == "second" and shares_evenly(here),
    "seed=30#twins": lambda here: here.cases["twin"] == "both",
    "seed=28#twin-samples": only_lasso_is_spread,
    "twin_rho=0.999#twin-samples": lambda here: here.number("both") < 25,
    "twin_rho=0.999&l1=0.9#twin-samples": lambda here: (np.abs(here.column("twin-splits/enet", "x") - 0.5) < 0.2).all(),
    "prior_lam=0.2#prior": lambda here: here.number("prior_width") > at("#prior").number("prior_width"),
    "prior_lam=2#prior": lambda here: here.number("prior_width") < at("#prior").number("prior_width"),
    "prior=ridge#bayes": lambda here: centres(here) == pytest.approx(np.tile(peers_fit(Ridge(2)), (2, 1)), abs=1e-6),
    "prior=lasso#bayes": lambda here: (
        centres(here)[0] == pytest.approx(peers_fit(Lasso(1)), abs=1e-6) and here.cases["centres"] == "zero"
    ),
    "bayes_lam=2#bayes": lambda here: 0 < here.number("mean2") < at("#bayes").number("mean2"),
    "noise=0.04#bayes": lambda here: np.abs(np.diff(centres(here), axis=0)).max() < 0.15,
    "given_lam=0.5&given_mix=0&y_sd=4#notation": lambda here: here.text["glmnet_lambda"] == "2",
    "given_lam=0.3&given_mix=1&rows=80#notation": lambda here: here.text["textbook_lasso_lambda"] == "48",
    "notation=sklearn_ridge&given_lam=1&rows=80#notation": lambda here: (
        (here.text["sklearn_lambda"], here.text["sklearn_mix"]) == ("0.0125", "0")
    ),
    "notation=textbook_enet&given_lam=40&given_mix=0.2&rows=80#notation": lambda here: (
        round(here.number("our_share"), 2) == 0.67
    ),
}


@pytest.mark.parametrize("link", sorted(links_in(page)))
def test_each_link_shows_what_it_claims(link):
    assert CLAIMS[link](at(link))


def test_a_bar_that_is_cut_short_says_so_and_keeps_clear_of_the_names():
    here = at("twin_lam=0&twin_rho=0.999#twins")
    data = near_twins(page.settings().seed, correlation=0.999)
    twins = np.linalg.lstsq(data.X - data.X.mean(axis=0), data.y)[0][:2]
    cut = here.sources["twin-bars/cut"]
    assert [value(text) for text in cut["text"]] == pytest.approx(np.tile(twins, 3), abs=0.005)
    assert cut["marker"][:2] == ["triangle" if twin > 0 else "inverted_triangle" for twin in twins]
    assert max(cut["text_y"]) < here.column("twin-bars/labels", "y")[0] - 0.4
    assert at("#twins").sources["twin-bars/cut"]["text"] == []
