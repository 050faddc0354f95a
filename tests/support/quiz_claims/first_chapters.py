import numpy as np

import shrinkage_core as core
from shrinkage_app.chapters.subsets.nudging import STRIDES
from shrinkage_app.chapters.why.experiment import experiment
from shrinkage_app.figures.scales import STOPS
from shrinkage_core.datasets import TEACHING_SETS
from shrinkage_core.plane import Plane

from .registry import SIX, claim, dot, share

# The main page


def six(settings, lam=None):
    lam = settings.lam if lam is None else lam
    return core.elastic_net(SIX.X, SIX.y, l1_ratio=share(settings), lambdas=[lam]).coef[:, 0]


@claim("/?lam=0#path", "/?lam=0.05#path")
def keeps_all_six(settings):
    assert six(settings).all()


@claim("/?penalty=ridge&lam=0.3#path")
def ridge_keeps_all_six_and_one_has_flipped(settings):
    assert six(settings).all() and six(settings, 0)[1] < 0 < six(settings)[1]
    return six(settings)


@claim("/?penalty=ridge&lam=20#path")
def tiny_but_there(settings):
    assert six(settings).all() and np.abs(six(settings)).max() < 0.15


@claim("/?lam=0.3#path")
def finds_the_true_three(settings):
    for lam in (settings.lam, 0.17, 1.45):  # the range that a task's feedback gives
        assert ((six(settings, lam) != 0) == (SIX.truth != 0)).all()


@claim("/?penalty=ridge&lam=0.117#path")
def crosses_zero(settings):
    assert six(settings, settings.lam - 0.001)[1] < 0 < six(settings, settings.lam + 0.001)[1]
    return [0]


@claim("/?rho=0.3&lam=0.8&b1=2&b2=0.2&zeros=1#geometry", "/?zeros=1&lam=0.8#geometry")
def shades_a_band_of_zeros(settings):
    assert settings.zeros
    assert all(Plane(settings.rho, 1, (2, b2)).at_lambda(settings.lam).coef[1] == 0 for b2 in (-0.4, 0, 0.4))


@claim("/?penalty=enet&l1=0.5&rho=0.4&lam=1.2&b1=0&b2=-2&compare=1&zeros=1#geometry")
def elastic_net_drops_where_ridge_does_not(settings):
    assert settings.zeros and settings.compare and list(settings.solve().coef != 0) == [False, True]
    assert np.abs(Plane(settings.rho, 0, (settings.b1, settings.b2)).at_lambda(settings.lam).coef).min() > 0.1


@claim("/?rho=0&lam=0.8&b1=2&b2=0.81#geometry")
def tiny_and_not_rounded(settings):
    return settings.solve().coef[1:]


@claim("/?rho=0&lam=1&b1=3&b2=0.6#thresholds")
def lasso_spares_large_estimates(settings):
    lasso, ridge = (core.Penalty(l1).shrink(settings.b1, settings.lam) for l1 in (1, 0))
    assert lasso > ridge
    return [lasso, ridge]


@claim("/?lam=1.2&b1=2&b2=0.6#geometry", "/?rho=0&lam=0.8&b1=2&b2=0.6#geometry")
def second_is_zero(settings):
    assert settings.solve().coef[1] == 0 != settings.b2
    return settings.solve().coef


@claim("/?rho=0.9&lam=0.8&b1=2&b2=0.6#geometry", "/?rho=0.95&lam=0.8&b1=2&b2=0.6#geometry")
def not_the_threshold(settings):
    assert settings.solve().coef[1] > 0 == core.soft_threshold(settings.b2, settings.lam)
    return settings.solve().coef


@claim(
    "/?penalty=ridge&rho=0.9&b1=2.5&b2=-0.5&lam=0.5&paths=dot#path",
    "/?penalty=ridge&rho=0.9&b1=2.5&b2=0.1&lam=0.3&paths=dot#path",
)
def one_grows_while_the_total_falls(settings):
    path = np.transpose([dot(settings, lam) for lam in np.linspace(0, settings.lam, 20)])
    assert settings.paths == "dot" and (np.diff(core.Penalty(0).value(path)) < 0).all()
    assert path[1, -1] > abs(settings.b2)
    return path[:, -1]


@claim("/?rho=0&b1={{b}}&lam={{lam}}#thresholds")
def thresholded(settings):
    return settings.solve().coef[0]


# Why shrink


def repeated(settings, l1_ratio):
    return experiment(l1_ratio, settings.rows, settings.noise, settings.rho, settings.truth, settings.seed)


def gain(result):
    return 1 - result.error.min() / result.least_squares_error


@claim("/why?penalty=ridge&lam=0.25#errors", "/why?penalty=ridge&lam=3#errors")
def bias_for_variance(settings):
    result, at = repeated(settings, share(settings)), list(STOPS).index(settings.lam)
    assert result.variance[at] < result.variance[0] and result.bias_squared[at] > 0.5
    return [*result.variance[[0, at]], *result.bias_squared[[0, at]]]


@claim("/why?noise=3#contest")
def the_noise_stays(settings):
    assert all(repeated(settings, l1).test_error.min() > settings.noise**2 for l1 in (0, 1))
    return [settings.noise**2]


@claim(*(f"/why?penalty=ridge&rows={rows}&rho={rho}#errors" for rows in (20, 200) for rho in (0, 0.9)))
def ridges_gain(settings):
    assert settings.lam is None  # so the page shows the best
    return [gain(repeated(settings, 0))]


@claim("/why?truth=dense&noise=3#contest", "/why?truth=dense&noise=1#contest")
def ridge_wins(settings):
    ridge, lasso = (gain(repeated(settings, l1)) for l1 in (0, 1))
    assert ridge > lasso + 0.2
    return [ridge, lasso]


@claim("/why?rows={{rows}}&noise={{noise}}&lam=0#errors")
def least_squares_test_error(settings):
    return repeated(settings, share(settings)).test_error[list(STOPS).index(settings.lam)]


# Subsets


def searches(settings):
    data = TEACHING_SETS[settings.data]()
    return [search(data.X, data.y) for search in (core.best_subset, core.forward_stepwise, core.backward_stepwise)]


@claim("/subsets?data=trap&size=2#searches")
def greed_misses_the_pair(settings):
    best, forward, backward = searches(settings)
    assert not set(forward.subsets[settings.size]) & set(backward.subsets[settings.size])
    assert not set(best.subsets[1]) & set(best.subsets[settings.size])
    return [path.rss[settings.size] / path.rss[0] for path in (best, forward)]


@claim("/subsets?data=trap&search=forward&step=3#steps")
def forward_has_none_of_the_truth(settings):
    assert not TEACHING_SETS[settings.data]().truth[list(searches(settings)[1].subsets[settings.step])].any()


@claim(*(f"/subsets?data=six&size={size}#searches" for size in (1, 3, 6)))
def the_searches_agree_and_the_rss_only_falls(settings):
    best, forward, backward = searches(settings)
    assert best.subsets == forward.subsets == backward.subsets
    assert (np.diff(best.rss) < 0).all() and np.diff(best.rss).argmin() == 0


@claim("/subsets?b1={{a}}&b2={{b}}&b3={{c}}&b4=-0.6&b5=0.3&m=2#rules")
def kept_whole(settings):
    return core.keep_largest([settings.b1, settings.b2, settings.b3, settings.b4, settings.b5], settings.m).sum()


def nudged(settings):
    assert settings.paths == "six"
    lasso = core.lar(SIX.X, SIX.y, lasso=True)
    return core.forward_stagewise(SIX.X, SIX.y, step=STRIDES[settings.stride] * lasso.lambdas[0]), lasso


@claim(*(f"/subsets?paths=six&stride=medium&nudges={count}#stagewise" for count in (1, 6)))
def all_go_to_the_first(settings):
    walk, lasso = nudged(settings)
    assert not walk.moved[: settings.nudges].any()
    return [walk.coef[0, settings.nudges], lasso.coef[0, -1]]


@claim("/subsets?paths=six&stride=medium&nudges=7#stagewise")
def the_others_stay(settings):
    before, after = nudged(settings)[0].coef[:, settings.nudges - 1 : settings.nudges + 1].T
    assert before[5] == 0 != after[5] and before[0] == after[0] != 0


@claim("/subsets?paths=six&stride=fine&nudges=75#stagewise")
def all_but_the_lasso(settings):
    walk, lasso = nudged(settings)
    matched = [np.interp(walk.l1_norm, lasso.l1_norm, path) for path in lasso.standardized_coef]
    assert np.abs(walk.standardized_coef - matched)[:, : settings.nudges + 1].max() < 0.06
