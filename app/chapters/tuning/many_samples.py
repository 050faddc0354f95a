"""The simulation: draw a sample, tune a lasso on it, and repeat."""

import numpy as np

from shrinkage_core import RULES, Outcome, Progress, simulate
from shrinkage_core.arrays import Array

from ...figures.axes import Scale
from ...figures.colours import METHODS, OLS, OLS_TEXT, PAPER
from ...framework.numbers import number, percent
from ...framework.operations import output
from ...framework.update import Cell, Update
from ..data_sets import SUBSCRIPTS
from .settings import TuningSettings

BOX_PLACES = [0, 1, 2.4, 3.4]
LOWEST, HIGHEST = 0.35, 20


@output(slow=True)
def simulated(
    progress: Progress, /, noise: float, rows: int, rho: float, truth: str, samples: int, pick: str, run: int
) -> Update:
    """Figures 13.8 and 13.9."""
    result = simulate(
        samples=samples, rows=rows, noise=noise, correlation=rho, truth=truth, seed=run, progress=progress
    )
    update = Update()
    draw_simulation(update, result.truth, noise, result.least_squares, result.rules[pick])
    measures = {
        "mean_kept": ("Mean kept", lambda rule: number(result.rules[rule].mean_kept)),
        "exact": ("Only the true ones", lambda rule: percent(result.exact_share(rule))),
        "cv_ratio": ("Cross-validated gain", lambda rule: number(result.cv_ratio(rule))),
        "test_ratio": ("True gain", lambda rule: number(result.test_ratio(rule))),
    }

    def cell(rule: str, text: str) -> Cell:
        return text, "strong" if rule == pick else "muted"

    head = [cell(rule, name) for name, rule in TuningSettings.param.pick.get_range().items()]
    table = [[title, *(cell(rule, measure(rule)) for rule in RULES)] for title, measure in measures.values()]
    update.fill(**{slot: measure(pick) for slot, (_, measure) in measures.items()})
    update.fill(simulated_by=f"{samples:,} samples of {rows} rows, σ = {noise:g}, ρ = {number(rho)}, {truth} truth")
    return update.table("rules", ["", *head], table[:2]).table("gains", ["", *head], table[2:])


def draw_simulation(update: Update, truth: Array, noise: float, least_squares: Outcome, lasso: Outcome) -> None:
    shares = lasso.kept_share
    update.set_ticks(
        "kept",
        "x_axis",
        {place: f"x{str(place + 1).translate(SUBSCRIPTS)}\n{coef:g}" for place, coef in enumerate(truth)},
    )
    fills = [METHODS["lasso"] if coef else PAPER for coef in truth]
    update.draw("kept", "bars", x=np.arange(8), y=shares, fill=fills, text=[number(100 * share, 0) for share in shares])

    errors = np.array([least_squares.cv_mse, lasso.cv_mse, least_squares.test_mse, lasso.test_mse]) / noise**2
    low, bottom, median, top, high = np.log10(np.percentile(errors, [10, 25, 50, 75, 90], axis=1))
    start, end = min(np.log10(LOWEST), low.min() - 0.05), max(np.log10(HIGHEST), 1.25 * high.max() + 0.15)
    ticks = (0.5, 1, 2, 5, 10, 20) if end < 1.7 else (1, 10, 100, 1000, 10_000)
    Scale(start, end, {np.log10(at): f"{at:,g}" for at in ticks}).show(update, "errors", "y")
    x = np.array(BOX_PLACES)
    edges = {"left": x - 0.3, "right": x + 0.3, "low": low, "bottom": bottom, "top": top, "high": high}
    update.draw("errors", "boxes", x=x, median=median, colour=[OLS, METHODS["lasso"]] * 2, **edges)
    update.draw(
        "errors",
        "labels",
        x=x,
        y=high,
        text=["least\nsquares", "lasso"] * 2,
        colour=[OLS_TEXT, METHODS["lasso"]] * 2,
    )
