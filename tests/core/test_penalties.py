import numpy as np
import pytest

from shrinkage_core.penalties import Penalty, hard_threshold, soft_threshold


def test_rules_by_hand():
    estimates = [-2, -0.5, 0, 1, 3]
    assert soft_threshold(estimates, 1).tolist() == [-1, 0, 0, 0, 2]
    assert hard_threshold(estimates, 1).tolist() == [-2, 0, 0, 0, 3]
    assert Penalty(0).shrink(estimates, 1).tolist() == [-1, -0.25, 0, 0.5, 1.5]
    assert Penalty(0.5).value([3, -1]) == 0.5 * 4 + 0.25 * 10


@pytest.mark.parametrize("l1_ratio", [0, 0.3, 1])
def test_shrink_finds_the_minimum_of_a_search(l1_ratio):
    penalty, grid = Penalty(l1_ratio), np.linspace(-4, 4, 80_001)
    for estimate, lam in np.random.default_rng(0).uniform([-3, 0], [3, 3], (20, 2)):
        best = grid[((grid - estimate) ** 2 / 2 + lam * penalty.value(grid[None])).argmin()]
        assert penalty.shrink(estimate, lam) == pytest.approx(best, abs=1e-4)
