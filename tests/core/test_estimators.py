import pickle

import numpy as np
import pandas as pd
import pytest
import sklearn
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import shrinkage_core as sc
from shrinkage_core.estimators import ElasticNetCV, LassoCV, RidgeCV

SIX = sc.datasets.six_inputs()
X, y = pd.DataFrame(SIX.X, columns=SIX.names), SIX.y
WEIGHTS, GROUPS = 1 + np.arange(80) % 3, np.arange(80) // 4


@parametrize_with_checks([LassoCV(), RidgeCV(), ElasticNetCV()])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(("kind", "l1_ratio"), [(LassoCV, 1), (RidgeCV, 0), (ElasticNetCV, None)])
def test_an_estimator_is_the_library_at_the_chosen_lambda(kind, l1_ratio):
    model = pickle.loads(pickle.dumps(clone(kind(rule="1se")).fit(X, y, sample_weight=WEIGHTS, groups=GROUPS)))
    l1_ratio = sc.default_l1_ratio(y, weights=WEIGHTS) if l1_ratio is None else l1_ratio
    want = sc.elastic_net(X, y, l1_ratio=l1_ratio, cv=5, weights=WEIGHTS, groups=GROUPS)
    assert (model.lambda_, model.path_.predictor_names) == (want.lambda_1se, SIX.names)
    assert_array_equal(model.coef_, want.coef[:, want.index_1se])
    assert_allclose(model.predict(X), model.intercept_ + X @ model.coef_)


def test_a_pipeline_passes_on_weights_and_groups():
    pipeline = Pipeline([("scale", StandardScaler()), ("net", LassoCV())])
    pipeline.fit(X, y, net__sample_weight=WEIGHTS, net__groups=GROUPS)
    assert_allclose(pipeline.predict(X), LassoCV().fit(X, y, WEIGHTS, GROUPS).predict(X))


def test_a_search_routes_groups_to_its_own_folds_and_the_estimators():
    with sklearn.config_context(enable_metadata_routing=True):
        net = ElasticNetCV(num_lambda=20).set_fit_request(groups=True)
        search = GridSearchCV(net, {"l1_ratio": [0.2, 0.9]}, cv=GroupKFold(2)).fit(X, y, groups=GROUPS)
    assert_allclose(search.predict(X), clone(net).set_params(**search.best_params_).fit(X, y, None, GROUPS).predict(X))


def test_slips_are_refused():
    with pytest.raises(ValueError, match=r"^y must have the same index"):
        LassoCV().fit(X, pd.Series(y).sort_values())
    with pytest.raises(ValueError, match="categories in column"):
        LassoCV().fit(X.assign(code=pd.Categorical(WEIGHTS)), y)
    for option in ({"rule": "best"}, {"cv": None}):
        with pytest.raises(ValueError, match=f"^{next(iter(option))} must"):
            LassoCV(**option).fit(X, y)
