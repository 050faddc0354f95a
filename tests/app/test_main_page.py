"""The main page's links, and the claims that its prose makes."""

import math

import numpy as np
import pytest

from shrinkage_app.chapters.main.settings import MainSettings
from shrinkage_app.framework.errors import UserError
from shrinkage_app.framework.resources import ASSETS
from shrinkage_core import elastic_net, lar
from shrinkage_core.datasets import six_inputs
from shrinkage_core.penalties import soft_threshold

TEXT = (ASSETS / "chapters" / "main" / "text.md").read_text(encoding="utf-8")


def linked(query):
    assert f"(?{query}#" in TEXT
    settings, notes = MainSettings.from_link(query)
    assert notes == []
    return settings


def six(settings, lam=None):
    data = six_inputs()
    return elastic_net(data.X, data.y, l1_ratio=settings.l1_ratio, lambdas=[lam or settings.lam]).coef[:, 0]


def test_the_knots_in_the_prose():
    data = six_inputs()
    knots = lar(data.X, data.y, lasso=True).lambdas
    assert f"below {knots[0]:.3f}. Between {knots[2]:.3f} and {knots[3]:.3f}" in TEXT


def test_links_to_the_paths_show_what_they_claim():
    assert np.flatnonzero(six(linked("lam=0.3"))).tolist() == [0, 2, 5]
    assert six(linked("penalty=ridge&lam=0.3")).all() and six(linked("lam=0.05")).all()
    crossing = linked("penalty=ridge&lam=0.117")
    assert six(crossing, crossing.lam - 0.001)[1] < 0 < six(crossing, crossing.lam + 0.001)[1]


def test_links_to_the_plane_show_what_they_claim():
    assert linked("t=2&b1=0.9&b2=0.6").solve().lam == 0
    assert linked("penalty=ridge&t=1.2&compare=1").solve().coef.all()
    assert linked("rho=0&lam=0.8").solve().coef == pytest.approx(soft_threshold([2, 0.6], 0.8))
    first, second = linked("rho=0.9&lam=0.8").solve().coef
    assert f"the rule says (1.20, 0), and lasso gives ({first:.2f}, {second:.2f})" in TEXT


def test_a_link_is_read_as_people_type_it():
    settings, notes = MainSettings.from_link("Penalty=Ridge&b1=−1,5&lam=∞&zeros=true&utm_source=mail")
    assert (settings.penalty, settings.b1, settings.lam, settings.zeros, notes) == ("ridge", -1.5, math.inf, True, [])


@pytest.mark.parametrize(
    "bad", ["rho=1", "rho=nan", "b2=", "lam=-1", "t=6.1", "l1=x", "penalty=l0", "lamda=2", "x=1", "b2=1,000", "zeros=2"]
)
def test_one_bad_field_falls_back_alone(bad):
    settings, notes = MainSettings.from_link(f"{bad}&b1=-1")
    assert settings.to_browser() == MainSettings(b1=-1).to_browser()
    assert len(notes) == 1 and bad.split("=")[0] in notes[0]


def test_only_one_quantity_is_held():
    assert MainSettings.from_link("t=0.9")[0].lam is None
    settings, notes = MainSettings.from_link("t=0.9&lam=2")
    assert (settings.lam, settings.t, len(notes)) == (2, None, 1)


@pytest.mark.parametrize(
    "values", [{"rho": 1}, {"rho": None}, {"rho": True}, {"rho": [0]}, {"penalty": {}}, {"name": "x"}]
)
def test_values_from_the_browser_are_checked(values):
    with pytest.raises(UserError):
        MainSettings.from_browser(values)
