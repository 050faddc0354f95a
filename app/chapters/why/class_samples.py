"""The samples that a live room draws, for Figure 12.1."""

from functools import lru_cache
from typing import Any

from ...framework.errors import UserError
from ...framework.operations import action
from ..penalty_choice import lasso_share
from .experiment import experiment
from .settings import WhySettings

MOST_SEEDS = 500

_experiment = lru_cache(8)(experiment)


@action()
def class_samples(settings: dict[str, Any], seeds: list[int]) -> list[dict[str, Any]]:
    """For each seed, the first two coefficients: by least squares, and at each of the frames' values of λ."""
    if not 0 < len(seeds) <= MOST_SEEDS or not all(isinstance(seed, int) and seed >= 0 for seed in seeds):
        raise UserError(f"Give from 1 to {MOST_SEEDS} seeds, each a whole number from 0.")
    it: Any = WhySettings.from_browser(settings)
    result = _experiment(lasso_share(it.penalty, it.l1), it.rows, it.noise, it.rho, it.truth, 0)
    ols, estimates = (found[:2].T.round(2).tolist() for found in result.new_samples(seeds))
    return [{"ols": one, "shrunken": path} for one, path in zip(ols, estimates, strict=True)]
