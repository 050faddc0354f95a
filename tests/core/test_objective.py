import numpy as np
import pytest

from shrinkage_core.plane import Plane
from shrinkage_core.plane.objective import objective_contours, partial_residual_correlations


@pytest.mark.parametrize("seed", range(30))
def test_contours_are_closed_and_level(seed):
    rng = np.random.default_rng(seed)
    rho, share, lam, b = (
        rng.uniform(-0.99, 0.99),
        rng.choice([0, 0.4, 1]),
        rng.choice([0, 0.3, 3]),
        rng.uniform(-3, 3, 2),
    )
    plane = Plane(rho, share, tuple(b))

    def objective(x, y):
        rss = (x - b[0]) ** 2 + 2 * rho * (x - b[0]) * (y - b[1]) + (y - b[1]) ** 2
        return rss / 2 + lam * (share * (abs(x) + abs(y)) + (1 - share) * (x**2 + y**2) / 2)

    contours = objective_contours(plane, lam, [0.1, 5])
    rise = objective(*contours) - objective(*plane.at_lambda(lam).coef)
    assert rise / [[0.1], [5]] == pytest.approx(1, abs=0.01)
    assert (contours[..., 0] == contours[..., -1]).all()


def test_each_correlation_is_with_the_residual_of_the_other_inputs():
    rng = np.random.default_rng(0)
    X, y, coef = rng.standard_normal((9, 3)), rng.standard_normal(9), rng.standard_normal(3)
    expected = [X[:, j] @ (y - np.delete(X, j, 1) @ np.delete(coef, j)) / 9 for j in range(3)]
    assert partial_residual_correlations(X.T @ X / 9, X.T @ y / 9, coef[:, None])[:, 0] == pytest.approx(expected)
