"""Choosing λ: cross-validation on one sample, and then the whole procedure on many."""

from ...figures import fitted_paths, refit, shuffles, simulation, validation
from ...page import Page
from .many_samples import simulated
from .one_sample import refitted, reshuffled, validated
from .view import TuningView

page = Page(
    name="tuning",
    path="tuning",
    title="Choosing λ",
    view=TuningView,
    figures={
        "validation": validation.validation,
        "paths": fitted_paths.fitted_paths,
        "shuffles": shuffles.shuffles,
        "estimates": refit.estimates,
        "kept": simulation.kept_shares,
        "errors": simulation.error_boxes,
    },
)
for part in (validated, refitted, simulated, reshuffled):
    page.part(part)
