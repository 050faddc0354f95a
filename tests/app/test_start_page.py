import numpy as np
import pytest
from showing import links_in, shown
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from shrinkage_app.chapters.start import page, polynomial
from shrinkage_app.chapters.start.line import HOURS, line
from shrinkage_app.chapters.start.plane import LIMITS, TRUTH, plane
from shrinkage_app.figures.outside import Limits


def at(link):
    return shown(page, link)


def line_at(link):
    """The slope, and each point's squared residual."""
    settings = page.settings.from_link(link)[0]
    y = np.array([getattr(settings, f"y{plant}") for plant in HOURS])
    formula = line().details
    intercept, slope = formula.fit @ y + settings.tilt * formula.per_tilt
    return slope, (y - intercept - slope * HOURS) ** 2


def test_the_matrix_times_y_is_the_least_squares_line():
    y = np.random.default_rng(0).uniform(0, 10, 12)
    assert line().details.fit @ y == pytest.approx(np.polyfit(HOURS, y, 1)[::-1])


@pytest.mark.parametrize(("rho", "seed"), [(0, 0), (0.5, 1), (0.95, 999_999)])
def test_the_planes_inputs_are_standardised_and_its_centre_is_least_squares(rho, seed):
    sample = plane(rho, seed).details
    assert sample.X.mean(axis=0) == pytest.approx([0, 0])
    assert pytest.approx(np.array([[1, rho], [rho, 1]])) == sample.X.T @ sample.X / 12
    peer = LinearRegression().fit(sample.X, sample.y)
    assert [sample.intercept, *sample.ols] == pytest.approx([peer.intercept_, *peer.coef_])
    assert sample.least_rss == pytest.approx(np.sum((sample.y - peer.predict(sample.X)) ** 2))


def test_every_sample_is_in_the_frame_or_at_its_edge():
    here = at("rho=0.95")
    inside, outside = (here.column(f"plane/{name}", "x") for name in ("others", "others_outside"))
    assert len(inside) + len(outside) == 60
    assert LIMITS.holds(inside, here.column("plane/others", "y")).all()


def test_an_arrowhead_points_at_its_mark():
    heads = Limits(0, 1, 0, 10).arrowheads([0.5, 0.5, 2, -1, 0.5], [5, 20, 5, 5, -1])
    assert np.abs(heads["angle"]) == pytest.approx([0, np.pi / 2, np.pi / 2, np.pi], abs=0.01)
    assert heads["angle"][1] < 0 < heads["angle"][2]  # anticlockwise from straight up
    assert Limits(0, 1, 0, 10).holds(heads["x"], heads["y"]).all()


@pytest.mark.parametrize(("degree", "lam"), [(1, 0), (9, 0), (9, 1e-7), (9, 0.01), (4, 10)])
def test_the_polynomial_is_scikit_learns(degree, lam):
    x, y, test_x, test_y = polynomial.sample()
    steps = PolynomialFeatures(degree, include_bias=False), StandardScaler(), Ridge(alpha=10 * lam, solver="svd")
    peer = make_pipeline(*steps).fit(x[:, None], y)
    here = at(f"degree={degree}&lam={lam}")
    assert here.column("curve/fit", "y") == pytest.approx(peer.predict(polynomial.ALONG[:, None]), abs=1e-3)
    for slot, places, values in [("training_error", x, y), ("test_error", test_x, test_y)]:
        assert here.number(slot) == pytest.approx(np.mean((peer.predict(places[:, None]) - values) ** 2), abs=0.005)
    assert float(here.text["size"].replace(",", "")) == pytest.approx(np.sum(peer[-1].coef_ ** 2), rel=0.005)


@pytest.mark.parametrize("degree", range(1, 10))
def test_no_polynomial_or_error_leaves_the_frame_and_each_verdict_fits(degree):
    update = polynomial.curve(degree)
    assert update.sources["curve/errors"]["test"].max() < polynomial.HIGHEST_ERROR - 0.3
    for frame in update.frames["lam"].updates:
        assert np.abs(frame.sources["curve/fit"]["y"]).max() < polynomial.HIGHEST_Y
        verdict, training, test = frame.cases["fit"], frame.text["training_error"], frame.text["test_error"]
        assert verdict != "over" or float(training.replace("−", "-")) < float(test)
        assert verdict != "simple" or degree < 3
        assert verdict != "good" or degree >= 3


@pytest.mark.parametrize(("b", "lam"), [(1, 0.4), (0.35, 0.35), (0.1, 2), (1.5, 0), (1.5, 1.45)])
def test_each_dot_is_at_the_bottom_of_its_curve_and_is_a_peers_fit(b, lam):
    here, X = at(f"b={b}&kink_lam={lam}"), np.array([[-1.0], [1.0]])
    for name, peer in [("ridge", Ridge(alpha=2 * lam)), ("lasso", Lasso(alpha=lam + 1e-12))]:
        assert here.number(name) == pytest.approx(peer.fit(X, b * X[:, 0]).coef_[0], abs=0.005)
        lowest = here.column(f"kink/{name}", "total").min()
        assert here.column(f"kink/{name}_minimum", "y") == pytest.approx([lowest], abs=0.005)
    assert (here.text["lasso"] == "0") == (here.cases["kink"] == "in") == (lam >= b)


def spread(here):
    """Of least squares over samples: along the valley, and across it."""
    x, y = (here.column("plane/others", axis) - centre for axis, centre in zip("xy", TRUTH, strict=True))
    return np.std(x - y), np.std(x + y)


def errors(here):
    return here.number("training_error"), here.number("test_error")


CLAIMS = {
    "tilt=0.3#line": lambda _: line_at("tilt=0.3")[1].sum() > line_at("")[1].sum(),
    "tilt=-0.3#line": lambda _: line_at("tilt=-0.3")[1].sum() > line_at("")[1].sum(),
    "y12=1#line": lambda _: line_at("y12=1")[1].argmax() == 11 and line_at("y12=1")[0] < 0.6 * line_at("")[0],
    "rho=0#plane": lambda here: max(spread(here)) < 0.75,
    "rho=0.95#plane": lambda here: spread(here)[0] > 4 * spread(here)[1],
    "degree=1#curve": lambda here: np.corrcoef(polynomial.ALONG, here.column("curve/fit", "y"))[0, 1] > 0.99999,
    "degree=9#curve": lambda here: errors(here) == (0, 1.96) and here.cases["fit"] == "over",
    "degree=3#curve": lambda here: errors(here)[1] == 0.46 and here.cases["fit"] == "good",
    "lam=0.01#curve": lambda here: errors(here)[0] > 0 and errors(here)[1] == 0.48 and here.cases["fit"] == "good",
    "lam=10#curve": lambda here: min(errors(here)) > 1.4 and np.ptp(here.column("curve/fit", "y")) < 1,
    "kink_lam=2#kink": lambda here: 0 < here.number("ridge") < at("").number("ridge"),
    "kink_lam=0.6#kink": lambda here: here.number("lasso") == 0.4,
    "kink_lam=1.4#kink": lambda here: here.text["lasso"] == "0" != here.text["ridge"],
}


@pytest.mark.parametrize("link", sorted(links_in(page)))
def test_each_link_shows_what_it_claims(link):
    assert CLAIMS[link](at(link))


def test_the_scene_on_one_far_point():
    """The other scenes reveal views that the links above claim."""
    assert 0 < line_at("y12=0")[0] < line_at("y12=8.3")[0] / 2
