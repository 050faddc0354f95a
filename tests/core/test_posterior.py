import numpy as np
import pytest
from scipy.stats import laplace, norm

from shrinkage_core.plane import Plane, correlation_matrix
from shrinkage_core.plane.posterior import posterior_mean, prior_density, prior_reach


@pytest.mark.parametrize("lam", [0.05, 1, 10, 300])
@pytest.mark.parametrize("noise", [0.02, 1])
def test_with_uncorrelated_inputs_lassos_mean_is_that_of_two_truncated_gaussians(lam, noise):
    b, sd = np.array([2.2, -0.3]), np.sqrt(noise)
    logs = -lam * b / noise + norm.logcdf((b - lam) / sd), lam * b / noise + norm.logcdf(-(b + lam) / sd)
    positive = np.exp(logs[0] - np.logaddexp(*logs))
    assert posterior_mean(Plane(0, 1, tuple(b)), lam, noise) == pytest.approx(b - lam * (2 * positive - 1), abs=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_the_mean_is_a_fine_grids_and_has_no_zeros(seed):
    rng = np.random.default_rng(seed)
    b, lam, noise = rng.uniform(-2, 2, 2), rng.uniform(0.3, 2), rng.uniform(0.1, 0.5)
    rho, share = [0.95, -0.95, 0.5, -0.2][seed % 4], [1, 0.5][seed // 6]
    coef = np.array(np.meshgrid(*[np.linspace(-8, 8, 1201)] * 2)).reshape(2, -1)
    miss = coef - b[:, None]
    likelihood = np.exp(-(miss * (correlation_matrix(rho) @ miss)).sum(axis=0) / (2 * noise))
    density = likelihood * np.exp(-lam / noise * (share * np.abs(coef) + (1 - share) / 2 * coef**2).sum(axis=0))
    mean = posterior_mean(Plane(rho, share, tuple(b)), lam, noise)
    assert mean == pytest.approx(coef @ density / density.sum(), abs=1e-3)
    assert mean.all()


def test_a_gaussian_posteriors_mean_is_the_conjugate_formula():
    gram, b, noise, lam = correlation_matrix(0.6), (2, -1), 0.3, 0.8
    expected = np.linalg.solve(gram / noise + np.eye(2) / (noise / lam), gram @ b / noise)
    for share in (0, 1e-12):
        assert posterior_mean(Plane(0.6, share, b), lam, noise) == pytest.approx(expected)
    assert posterior_mean(Plane(0.6, 1, b), 0, noise) == pytest.approx(b)
    assert not posterior_mean(Plane(0.6, 1, b), np.inf, noise).any()


@pytest.mark.parametrize(("penalty", "peer"), [("lasso", laplace(scale=0.25)), ("ridge", norm(scale=0.5))])
def test_the_priors_have_scale_or_variance_noise_over_lambda(penalty, peer):
    coef = np.linspace(-2, 2, 9)
    assert prior_density(penalty, coef, 2, 0.5) == pytest.approx(peer.pdf(coef))
    assert peer.pdf(0) / peer.pdf(prior_reach(penalty, [2, 10], 2, 0.5)) == pytest.approx([2, 10])
