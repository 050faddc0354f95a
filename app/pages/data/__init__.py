"""Your data: from a file to a tuned model."""

from functools import partial

from ...figures import comparison, fitted_actual, fitted_paths, validation
from ...modelling import MAX_FITS, SCRIPT_FILES
from ...page import Page
from ...tables import MAX_BYTES, MAX_CELLS, MAX_INPUTS
from .model import fitted
from .results import collect, compared, paired, prepare
from .source import abandon, open_upload, reading, receive
from .view import DataView

page = Page(
    name="data",
    path="data",
    title="Your data",
    view=DataView,
    figures={
        "validation": validation.validation,
        "paths": partial(fitted_paths.fitted_paths, label_room=92),
        "fitted": fitted_actual.fitted_actual,
        "comparison": comparison.comparison,
    },
    facts=lambda: {
        "bytes": MAX_BYTES,
        "cells": MAX_CELLS,
        "inputs": MAX_INPUTS,
        "fits": MAX_FITS,
        "libraries": SCRIPT_FILES,
    },
)
for part in (reading, fitted, compared, paired):
    page.part(part)
for action in (receive, open_upload, abandon, prepare, collect):
    page.action(action)
