import numpy as np
import pytest
from numpy.testing import assert_allclose

import shrinkage_core as sc

QS = [0, 0.05, 0.3, 0.5, 0.8, 0.99, 1, 1.01, 1.5, 2, 3, 4]


def penalty(first, second, q):
    return sum(np.where(part == 0, 0, np.abs(part) ** q) for part in (first, second)) / max(q, 1)


@pytest.mark.parametrize("q", QS)
def test_no_point_of_a_fine_grid_or_close_by_does_better(q):
    rng, axis = np.random.default_rng(0), np.arange(-120, 121) / 20
    lambdas = np.geomspace(0.001, 8, 15)
    for rho in (0, 0.6, -0.6, 0.9, -0.95, 0.999, 0.3, -0.8):
        b = rng.uniform(-3, 3, 2)

        def objective(first, second, lam, b=b, rho=rho):
            u, v = first - b[0], second - b[1]
            return (u * u + 2 * rho * u * v + v * v) / 2 + lam * penalty(first, second, q)

        path = sc.lq_path(b, rho, q, lambdas)
        assert_allclose(path.excess_rss / 2 + lambdas * path.penalty, objective(*path.coef, lambdas))
        for lam, (first, second) in zip(lambdas, path.coef.T, strict=True):
            rivals = objective(
                np.r_[axis, first + axis[110:131] / 1e3, b[0]][:, None],
                np.r_[axis, second + axis[110:131] / 1e3, b[1]],
                lam,
            )
            assert objective(first, second, lam) <= rivals.min() + 1e-12


@pytest.mark.parametrize("q", QS)
def test_the_ends_and_uncorrelated_inputs(q):
    assert sc.lq_path([2, -0.6], 0.6, q, [0, np.inf]).coef.tolist() == [[2, 0], [-0.6, 0]]
    assert not sc.lq_path([0, 0], 0.6, q, [0, 1]).coef.any()
    lambdas = np.linspace(0, 3, 11)
    assert_allclose(sc.lq_path([2, -0.7], 0, q, lambdas).coef, sc.lq_threshold([[2], [-0.7]], lambdas, q), atol=1e-12)


def test_the_three_familiar_rules():
    estimates = np.linspace(-3, 3, 14)
    assert_allclose(sc.lq_threshold(estimates, 0.7, 0), sc.hard_threshold(estimates, np.sqrt(1.4)))
    assert_allclose(sc.lq_threshold(estimates, 0.7, 1), sc.soft_threshold(estimates, 0.7))
    assert_allclose(sc.lq_threshold(estimates, 0.7, 2), estimates / 1.7)


def test_zeros_need_a_corner_and_jumps_need_a_dent():
    lambdas = np.linspace(0, 4, 401)
    dented, lasso, smooth = (sc.lq_path([2, 0.6], 0.6, q, lambdas) for q in (0.5, 1, 1.2))
    assert smooth.coef.all() and not lasso.jumps.any()
    assert_allclose(lasso.coef[:, 120], [1.16, 0])
    assert dented.jumps.tolist() == (np.abs(np.diff(dented.coef)).max(axis=0) > 0.1).tolist()


@pytest.mark.parametrize("q", QS[1:])
def test_the_outline_passes_through_the_solution(q):
    path = sc.lq_path([2, 1.5], 0.3, q, 0.1)
    outline = sc.lq_outline(q, path.radius[0])
    assert_allclose(penalty(*outline, q), path.penalty[0])
    assert outline[:, 0].tolist() == outline[:, -1].tolist()


def test_the_outline_of_subset_selection_is_a_cross():
    assert set(zip(*sc.lq_outline(0, 2), strict=True)) == {(0, 0), (2, 0), (0, 2), (-2, 0), (0, -2)}
