from functools import cache

import numpy as np
import pytest

import shrinkage_core as core
from shrinkage_app.chapters.algorithms.settings import LAMBDAS
from shrinkage_app.figures.scales import STOPS
from shrinkage_core.datasets import TEACHING_SETS, near_twins
from shrinkage_core.plane import Plane, correlation_matrix

from .registry import claim, dot, share

# Penalties


@claim("/penalties?data=twins&ridge_lam=0.1#components", "/penalties?data=tibshirani&ridge_lam=0.5#components")
def narrow_components_lose_most(settings):
    data = TEACHING_SETS[settings.data]()
    ridge = core.ridge_by_component(data.X, data.y, [settings.ridge_lam])
    with_y = np.abs(ridge.least_squares) * np.sqrt(ridge.variances)
    assert settings.ridge_lam in STOPS and (np.diff(ridge.shrinkage[:, 0]) < 0).all()
    assert settings.data == "twins" or (np.diff(with_y) > 0).any()
    return [*ridge.shrinkage[[0, -1], 0], *ridge.df]


@claim(*(f"/penalties?q={q}&b1=2.4&b2=0.3&rho=0.3&lam=1.5&l1=0.5#lq" for q in (1.2, 1.5)))
def only_elastic_net_drops(settings):
    ols = settings.b1, settings.b2
    lq, net = (
        core.lq_path(ols, settings.rho, settings.q, [settings.lam]).coef[1, 0],
        Plane(settings.rho, settings.l1, ols),
    )
    assert settings.compare and settings.lam in STOPS and net.at_lambda(settings.lam).coef[1] == 0 < lq
    return [lq, 0]


@claim("/penalties?q=0.5&b1=2&b2=1.4&rho=0.3&lam=0.95&compare=0#lq")
def has_just_jumped(settings):
    at = list(STOPS).index(settings.lam)
    path = core.lq_path((settings.b1, settings.b2), settings.rho, settings.q, STOPS[at - 1 : at + 1])
    assert path.jumps[0] and path.coef[1, 0] > 0.5 and path.coef[1, 1] == 0


@claim(*(f"/penalties?seed={seed}&twin_rho=0.99&twin_lam=0.3#twins" for seed in (28, 29, 30)))
def lasso_picks_by_luck(settings):
    data = near_twins(settings.seed, correlation=settings.twin_rho)
    lasso, net = (
        core.elastic_net(data.X, data.y, l1_ratio=l1, lambdas=[settings.twin_lam]).coef[:2] for l1 in (1, settings.l1)
    )
    assert list(np.flatnonzero(lasso)) == {28: [0], 29: [1], 30: [0, 1]}[settings.seed]
    assert net.min() > 0.8 * net.max() and data.truth[0] == data.truth[1]
    return data.truth[:1]


def written(settings, key):
    ours = core.from_notation(settings.notation, settings.given_lam, settings.given_mix, rows=settings.rows)
    return core.to_notation(key, *ours, rows=settings.rows)


@claim(
    "/penalties?notation=sklearn_ridge&given_lam=1&rows=80#notation",
    "/penalties?notation=sklearn&given_lam=1&given_mix=0&rows=80#notation",
)
def two_alphas(settings):
    (ridge, _), (net, l1_ratio) = written(settings, "sklearn_ridge"), written(settings, "sklearn")
    assert l1_ratio == 0 and ridge == pytest.approx(settings.rows * net)
    return [ridge, net]


@claim("/penalties?notation=textbook_enet&given_lam=40&given_mix=0&rows=80#notation")
def the_textbooks_alpha_is_reversed(settings):
    assert (settings.given_mix, written(settings, "sklearn")[1]) == (0, 1)
    return [1]


@claim("/penalties?notation=ours&given_lam={{lam}}&given_mix=1&rows={{rows}}#notation")
def in_the_textbook(settings):
    return written(settings, "textbook_lasso")[0]


# Algorithms


def traced(settings, method, start=None):
    assert settings.lam in LAMBDAS
    gram, start = correlation_matrix(settings.rho), start or [settings.start1, settings.start2]
    correlations = gram @ [settings.b1, settings.b2]
    return core.trace_solver(
        method, gram, correlations, settings.lam, share(settings), start, stiffness=settings.stiffness
    )


@claim("/algorithms?penalty=lasso&rho={{rho}}&b1=2&b2=1&lam={{lam}}&start2={{held}}&step=1#descent")
def first_step(settings):
    return traced(settings, "coordinate_descent").coef[0, settings.step]


@claim("/algorithms?rho=0.9&b1=2&b2=1.15&lam=1.4#descent")
def takes_many_steps_to_keep_a_small_estimate(settings):
    coef = traced(settings, "coordinate_descent").coef
    assert settings.step is None and coef.shape[1] > 20 and 0 < settings.b2 < settings.lam and coef[1, -1] > 0


@claim("/algorithms?start1=2.5&start2=-2.5#descent")
def any_start_ends_alike(settings):
    for start in (None, [-3, 3], [3, 3]):
        assert traced(settings, "coordinate_descent", start).coef[:, -1] == pytest.approx(
            dot(settings, settings.lam), abs=1e-4
        )


@claim("/algorithms?rho=0.8&lam=0.6&round=1#admm")
def both_move_and_neither_arrives(settings):
    trace = traced(settings, "admm")
    for copy in (trace.coef, trace.smooth):
        assert (copy[:, settings.round] != copy[:, 0]).all()
        assert np.hypot(*(copy[:, settings.round] - dot(settings, settings.lam))) > 1


@claim("/algorithms?rho=0.8&lam=1.2&round=2#admm")
def only_the_sparse_copy_is_zero(settings):
    trace = traced(settings, "admm")
    assert trace.coef[1, settings.round] == 0 and np.abs(trace.smooth[:, settings.round]).min() > 0.1
    return [0]


def least_angle(settings):
    data = TEACHING_SETS[settings.data]()
    path = core.lar(data.X, data.y, lasso=settings.drop)
    return data, path, [(event.kind, data.names[event.input]) for event in path.events]


@claim("/algorithms?data=six&knot=2#lar", "/algorithms?data=six&knot=3#lar")
def the_residual_decides(settings):
    _, path, events = least_angle(settings)
    assert [name for _, name in events[settings.knot :]] == ["x3", "x5", "x2", "x4"][settings.knot - 2 :]
    assert path.correlations[1, 0] > path.correlations[2, 0] and path.correlations[1, 2] < path.correlations[2, 2]
    assert np.abs(path.coef[:, -1]).argmin() == 4


@claim("/algorithms?data=diabetes&knot=1#lar")
def the_most_alike_enters(settings):
    data, _, events = least_angle(settings)
    likeness = np.abs(np.corrcoef(data.X.T)[data.names.index("bmi")])
    assert (
        events[: settings.knot + 1] == [("enter", "bmi"), ("enter", "s5")]
        and data.names[likeness.argsort()[-2]] == "s5"
    )


@claim(*(f"/algorithms?data=diabetes&drop=1&knot={knot}#lar-lasso" for knot in (10, 11, 12)))
def s3_leaves_and_returns(settings):
    data, path, events = least_angle(settings)
    s3 = path.coef[data.names.index("s3")]
    assert events[10:] == [("leave", "s3"), ("enter", "s3")] and s3[9] < s3[10] == 0 < s3[12]
    return [10, 11, 0]


# Choosing λ


@cache
def cross_validated(key, l1_ratio, standardize, folds, seed, repeats=1):
    data = TEACHING_SETS[key]()
    options = {"standardize": standardize, "cv": folds, "seed": seed, "mc_reps": repeats}
    return core.elastic_net(data.X, data.y, l1_ratio=l1_ratio, predictor_names=data.names, **options)


def tuned(settings, repeats=1):
    assert settings.sample == 0
    return cross_validated(settings.data, share(settings), settings.standardize, settings.folds, settings.seed, repeats)


@claim(*(f"/tuning?pick=1se&noise=3&rows=20#{stage}" for stage in ("simulation", "gain")))
def simpler_but_no_better(settings):
    design = {"rows": settings.rows, "noise": settings.noise, "correlation": settings.rho, "truth": settings.truth}
    result = core.simulate(samples=settings.samples, seed=settings.run, **design)
    assert result.test_ratio("min") > result.test_ratio(settings.pick)
    return [result.test_ratio("min"), result.test_ratio(settings.pick), result.exact_share(settings.pick)]


@claim("/tuning?data=tibshirani&folds=10#shuffles", "/tuning?data=diabetes&folds=10#shuffles")
def shuffling_moves_both_choices(settings):
    fit = tuned(settings, repeats=20)
    scores = fit.fold_mse.reshape(20, settings.folds, -1)
    curves, errors = scores.mean(axis=1), scores.std(axis=1, ddof=1) / np.sqrt(settings.folds)
    best = curves.argmin(axis=1)
    simplest = {np.flatnonzero(it <= it[at] + se[at])[-1] for it, se, at in zip(curves, errors, best, strict=True)}
    assert len(simplest) > 1
    assert fit.lambdas[best.max()] > (100 if settings.data == "diabetes" else 1.5) * fit.lambdas[best.min()]
    return [fit.rows_used]


@claim("/tuning?data=tibshirani&rule=1se#validation")
def keeps_fewer(settings):
    fit = tuned(settings)
    assert fit.nonzero[fit.index_1se] < fit.nonzero[fit.index_min_mse]
    return fit.nonzero[[fit.index_1se, fit.index_min_mse]]


@claim(
    "/tuning?data=wide&penalty=lasso&lam=0#validation",
    "/tuning?data=wide&penalty=enet&l1=0.5&lam=0#validation",
    "/tuning?data=wide&penalty=ridge#validation",
)
def more_inputs_than_rows(settings):
    data = TEACHING_SETS[settings.data]()
    kept, (rows, inputs) = core.elastic_net(data.X, data.y, l1_ratio=share(settings)).nonzero, data.X.shape
    holds = {"lasso": kept.max() <= rows, "enet": 250 < kept[0] < inputs, "ridge": kept.min() == inputs}
    assert holds[settings.penalty]
    return [kept[0], rows]


@claim("/tuning?data=six#refit", "/tuning?data=wide#refit")
def the_refit_grows(settings):
    data, fit = TEACHING_SETS[settings.data](), tuned(settings)
    kept = fit.coef[:, fit.index_1se] != 0
    shrunk, refit = fit.coef[kept, fit.index_1se], core.least_squares(data.X[:, kept], data.y).coef[:, 0]
    useless = data.truth[kept] == 0
    assert np.abs(refit).sum() > np.abs(shrunk).sum() and refit.all()
    assert np.abs(refit[useless]).sum() >= 1.5 * np.abs(shrunk[useless]).sum()
    return [shrunk[0], refit[0], useless.sum()]
