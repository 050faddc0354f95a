from shrinkage_app.chapters.penalties.bayes import LAMBDAS, PRIOR_NOISE, SHARES
from shrinkage_core.plane import Plane
from shrinkage_core.plane.posterior import posterior_mean, prior_reach

from .registry import claim


@claim("/penalties?prior=lasso&bayes_lam=1#bayes")
def only_the_mode_has_a_zero(settings):
    plane = Plane(settings.bayes_rho, SHARES[settings.prior], (settings.bayes_b1, settings.bayes_b2))
    mode, mean = plane.at_lambda(settings.bayes_lam).coef, posterior_mean(plane, settings.bayes_lam, settings.noise)
    assert settings.bayes_lam in LAMBDAS and mode[1] == 0 and mean.all()
    return [mode[1], mean[1]]


@claim("/penalties?prior_lam=0.2#prior", "/penalties?prior_lam=2#prior")
def the_priors_width(settings):
    assert settings.prior_lam in LAMBDAS
    return [PRIOR_NOISE / settings.prior_lam]


@claim("/penalties?prior=ridge&bayes_lam=4#bayes")
def the_prior_is_narrower_than_at_first(settings):
    now, first = (prior_reach(settings.prior, 2, lam, settings.noise) for lam in (settings.bayes_lam, 1))
    assert settings.bayes_lam in LAMBDAS and now < first
