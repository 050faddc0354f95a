import numpy as np
from showing import shown
from sklearn.linear_model import Lasso, Ridge

from shrinkage_app.chapters.start import page
from shrinkage_app.chapters.start.plane import inputs

from .registry import claim

ONE_INPUT = np.array([[-1.0], [1.0]])


@claim("/start?beta1=2.8&beta2=1.6#plane", "/start?rho=0#plane", "/start?rho=0.95#plane")
def the_ellipse_is_centred_on_least_squares(settings):
    sample = page.outputs["plane"](settings.rho, settings.seed).details
    X, ring = inputs(settings.rho), sample.ols[:, None] + sample.contour
    rss = np.sum((sample.y[:, None] - sample.y.mean() - X @ ring) ** 2, axis=0)
    assert np.allclose(rss, sample.least_rss + 1)
    lengths = np.hypot(*sample.contour)
    assert (lengths.max() > 5 * lengths.min()) == (settings.rho == 0.95)


@claim("/start?degree=9#curve", "/start?degree=3#curve", "/start?lam=0.01#curve")
def errors_of_the_polynomial(settings):
    here, unpenalised = (shown(page, link, "curve") for link in (f"degree={settings.degree}&lam={settings.lam}", ""))
    return [here.number("training_error"), here.number("test_error"), unpenalised.number("test_error")]


@claim("/start?kink_lam=2#kink", "/start?b=0.1&kink_lam=2#kink", "/start?kink_lam=1.4#kink")
def ridge_keeps_some(settings):
    return Ridge(alpha=2 * settings.kink_lam).fit(ONE_INPUT, settings.b * ONE_INPUT[:, 0]).coef_


@claim("/start?b={{b}}&kink_lam={{b}}#kink")
def lasso_has_just_reached_zero(settings):
    y = settings.b * ONE_INPUT[:, 0]
    before, here = (Lasso(settings.kink_lam + by, tol=1e-12).fit(ONE_INPUT, y).coef_[0] for by in (-0.01, 1e-12))
    assert before > here == 0
    return settings.kink_lam
