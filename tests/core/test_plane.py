from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import ElasticNet

from shrinkage_core import plane
from shrinkage_core.datasets import six_inputs
from shrinkage_core.penalties import Penalty, hard_threshold
from shrinkage_core.plane import Plane, correlation_matrix, look_up


def violation(gram, ols, coef, lam, l1_ratio):
    """How far the optimality conditions are from holding."""
    correlation = gram @ (np.asarray(ols) - coef) - lam * (1 - l1_ratio) * coef
    limit = lam * l1_ratio
    return np.where(coef == 0, np.abs(correlation) - limit, np.abs(correlation - limit * np.sign(coef))).max()


def random_planes(count, seed):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        l1_ratio = rng.choice([0, 1, rng.uniform()])
        yield rng, Plane(rng.uniform(-0.999, 0.999), l1_ratio, tuple(rng.uniform(-3, 3, 2)))


EDGE_PLANES = [
    Plane(*case)
    for case in product(
        [-0.999, 0, 0.6, 0.999], [0, 1e-9, 0.5, 1], [(0, 0), (2, 0), (0, -3), (3, 3), (3, -3), (1e-9, 1), (1.2, 0.5)]
    )
]


def test_the_start_by_hand():
    solution = Plane(0.6, 1, (2, 0.6)).at_lambda(1.2)
    assert solution.coef[0] == pytest.approx(2 + 0.6 * 0.6 - 1.2) and solution.coef[1] == 0
    assert solution.budget == pytest.approx(1.16)


def test_random_states_are_optimal():
    for rng, problem in random_planes(400, seed=1):
        lam = rng.exponential()
        coef = problem.at_lambda(lam).coef
        assert violation(correlation_matrix(problem.rho), problem.ols, coef, lam, problem.l1_ratio) < 1e-11


def test_edge_states_are_optimal():
    for problem, lam in product(EDGE_PLANES, [0, 1e-9, 0.5, 1.2, 6, 1e6]):
        coef = problem.at_lambda(lam).coef
        assert violation(correlation_matrix(problem.rho), problem.ols, coef, lam, problem.l1_ratio) < 1e-11


def test_the_ends_are_least_squares_and_zero():
    for problem in EDGE_PLANES:
        free = problem.at_lambda(0).coef
        assert_allclose(free, problem.ols, atol=1e-11)
        assert (free == 0).tolist() == [b == 0 for b in problem.ols]
        assert not problem.at_lambda(np.inf).coef.any()
        assert np.abs(problem.at_lambda(1e300).coef).max() < 1e-30


def test_a_dot_on_a_border_gets_an_exact_zero():
    assert Plane(0.5, 1, (2, 0.2)).at_lambda(0.3).coef[1] == 0  # 0.2 − 0.3 / (1 + 0.5)
    assert Plane(0, 1, (1.2, -2)).at_lambda(1.2).coef[0] == 0


def test_a_held_budget_is_spent_exactly_unless_the_dot_is_inside():
    for rng, problem in random_planes(40, seed=2):
        budget, penalty = rng.uniform(0, 4), Penalty(problem.l1_ratio)
        solution = problem.at_budget(budget)
        allowed = penalty.value([budget, 0])
        assert penalty.value(solution.coef) == pytest.approx(min(allowed, penalty.value(problem.ols)), abs=1e-9)
        assert (solution.lam == 0) == (penalty.value(problem.ols) <= allowed)
        gram = correlation_matrix(problem.rho)
        assert violation(gram, problem.ols, solution.coef, solution.lam, problem.l1_ratio) < 1e-10


@pytest.mark.parametrize(("l1_ratio", "lam"), [(1, 2.36), (0.5, 4.72), (0, np.inf)])
def test_no_budget_gives_the_smallest_lambda_with_all_zeros(l1_ratio, lam):
    solution = Plane(0.6, l1_ratio, (2, 0.6)).at_budget(0)
    assert solution.lam == pytest.approx(lam) and not solution.coef.any()
    assert Plane(0.6, l1_ratio, (0, 0)).at_budget(0).lam == 0


def test_a_dot_on_the_edge_of_the_region_is_not_shrunk():
    assert Plane(0.6, 1, (0.1, 0.2)).at_budget(0.3).lam == 0
    assert Plane(0.6, 0, (0.6, 0.8)).at_budget(1).lam == 0


def test_one_input_cells_are_the_threshold_rules():
    for estimate, lam in np.random.default_rng(3).uniform([-3, 0], [3, 3], (50, 2)):
        assert look_up(plane.hard_threshold_cells(), [estimate], lam)[0] == hard_threshold(estimate, lam)
        for l1_ratio in (0, 0.4, 1):
            found = look_up(plane.all_cells(np.eye(1), l1_ratio), [estimate], lam)[0]
            assert found == pytest.approx(Penalty(l1_ratio).shrink(estimate, lam))


def test_contours_and_regions_are_level_sets():
    for rng, problem in random_planes(20, seed=4):
        gram, penalty, budget = correlation_matrix(problem.rho), Penalty(problem.l1_ratio), rng.uniform(0, 6)
        contour = plane.unit_contour(gram)
        assert_allclose(np.einsum("in,ij,jn->n", contour, gram, contour), 1)
        assert_allclose(penalty.value(plane.region_outline(penalty, budget)), penalty.value([budget, 0]))


def inside(polygon, point):
    """The winding number is not zero."""
    corners = (polygon[0] - point[0]) + 1j * (polygon[1] - point[1])
    return abs(np.angle(np.roll(corners, 1) / corners).sum()) > np.pi


def test_zero_zones_hold_just_the_dots_that_give_a_zero():
    for rng, problem in random_planes(80, seed=5):
        held, gram = rng.uniform(0.05, 2.5), correlation_matrix(problem.rho)
        for zones, solve in [
            (plane.zero_zones_at_lambda, problem.at_lambda),
            (plane.zero_zones_at_budget, problem.at_budget),
        ]:
            polygons = zones(gram, problem.l1_ratio) @ [1, held]
            shaded = [any(inside(polygon, problem.ols) for polygon in zone) for zone in polygons]
            assert shaded == (solve(held).coef == 0).tolist()


def six_input_path(l1_ratio):
    data = six_inputs()
    return plane.exact_path(data.X, data.y, l1_ratio)


@pytest.mark.parametrize(
    ("l1_ratio", "lam", "coef"),
    [
        (1, 0.05, [3.255, -0.295, 1.352, -0.236, 0.121, -2.108]),
        (1, 0.3, [2.746, 0, 0.972, 0, 0, -1.883]),
        (1, 1, [1.962, 0, 0.383, 0, 0, -1.138]),
        (0, 0.05, [3.088, -0.217, 1.375, -0.288, 0.176, -2.032]),
        (0, 0.3, [2.161, 0.286, 0.973, 0.023, 0.196, -1.596]),
        (0, 1, [1.302, 0.455, 0.610, 0.201, 0.205, -0.996]),
    ],
)
def test_six_input_path_has_the_taught_values(l1_ratio, lam, coef):
    assert look_up(six_input_path(l1_ratio).pieces, [], lam).round(3).tolist() == coef


def test_six_input_lasso_keeps_the_true_three_between_the_taught_knots():
    order, knots = zip(*six_input_path(1).entries(), strict=True)
    assert sorted(order[:3]) == [0, 2, 5]
    assert [round(knots[k], 3) for k in (0, 2, 3)] == [2.814, 1.456, 0.167]
    assert six_input_path(0).entries() == []


def test_six_input_path_is_optimal_everywhere_for_every_lasso_share():
    data = six_inputs()
    gram, ols = data.X.T @ data.X / 80, np.linalg.lstsq(data.X, data.y)[0]
    for l1_ratio in [*np.linspace(0, 1, 101), 1e-300, 1e-18, 1e-9, 1e-4, 1 - 1e-12]:
        path = six_input_path(l1_ratio)
        lambdas = np.r_[np.geomspace(1e-4, 1e4, 150), path.knots[path.knots < 1e6]]
        for lam, coef in zip(lambdas, path.table(lambdas).T, strict=True):
            assert violation(gram, ols, np.where(np.abs(coef * (1 + lam)) < 1e-11, 0, coef), lam, l1_ratio) < 1e-8


def test_six_input_elastic_net_agrees_with_scikit_learn():
    data = six_inputs()
    peer = ElasticNet(alpha=0.4, l1_ratio=0.35, tol=1e-14, max_iter=100_000).fit(data.X, data.y)
    assert_allclose(look_up(six_input_path(0.35).pieces, [], 0.4), peer.coef_, atol=1e-9)
