"""Choosing λ: cross-validation on one sample, two ways to get it wrong, and the whole procedure on many samples."""

from ...framework.page import Page
from .folds import held_out
from .leakage import leaked
from .many_samples import simulated
from .one_sample import refitted, reshuffled, validated
from .settings import TuningSettings
from .units import rescaled

# They are asked for in this order, so the quick refit does not wait behind the shuffles.
OUTPUTS = (held_out, validated, refitted, reshuffled, rescaled, leaked, simulated)
page = Page(__name__, "Choosing λ", TuningSettings, OUTPUTS)
