"""Your data: from a file to a tuned model."""

from ...framework.page import Page
from ...modelling import MAX_FITS, SCRIPT_FILES
from ...tables import MAX_BYTES, MAX_CELLS, MAX_INPUTS
from .downloads import collect, prepare
from .model import fitted
from .preview import previewed
from .results import compared, paired
from .settings import DataSettings
from .uploads import abandon, open_upload, receive

page = Page(
    __name__,
    "Your data",
    DataSettings,
    [previewed, fitted, compared, paired],
    [receive, open_upload, abandon, prepare, collect],
    facts=lambda: {
        "bytes": MAX_BYTES,
        "cells": MAX_CELLS,
        "inputs": MAX_INPUTS,
        "fits": MAX_FITS,
        "libraries": SCRIPT_FILES,
    },
)
