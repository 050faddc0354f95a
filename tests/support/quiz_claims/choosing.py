"""Claims about units, leakage and the size of a subset."""

import numpy as np

import shrinkage_core as core

from .registry import SIX, claim


@claim("/tuning?unit=km#units", "/tuning?unit=m#units", "/tuning?unit=mm&unit_lam=1#units")
def units_decide(settings):
    X = SIX.X * [{"mm": 1e3, "m": 1, "km": 1e-3}[settings.unit], 1, 1, 1, 1, 1]
    fit = core.lasso(X, SIX.y, lambdas=settings.unit_lam, standardize=False)
    effect, with_residual = fit.standardized_coef[:, 0], SIX.X.T @ (SIX.y - fit.predict(X, 0)) / len(X)
    holds = {
        "km": effect[0] == 0 < effect[1],
        "m": np.abs(effect).argmax() == 0 and effect[1] == 0,
        "mm": abs(with_residual[0]) < 0.01 * settings.unit_lam,
    }
    assert holds[settings.unit]


@claim("/tuning?screened=10#leakage")
def the_leak_flatters(settings):
    result = core.leakage(seed=settings.leak_sample)
    leaky, honest, true = (it[settings.screened] for it in (result.leaky_mse, result.honest_mse, result.test_mse))
    assert leaky < 1 < min(honest, true)
    return [leaky, honest, true]


@claim("/subsets?criterion=bic#sizes", "/subsets?criterion=cv#sizes")
def the_criteria_disagree(settings):
    data = core.datasets.TEACHING_SETS[settings.size_data]()
    path = core.best_subset(data.X, data.y, cv=10)
    scores = core.size_criteria(path.rss, rows=len(data.y), inputs=len(data.names))
    sizes = [scores.bic.argmin(), scores.cp.argmin(), path.index_min_mse]
    assert sizes == [5, 6, 8]
    return sizes
