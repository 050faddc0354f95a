"""The simulation: draw a sample, tune a lasso on it, and repeat."""

from shrinkage_core import RULES, Progress, simulate

from ...figures.simulation import draw_simulation
from ...picture import Cell, Picture, number
from .view import TuningView


def simulated(
    noise: float, rows: int, rho: float, truth: str, samples: int, pick: str, run: int, progress: Progress
) -> Picture:
    """Figures 6.5 and 6.6."""
    result = simulate(
        samples=samples, rows=rows, noise=noise, correlation=rho, truth=truth, seed=run, progress=progress
    )
    picture = Picture()
    draw_simulation(picture, result.truth, noise, result.least_squares, result.rules[pick])
    measures = {
        "mean_kept": ("Mean kept", lambda rule: number(result.rules[rule].mean_kept)),
        "exact": ("Just the true ones", lambda rule: f"{result.exact_share(rule):.0%}"),
        "cv_ratio": ("Cross-validated gain", lambda rule: number(result.cv_ratio(rule))),
        "test_ratio": ("True gain", lambda rule: number(result.test_ratio(rule))),
    }

    def cell(rule: str, text: str) -> Cell:
        return text, "strong" if rule == pick else "muted"

    head = [cell(rule, name) for name, rule in TuningView.param.pick.get_range().items()]
    table = [[title, *(cell(rule, measure(rule)) for rule in RULES)] for title, measure in measures.values()]
    picture.text(**{slot: measure(pick) for slot, (_, measure) in measures.items()})
    return picture.table("rules", ["", *head], table)
