"""The experiment behind all of this chapter's figures."""

from typing import Literal

from shrinkage_core import BiasVariance, bias_variance

from ...figures.scales import STOPS
from ...framework.update import Update

Truth = Literal["sparse", "dense"]
SAMPLES = 200
NAMES = {"lasso": "lasso", "ridge": "ridge", "enet": "elastic net"}


def experiment(l1_ratio: float, rows: int, noise: float, rho: float, truth: Truth, seed: int) -> BiasVariance:
    return bias_variance(
        l1_ratio=l1_ratio,
        lambdas=STOPS,
        rows=rows,
        noise=noise,
        correlation=rho,
        truth=truth,
        samples=SAMPLES,
        seed=seed,
    )


def in_words(rows: int, noise: float, rho: float, truth: Truth) -> str:
    return f"{rows} rows, σ = {noise:g}, ρ = {rho:g}, {truth} truth".replace("-", "−")


def name_settings(update: Update, figure: str, words: str) -> None:
    """All figures share the settings, so each says above its frame what they are. Set its ranges first."""
    across, up = (update.models.get(f"{figure}/{axis}_range", {"start": 0, "end": 1}) for axis in "xy")
    update.draw(figure, "settings", x=[(across["start"] + across["end"]) / 2], y=[up["end"]], text=[words])


def best_lambda(result: BiasVariance) -> str:
    return f"{STOPS[result.index_best]:g}".replace("inf", "∞")


def reach(result: BiasVariance, widening: float = 1) -> float:
    """How far the axes run from the truth. It stays put until least squares would scatter well beyond them."""
    return max(4.0, 2.1 * widening * result.least_squares_error**0.5)
