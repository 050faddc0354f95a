"""Your data: from a file to a tuned model."""

from ...framework.page import Page
from ...modelling import MAX_FITS, SCRIPT_FILES
from ...tables import MAX_BYTES, MAX_CELLS, MAX_INPUTS
from .model import fitted
from .results import collect, compared, paired, prepare
from .settings import DataSettings
from .source import abandon, open_upload, reading, receive

page = Page(
    __name__,
    "Your data",
    DataSettings,
    [reading, fitted, compared, paired],
    [receive, open_upload, abandon, prepare, collect],
    facts=lambda: {
        "bytes": MAX_BYTES,
        "cells": MAX_CELLS,
        "inputs": MAX_INPUTS,
        "fits": MAX_FITS,
        "libraries": SCRIPT_FILES,
    },
)
