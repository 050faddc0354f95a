"""Where the lesson text, templates and browser files are, in a checkout or installed."""

from importlib.resources import files
from pathlib import Path

ASSETS = Path(str(files("shrinkage_app.assets")))
