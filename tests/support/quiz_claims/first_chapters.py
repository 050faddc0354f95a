import numpy as np

import shrinkage_core as core
from shrinkage_app.figures.lambda_stops import STOPS
from shrinkage_app.pages.subsets.nudging import STRIDES
from shrinkage_app.pages.why.experiment import experiment
from shrinkage_core.datasets import TEACHING_SETS
from shrinkage_core.plane import Plane

from .registry import SIX, claim, dot, share

# The main page


def six(view, lam=None):
    lam = view.lam if lam is None else lam
    return core.elastic_net(SIX.X, SIX.y, l1_ratio=share(view), lambdas=[lam]).coef[:, 0]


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
