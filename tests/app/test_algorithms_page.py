"""The algorithms chapter says only what its figures show."""

from functools import partial

import numpy as np
import pytest
import showing
from showing import value
from sklearn.linear_model import ElasticNet, lars_path

from shrinkage_app.chapters.algorithms import page
from shrinkage_app.chapters.algorithms.settings import LAMBDAS
from shrinkage_app.chapters.data_sets import TITLES, small_set

lar = partial(showing.output_shown, page, "least_angle")


def at_lambda(output, link):
    settings, update = showing.result(page, output, link)
    return update["details"][LAMBDAS.index(settings.lam)]


def run(solver, link):
    """The numbers that the page writes at each step, and its sentences."""
    steps = at_lambda(solver, link)
    text = {slot: np.array(list(map(value, column))) for slot, column in steps["text"].items() if slot != "moved"}
    smooth = np.array([text["smooth1"], text["smooth2"]]) if solver == "admm" else None
    cases, coef = steps["cases"][solver], np.array([text[f"{solver}1"], text[f"{solver}2"]])
    return {**text, "coef": coef, "smooth": smooth, "cases": cases, "converged": cases[-1] == "settled"}


def passes(solver, link):
    return int(at_lambda("race", link)["text"][f"{solver}_passes"])


def lar_row(link, name):
    """An input's correlation with y, its correlation with the residual, and its coefficient."""
    return next(
        [value(cell) for cell in row[1:]] for row in lar(link)["tables"]["lar-values"]["rows"] if row[0] == name
    )


def test_every_link_has_its_claim_checked_here():
    assert showing.unchecked_links(page, __file__) == []


@pytest.mark.parametrize("seed", range(6))
def test_both_solvers_end_at_the_marked_solution_which_is_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    rho, (b1, b2, start1, start2), lam = rng.uniform(-0.7, 0.7), rng.uniform(-3, 3, 4), rng.choice(LAMBDAS[1:12])
    penalty, share = [("lasso", 1), ("enet", 0.5)][seed % 2]
    link = f"penalty={penalty}&rho={rho}&b1={b1}&b2={b2}&start1={start1}&start2={start2}&lam={lam}"
    X = np.sqrt(2) * np.linalg.cholesky([[1, rho], [rho, 1]]).T
    expected = ElasticNet(alpha=lam, l1_ratio=share, fit_intercept=False, tol=1e-12).fit(X, X @ [b1, b2]).coef_
    text = showing.output_shown(page, "landscape", link)["text"]
    assert [value(text["exact1"]), value(text["exact2"])] == pytest.approx(expected, abs=6e-4)
    for solver in ("descent", "admm"):
        assert run(solver, link)["coef"][:, -1] == pytest.approx(expected, abs=1.5e-3)
    assert (np.diff(run("descent", link)["objective"]) <= 0).all()


def test_the_first_steps_of_coordinate_descent_by_hand():
    assert run("descent", "step=1")["coef"][:, 1].tolist() == [0, 2.5]
    walk = run("descent", "step=3")
    assert walk["correlation"][1:4] == pytest.approx([2.48 - 0.8 * 2.5, 2.2, 2.48 - 0.8 * 1.6])
    assert walk["coef"][:, 3] == pytest.approx([0.6, 1.6])


def test_correlation_sets_the_length_of_the_walk_and_the_start_does_not_set_its_end():
    assert run("descent", "rho=0&step=2")["coef"][:, 2] == pytest.approx([1.4, 0])
    assert passes("descent", "rho=0.95&lam=0.2") > 2 * passes("descent", "")
    elsewhere = run("descent", "start1=2.5&start2=-2.5")["coef"]
    assert elsewhere[:, -1] == pytest.approx(run("descent", "")["coef"][:, -1], abs=1e-3)


def test_admms_copies_start_far_apart_and_only_one_reaches_zero():
    first = run("admm", "round=1")
    assert first["cases"][1] in ("apart", "zero") and first["distance"][1] > 1
    assert (first["coef"][:, 1] != first["coef"][:, 0]).all()
    corner = run("admm", "lam=1.2")
    assert corner["converged"]
    assert corner["coef"][1, -1] == 0 != corner["smooth"][1, -1]


@pytest.mark.parametrize("link", ["round=5", "penalty=ridge", "lam=0", "lam=3", "b1=0&b2=0"])
def test_admms_sentence_is_true_of_its_copies(link):
    steps = run("admm", link)
    for step, case in list(enumerate(steps["cases"]))[1:-1]:
        sparse, smooth = steps["coef"][:, step], steps["smooth"][:, step]
        other = steps["coef"][:, step - 1] if case == "agree" else smooth
        assert 0 < steps["distance"][step] == pytest.approx(np.hypot(*(sparse - other)), abs=2e-3)
        assert {"agree": (sparse == smooth).all(), "zero": not sparse.all(), "apart": sparse.all()}[case]
    assert run("admm", "round=5")["cases"][5] == "agree"


def test_the_race_follows_the_copy_that_has_not_arrived():
    steps, line = run("admm", "lam=3"), at_lambda("race", "lam=3")["sources"]["race/admm"]["y"]
    assert not steps["coef"][:, 3:].any()
    assert 10 ** np.array(line[3:10]) == pytest.approx(np.hypot(*steps["smooth"][:, 3:10]), rel=0.03)


def test_a_route_that_leaves_the_frame_says_where_it_is():
    arrows = at_lambda("descent", "rho=0.95&b1=3&b2=3&start2=-3")["current"]["descent/outside"]
    assert arrows["text"][:2] == ["", "now at (8.10, −3.00)"]  # 3 + 0.95 × 6 − λ
    assert arrows["text"][-1] == "went to (8.10, −3.00)"
    assert 3 < arrows["x"][1] < 3.4 and arrows["angle"][1] == pytest.approx(-np.pi / 2, abs=0.01)
    assert at_lambda("descent", "")["fixed"]["descent/outside"]["x"] == []


def test_who_wins_each_race():
    assert 2 * passes("descent", "rho=0.3") < passes("admm", "rho=0.3")
    tuned = "rho=0.95&lam=0.2&stiffness=0.1"
    assert run("admm", tuned)["converged"]
    assert passes("admm", tuned) < passes("descent", tuned)
    assert not run("admm", "stiffness=5")["converged"]


def test_the_residual_decides_who_enters():
    assert lar_row("knot=0", "x₂")[1] > lar_row("knot=0", "x₃")[1] > 0
    shares = [lar(f"knot={knot}")["sources"]["correlations/bars"]["share"][1] for knot in range(3)]
    assert shares == sorted(shares, reverse=True)
    upset = lar("knot=2")
    assert (upset["cases"]["event"], upset["text"]["mover"], upset["text"]["favourite"]) == ("upset", "x₃", "x₂")
    assert lar("knot=4")["text"]["mover"] == "x₂"
    end = lar("knot=6")
    assert (end["cases"]["event"], end["text"]["knot_lam"], end["text"]["active"]) == ("end", "0", "6")


def test_s3_leaves_the_diabetes_fit_and_returns_with_the_other_sign():
    links = ["data=diabetes&knot=3", "data=diabetes&knot=10", "data=diabetes&knot=11"]
    events = [(lar(link)["text"]["mover"], lar(link)["cases"]["event"]) for link in links]
    assert events == [("s3", "upset"), ("s3", "leave"), ("s3", "return")]
    assert lar_row("data=diabetes&knot=8", "s3")[2] < lar_row("data=diabetes&knot=9", "s3")[2] < 0
    assert [lar_row(link, "s3")[1:] for link in links[1:]] == [[-0.104, 0], [0.062, 0]]
    assert lar_row("data=diabetes&knot=12", "s3")[2] > 0

    plain = "data=diabetes&drop=0&knot=10"
    assert lar(plain)["cases"]["event"] == "end"
    assert lar_row("data=diabetes&drop=0&knot=9", "s3")[2] < 0 < lar_row(plain, "s3")[2]


@pytest.mark.parametrize("key", TITLES.values())
def test_each_knot_is_scikit_learns(key):
    data = small_set(key)
    X, y = (data.X - data.X.mean(0)) / data.X.std(0), data.y - data.y.mean()
    path = lars_path(X, y, method="lasso")[2]
    frames = showing.result(page, "least_angle", f"data={key}")[1]["frames"]["knot"]["updates"]
    assert len(frames) - 1 <= page.settings.param.knot.bounds[1]
    for frame, coef in zip(frames, path.T, strict=True):
        rows = {row[0]: [value(cell) for cell in row[1:]] for row in frame["tables"]["lar-values"]["rows"]}
        expected = np.c_[np.corrcoef(X.T, y)[-1, :-1], X.T @ (y - X @ coef) / len(y), coef]
        assert np.array([rows[name] for name in data.names]) == pytest.approx(expected, abs=0.0051)


@pytest.mark.parametrize("key", TITLES.values())
def test_bars_and_walls_read_true_on_their_axis_and_the_newest_input_is_at_zero(key):
    update = showing.result(page, "least_angle", f"data={key}")[1]
    assert not [name for name in update["sources"] if name.startswith("correlations/")]  # each step has its own scale
    *frames, last = update["frames"]["knot"]["updates"]
    for frame in frames:
        rows, bars = frame["tables"]["lar-values"]["rows"], frame["sources"]["correlations/bars"]
        lam = value(dict(frame["ticks"]["correlations/x_axis"])[1].removeprefix("λ = "))
        assert frame["sources"]["correlations/walls"]["x"] == [-1, 1]
        assert lam * np.array(bars["share"]) == pytest.approx([value(rows[int(y)][2]) for y in bars["y"]], abs=1.1e-3)
        if frame["cases"]["event"] != "leave":
            assert [value(row[3]) for row in rows if row[0] == frame["text"]["mover"]] == [0]
    assert last["sources"]["correlations/walls"]["x"] == [0] == list(dict(last["ticks"]["correlations/x_axis"]))
