"""The components' parameters, in Python alone."""

import math

import numpy as np
import panel as pn
import pytest

from shrinkage_app.chapters.main.settings import MainSettings
from shrinkage_app.components import Geometry, Paths, Thresholds, share_settings


@pytest.mark.parametrize("kind", [Geometry, Paths, Thresholds])
def test_the_parameters_are_the_link_s_fields_and_hide_nothing_of_panel_s(kind):
    own = set(kind.param) - set(pn.custom.JSComponent.param)
    assert own == set(MainSettings.fields()) - {"embed", "present", "scene"}
    assert not any(hasattr(pn.custom.JSComponent, name) for name in own)
    assert {name: getattr(kind(), name) for name in own} == {name: MainSettings.param[name].default for name in own}
    assert MainSettings.param.lam.owner is MainSettings and not MainSettings.param.lam.allow_refs


@pytest.mark.parametrize("bad", [{"rho": 1}, {"b1": math.nan}, {"lam": -1}, {"penalty": "l2"}, {"lam": 1, "t": 1}])
def test_a_bad_value_is_refused_by_name(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        Geometry(**bad)


def test_setting_lambda_or_the_budget_releases_the_other():
    geometry, seen = Geometry(t=1, rho=0), []
    pn.bind(lambda *held: seen.append(held), geometry.param.lam, geometry.param.t, watch=True)
    assert (geometry.lam, geometry.solution().lam) == (None, pytest.approx(1))
    geometry.lam = 0.5
    assert (geometry.t, geometry.solution().budget) == (None, pytest.approx(1.6))
    geometry.t = 2
    assert set(seen) == {(0.5, None), (None, 2)}
    geometry.t = None
    assert geometry.solution().lam == MainSettings.param.lam.default


def test_the_solution_can_be_bound():
    geometry, seen = Geometry(rho=0), []
    pn.bind(lambda solution: seen.append(solution.coef), geometry.solution, watch=True)
    geometry.b2 = -2
    geometry.penalty = "ridge"
    geometry.lam = math.inf
    np.testing.assert_allclose(seen, [[0.8, -0.8], [2 / 2.2, -2 / 2.2], [0, 0]])


def test_references_outlast_a_change_of_what_is_held():
    slider = pn.widgets.FloatSlider(value=0.5, end=3)
    geometry = Geometry(lam=slider)
    paths = Paths(lam=geometry.param.lam, t=geometry.param.t)
    for value in (1, 2):
        geometry.t = value
        assert (paths.lam, paths.t) == (None, value)
        slider.value = value
        assert (paths.lam, paths.t) == (value, None)


def test_panel_s_own_link_works_both_ways():
    geometry, paths = Geometry(), Paths()
    geometry.link(paths, bidirectional=True, lam="lam", t="t")
    geometry.t = 1
    assert (geometry.lam, geometry.t) == (paths.lam, paths.t) == (None, 1)
    paths.lam = 2
    assert (geometry.lam, geometry.t) == (paths.lam, paths.t) == (2, None)


def test_shared_settings_agree_after_any_changes():
    slider, rng = pn.widgets.FloatSlider(value=0.2), np.random.default_rng(0)
    stages = [Geometry(rho=slider, t=1), Paths(b1=-1), Thresholds()]
    share_settings(*stages)
    assert [(it.rho, it.t, it.lam, it.b1) for it in stages] == [(0.2, 1, None, 2)] * 3
    for _ in range(60):
        name, value = rng.choice(["lam", "t", "b1"]), rng.uniform(0, 3)
        setattr(stages[rng.integers(3)], name, value)
        assert [getattr(it, name) for it in stages] == [value] * 3
        assert len({(it.lam, it.t, it.b1) for it in stages}) == 1
        assert (stages[0].lam is None) != (stages[0].t is None)
    slider.value = 0.7
    assert [it.rho for it in stages] == [0.7] * 3
