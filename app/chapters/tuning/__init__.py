"""Choosing λ: cross-validation on one sample, and then the whole procedure on many."""

from ...framework.page import Page
from .many_samples import simulated
from .one_sample import refitted, reshuffled, validated
from .settings import TuningSettings

page = Page(__name__, "Choosing λ", TuningSettings, [validated, refitted, simulated, reshuffled])
