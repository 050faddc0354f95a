"""Each link in the built-in questions shows what it claims.

A claim gets the link's view, asserts what the words say, and returns the figures that it computed. Every number in the
link's text must then be one of those, or one of the view's own, to the digits that are written.
"""

import re
from functools import cache

import numpy as np
import pytest

import shrinkage_core as core
from shrinkage_app import quiz
from shrinkage_app.figures.lambda_stops import STOPS
from shrinkage_app.pages.algorithms.view import LAMBDAS
from shrinkage_app.pages.subsets.nudging import STRIDES
from shrinkage_app.pages.why.experiment import experiment
from shrinkage_app.quiz.checking import texts
from shrinkage_app.quiz.text import filled, links, page_at
from shrinkage_core.datasets import TEACHING_SETS, near_twins
from shrinkage_core.plane import Plane, correlation_matrix

LINKS = sorted(
    {
        (question.id, " ".join(words.split()), address)
        for question in quiz.questions()
        for text in texts(question).values()
        for words, address in re.findall(r"\[([^\]]*)\]\(([^)]*)\)", text)
    }
)
CLAIMS = {}
SIX = TEACHING_SETS["six"]()


def claim(*addresses):
    return lambda function: CLAIMS.update(dict.fromkeys(addresses, function))


def share(view):
    return {"lasso": 1, "ridge": 0, "enet": view.l1}[view.penalty]


def view_at(address):
    (link,) = links(f"[link]({address})")
    view, notes = page_at(link.path).view.from_link(link.query)
    assert not notes
    return view


@pytest.mark.parametrize(("question_id", "words", "address"), LINKS, ids=[f"{it[0]} {it[2]}" for it in LINKS])
def test_link(question_id, words, address):
    question = quiz.find(question_id)
    if "{{" in address:
        for given in question.draws[::5]:
            assert CLAIMS[address](view_at(filled(f"]({address})", given)[2:-1])) == pytest.approx(
                question.answer(given)
            )
        return
    view = view_at(address)
    computed = CLAIMS[address](view)
    known = [value for value in view.to_browser().values() if isinstance(value, int | float)]
    known += [] if computed is None else list(computed)
    for written, decimals, percent in re.findall(r"(?<![\w.])(\d[\d,]*(?:\.(\d+))?)(%?)", words):
        shown = [f"{value * (100 if percent else 1):.{len(decimals)}f}" for value in known]
        assert written.replace(",", "") in shown


def test_no_claim_is_left_without_its_link():
    assert set(CLAIMS) == {address for *_, address in LINKS}


# The main page


def six(view, lam=None):
    lam = view.lam if lam is None else lam
    return core.elastic_net(SIX.X, SIX.y, l1_ratio=share(view), lambdas=[lam]).coef[:, 0]


def dot(view, lam):
    return Plane(view.rho, share(view), (view.b1, view.b2)).at_lambda(lam).coef


@claim("/?lam=0#path", "/?lam=0.05#path")
def keeps_all_six(view):
    assert six(view).all()


@claim("/?penalty=ridge&lam=0.3#path")
def ridge_keeps_all_six_and_one_has_flipped(view):
    assert six(view).all() and six(view, 0)[1] < 0 < six(view)[1]
    return six(view)


@claim("/?penalty=ridge&lam=20#path")
def tiny_but_there(view):
    assert six(view).all() and np.abs(six(view)).max() < 0.15


@claim("/?lam=0.3#path")
def finds_the_true_three(view):
    for lam in (view.lam, 0.17, 1.45):  # the range that a task's feedback gives
        assert ((six(view, lam) != 0) == (SIX.truth != 0)).all()


@claim("/?penalty=ridge&lam=0.117#path")
def crosses_zero(view):
    assert six(view, view.lam - 0.001)[1] < 0 < six(view, view.lam + 0.001)[1]
    return [0]


@claim("/?rho=0.3&lam=0.8&b1=2&b2=0.2&zeros=1#geometry", "/?zeros=1&lam=0.8#geometry")
def shades_a_band_of_zeros(view):
    assert view.zeros
    assert all(Plane(view.rho, 1, (2, b2)).at_lambda(view.lam).coef[1] == 0 for b2 in (-0.4, 0, 0.4))


@claim("/?penalty=enet&l1=0.5&rho=0.4&lam=1.2&b1=0&b2=-2&compare=1&zeros=1#geometry")
def elastic_net_drops_where_ridge_does_not(view):
    assert view.zeros and view.compare and list(view.solve().coef != 0) == [False, True]
    assert np.abs(Plane(view.rho, 0, (view.b1, view.b2)).at_lambda(view.lam).coef).min() > 0.1


@claim("/?rho=0&lam=0.8&b1=2&b2=0.81#geometry")
def tiny_and_not_rounded(view):
    return view.solve().coef[1:]


@claim("/?rho=0&lam=1&b1=3&b2=0.6#thresholds")
def lasso_spares_large_estimates(view):
    lasso, ridge = (core.Penalty(l1).shrink(view.b1, view.lam) for l1 in (1, 0))
    assert lasso > ridge
    return [lasso, ridge]


@claim("/?lam=1.2&b1=2&b2=0.6#geometry", "/?rho=0&lam=0.8&b1=2&b2=0.6#geometry")
def second_is_zero(view):
    assert view.solve().coef[1] == 0 != view.b2
    return view.solve().coef


@claim("/?rho=0.9&lam=0.8&b1=2&b2=0.6#geometry", "/?rho=0.95&lam=0.8&b1=2&b2=0.6#geometry")
def not_the_threshold(view):
    assert view.solve().coef[1] > 0 == core.soft_threshold(view.b2, view.lam)
    return view.solve().coef


@claim(
    "/?penalty=ridge&rho=0.9&b1=2.5&b2=-0.5&lam=0.5&paths=dot#path",
    "/?penalty=ridge&rho=0.9&b1=2.5&b2=0.1&lam=0.3&paths=dot#path",
)
def one_grows_while_the_total_falls(view):
    path = np.transpose([dot(view, lam) for lam in np.linspace(0, view.lam, 20)])
    assert view.paths == "dot" and (np.diff(core.Penalty(0).value(path)) < 0).all()
    assert path[1, -1] > abs(view.b2)
    return path[:, -1]


@claim("/?rho=0&b1={{b}}&lam={{lam}}#thresholds")
def thresholded(view):
    return view.solve().coef[0]


# Why shrink


def repeated(view, l1_ratio):
    return experiment(l1_ratio, view.rows, view.noise, view.rho, view.truth, view.seed)


def gain(result):
    return 1 - result.error.min() / result.least_squares_error


@claim("/why?penalty=ridge&lam=0.25#clouds", "/why?penalty=ridge&lam=3#clouds")
def bias_for_variance(view):
    result, at = repeated(view, share(view)), list(STOPS).index(view.lam)
    assert result.variance[at] < result.variance[0] and result.bias_squared[at] > 0.5
    return [*result.variance[[0, at]], *result.bias_squared[[0, at]]]


@claim("/why?noise=3#contest")
def the_noise_stays(view):
    assert all(repeated(view, l1).test_error.min() > view.noise**2 for l1 in (0, 1))
    return [view.noise**2]


@claim(*(f"/why?penalty=ridge&rows={rows}&rho={rho}#clouds" for rows in (20, 200) for rho in (0, 0.9)))
def ridges_gain(view):
    assert view.lam is None  # so the page shows the best
    return [gain(repeated(view, 0))]


@claim("/why?truth=dense&noise=3#contest", "/why?truth=dense&noise=1#contest")
def ridge_wins(view):
    ridge, lasso = (gain(repeated(view, l1)) for l1 in (0, 1))
    assert ridge > lasso + 0.2
    return [ridge, lasso]


@claim("/why?rows={{rows}}&noise={{noise}}&lam=0#clouds")
def least_squares_test_error(view):
    return repeated(view, share(view)).test_error[list(STOPS).index(view.lam)]


# Subsets


def searches(view):
    data = TEACHING_SETS[view.data]()
    return [search(data.X, data.y) for search in (core.best_subset, core.forward_stepwise, core.backward_stepwise)]


@claim("/subsets?data=trap&size=2#searches")
def greed_misses_the_pair(view):
    best, forward, backward = searches(view)
    assert not set(forward.subsets[view.size]) & set(backward.subsets[view.size])
    assert not set(best.subsets[1]) & set(best.subsets[view.size])
    return [path.rss[view.size] / path.rss[0] for path in (best, forward)]


@claim("/subsets?data=trap&search=forward&step=3#steps")
def forward_has_none_of_the_truth(view):
    assert not TEACHING_SETS[view.data]().truth[list(searches(view)[1].subsets[view.step])].any()


@claim(*(f"/subsets?data=six&size={size}#searches" for size in (1, 3, 6)))
def the_searches_agree_and_the_rss_only_falls(view):
    best, forward, backward = searches(view)
    assert best.subsets == forward.subsets == backward.subsets
    assert (np.diff(best.rss) < 0).all() and np.diff(best.rss).argmin() == 0


@claim("/subsets?b1={{a}}&b2={{b}}&b3={{c}}&b4=-0.6&b5=0.3&m=2#rules")
def kept_whole(view):
    return core.keep_largest([view.b1, view.b2, view.b3, view.b4, view.b5], view.m).sum()


def nudged(view):
    assert view.paths == "six"
    lasso = core.lar(SIX.X, SIX.y, lasso=True)
    return core.forward_stagewise(SIX.X, SIX.y, step=STRIDES[view.stride] * lasso.lambdas[0]), lasso


@claim(*(f"/subsets?paths=six&stride=medium&nudges={count}#stagewise" for count in (1, 6)))
def all_go_to_the_first(view):
    walk, lasso = nudged(view)
    assert not walk.moved[: view.nudges].any()
    return [walk.coef[0, view.nudges], lasso.coef[0, -1]]


@claim("/subsets?paths=six&stride=medium&nudges=7#stagewise")
def the_others_stay(view):
    before, after = nudged(view)[0].coef[:, view.nudges - 1 : view.nudges + 1].T
    assert before[5] == 0 != after[5] and before[0] == after[0] != 0


@claim("/subsets?paths=six&stride=fine&nudges=75#stagewise")
def all_but_the_lasso(view):
    walk, lasso = nudged(view)
    matched = [np.interp(walk.l1_norm, lasso.l1_norm, path) for path in lasso.standardized_coef]
    assert np.abs(walk.standardized_coef - matched)[:, : view.nudges + 1].max() < 0.06


# Penalties


@claim("/penalties?data=twins&ridge_lam=0.1#components", "/penalties?data=tibshirani&ridge_lam=0.5#components")
def narrow_components_lose_most(view):
    data = TEACHING_SETS[view.data]()
    ridge = core.ridge_by_component(data.X, data.y, [view.ridge_lam])
    with_y = np.abs(ridge.least_squares) * np.sqrt(ridge.variances)
    assert view.ridge_lam in STOPS and (np.diff(ridge.shrinkage[:, 0]) < 0).all()
    assert view.data == "twins" or (np.diff(with_y) > 0).any()
    return [*ridge.shrinkage[[0, -1], 0], *ridge.df]


@claim(*(f"/penalties?q={q}&b1=2.4&b2=0.3&rho=0.3&lam=1.5&l1=0.5#lq" for q in (1.2, 1.5)))
def only_elastic_net_drops(view):
    ols = view.b1, view.b2
    lq, net = core.lq_path(ols, view.rho, view.q, [view.lam]).coef[1, 0], Plane(view.rho, view.l1, ols)
    assert view.compare and view.lam in STOPS and net.at_lambda(view.lam).coef[1] == 0 < lq
    return [lq, 0]


@claim("/penalties?q=0.5&b1=2&b2=1.4&rho=0.3&lam=0.95&compare=0#lq")
def has_just_jumped(view):
    at = list(STOPS).index(view.lam)
    path = core.lq_path((view.b1, view.b2), view.rho, view.q, STOPS[at - 1 : at + 1])
    assert path.jumps[0] and path.coef[1, 0] > 0.5 and path.coef[1, 1] == 0


@claim(*(f"/penalties?seed={seed}&twin_rho=0.99&twin_lam=0.3#twins" for seed in (28, 29, 30)))
def lasso_picks_by_luck(view):
    data = near_twins(view.seed, correlation=view.twin_rho)
    lasso, net = (
        core.elastic_net(data.X, data.y, l1_ratio=l1, lambdas=[view.twin_lam]).coef[:2] for l1 in (1, view.l1)
    )
    assert list(np.flatnonzero(lasso)) == {28: [0], 29: [1], 30: [0, 1]}[view.seed]
    assert net.min() > 0.8 * net.max() and data.truth[0] == data.truth[1]
    return data.truth[:1]


def written(view, key):
    ours = core.from_notation(view.notation, view.given_lam, view.given_mix, rows=view.rows)
    return core.to_notation(key, *ours, rows=view.rows)


@claim(
    "/penalties?notation=sklearn_ridge&given_lam=1&rows=80#notation",
    "/penalties?notation=sklearn&given_lam=1&given_mix=0&rows=80#notation",
)
def two_alphas(view):
    (ridge, _), (net, l1_ratio) = written(view, "sklearn_ridge"), written(view, "sklearn")
    assert l1_ratio == 0 and ridge == pytest.approx(view.rows * net)
    return [ridge, net]


@claim("/penalties?notation=textbook_enet&given_lam=40&given_mix=0&rows=80#notation")
def the_textbooks_alpha_is_reversed(view):
    assert (view.given_mix, written(view, "sklearn")[1]) == (0, 1)
    return [1]


@claim("/penalties?notation=ours&given_lam={{lam}}&given_mix=1&rows={{rows}}#notation")
def in_the_textbook(view):
    return written(view, "textbook_lasso")[0]


# Algorithms


def traced(view, method, start=None):
    assert view.lam in LAMBDAS
    gram, start = correlation_matrix(view.rho), start or [view.start1, view.start2]
    pulls = gram @ [view.b1, view.b2]
    return core.trace_solver(method, gram, pulls, view.lam, share(view), start, stiffness=view.stiffness)


@claim("/algorithms?penalty=lasso&rho={{rho}}&b1=2&b2=1&lam={{lam}}&start2={{held}}&step=1#descent")
def first_step(view):
    return traced(view, "coordinate_descent").coef[0, view.step]


@claim("/algorithms?rho=0.9&b1=2&b2=1.15&lam=1.4#descent")
def takes_many_steps_to_keep_a_small_estimate(view):
    coef = traced(view, "coordinate_descent").coef
    assert view.step is None and coef.shape[1] > 20 and 0 < view.b2 < view.lam and coef[1, -1] > 0


@claim("/algorithms?start1=2.5&start2=-2.5#descent")
def any_start_ends_alike(view):
    for start in (None, [-3, 3], [3, 3]):
        assert traced(view, "coordinate_descent", start).coef[:, -1] == pytest.approx(dot(view, view.lam), abs=1e-4)


@claim("/algorithms?rho=0.8&lam=0.6&round=1#admm")
def both_move_and_neither_arrives(view):
    trace = traced(view, "admm")
    for copy in (trace.coef, trace.smooth):
        assert (copy[:, view.round] != copy[:, 0]).all()
        assert np.hypot(*(copy[:, view.round] - dot(view, view.lam))) > 1


@claim("/algorithms?rho=0.8&lam=1.2&round=2#admm")
def only_the_sparse_copy_is_zero(view):
    trace = traced(view, "admm")
    assert trace.coef[1, view.round] == 0 and np.abs(trace.smooth[:, view.round]).min() > 0.1
    return [0]


def least_angle(view):
    data = TEACHING_SETS[view.data]()
    path = core.lar(data.X, data.y, lasso=view.drop)
    return data, path, [(event.kind, data.names[event.input]) for event in path.events]


@claim("/algorithms?data=six&knot=2#lar", "/algorithms?data=six&knot=3#lar")
def the_residual_decides(view):
    _, path, events = least_angle(view)
    assert [name for _, name in events[view.knot :]] == ["x3", "x5", "x2", "x4"][view.knot - 2 :]
    assert path.correlations[1, 0] > path.correlations[2, 0] and path.correlations[1, 2] < path.correlations[2, 2]
    assert np.abs(path.coef[:, -1]).argmin() == 4


@claim("/algorithms?data=diabetes&knot=1#lar")
def the_most_alike_enters(view):
    data, _, events = least_angle(view)
    likeness = np.abs(np.corrcoef(data.X.T)[data.names.index("bmi")])
    assert events[: view.knot + 1] == [("enter", "bmi"), ("enter", "s5")] and data.names[likeness.argsort()[-2]] == "s5"


@claim(*(f"/algorithms?data=diabetes&drop=1&knot={knot}#lar" for knot in (10, 11, 12)))
def s3_leaves_and_returns(view):
    data, path, events = least_angle(view)
    s3 = path.coef[data.names.index("s3")]
    assert events[10:] == [("leave", "s3"), ("enter", "s3")] and s3[9] < s3[10] == 0 < s3[12]
    return [10, 11, 0]


# Choosing λ


@cache
def cross_validated(key, l1_ratio, standardize, folds, seed, repeats=1):
    data = TEACHING_SETS[key]()
    options = {"standardize": standardize, "cv": folds, "seed": seed, "mc_reps": repeats}
    return core.elastic_net(data.X, data.y, l1_ratio=l1_ratio, predictor_names=data.names, **options)


def tuned(view, repeats=1):
    assert view.sample == 0
    return cross_validated(view.data, share(view), view.standardize, view.folds, view.seed, repeats)


@claim("/tuning?pick=1se&noise=3&rows=20#simulation")
def simpler_but_no_better(view):
    settings = {"rows": view.rows, "noise": view.noise, "correlation": view.rho, "truth": view.truth}
    result = core.simulate(samples=view.samples, seed=view.run, **settings)
    assert result.test_ratio("min") > result.test_ratio(view.pick)
    return [result.test_ratio("min"), result.test_ratio(view.pick), result.exact_share(view.pick)]


@claim("/tuning?data=tibshirani&folds=10#shuffles", "/tuning?data=diabetes&folds=10#shuffles")
def shuffling_moves_both_choices(view):
    fit = tuned(view, repeats=20)
    scores = fit.fold_mse.reshape(20, view.folds, -1)
    curves, errors = scores.mean(axis=1), scores.std(axis=1, ddof=1) / np.sqrt(view.folds)
    best = curves.argmin(axis=1)
    simplest = {np.flatnonzero(it <= it[at] + se[at])[-1] for it, se, at in zip(curves, errors, best, strict=True)}
    assert len(simplest) > 1
    assert fit.lambdas[best.max()] > (100 if view.data == "diabetes" else 1.5) * fit.lambdas[best.min()]
    return [fit.rows_used]


@claim("/tuning?data=tibshirani&rule=1se#validation")
def keeps_fewer(view):
    fit = tuned(view)
    assert fit.nonzero[fit.index_1se] < fit.nonzero[fit.index_min_mse]
    return fit.nonzero[[fit.index_1se, fit.index_min_mse]]


@claim(
    "/tuning?data=wide&penalty=lasso&lam=0#validation",
    "/tuning?data=wide&penalty=enet&l1=0.5&lam=0#validation",
    "/tuning?data=wide&penalty=ridge#validation",
)
def more_inputs_than_rows(view):
    data = TEACHING_SETS[view.data]()
    kept, (rows, inputs) = core.elastic_net(data.X, data.y, l1_ratio=share(view)).nonzero, data.X.shape
    holds = {"lasso": kept.max() <= rows, "enet": 250 < kept[0] < inputs, "ridge": kept.min() == inputs}
    assert holds[view.penalty]
    return [kept[0], rows]


@claim(*(f"/tuning?data=diabetes&rule=1se&standardize={on}#validation" for on in (0, 1)))
def units_decide(view):
    fit = tuned(view)
    size = dict(zip(fit.predictor_names, np.abs(fit.standardized_coef[:, fit.index_1se]), strict=True))
    spread = dict(zip(fit.predictor_names, fit.x_scale, strict=True))
    assert spread["s5"] < 1 and spread["s1"] == max(spread.values())
    if view.standardize:
        assert "s5" in sorted(size, key=size.get)[-2:] and size["s1"] == size["s2"] == 0
    else:
        assert size["s5"] == 0 < min(size["s1"], size["s2"])


@claim("/tuning?data=six#refit", "/tuning?data=wide#refit")
def the_refit_grows(view):
    data, fit = TEACHING_SETS[view.data](), tuned(view)
    kept = fit.coef[:, fit.index_1se] != 0
    shrunk, refit = fit.coef[kept, fit.index_1se], core.least_squares(data.X[:, kept], data.y).coef[:, 0]
    useless = data.truth[kept] == 0
    assert np.abs(refit).sum() > np.abs(shrunk).sum() and refit.all()
    assert np.abs(refit[useless]).sum() >= 1.5 * np.abs(shrunk[useless]).sum()
    return [shrunk[0], refit[0], useless.sum()]
