"""From a design to a tuned model and its downloads. The page and `shrinkage-lab fit` both come through here."""

from .exports import coefficients_csv, comparison_record, data_csv, model_record, path_csv, predictions_csv
from .fitting import Model, compare, comparison_notes, fit_model
from .options import MAX_FITS, MAX_LAMBDAS, MAX_SPLITS, PENALTIES, Options
from .pair import Pair, refit_pair
from .scripts import DATA_FILE, SCRIPT_FILES, script, script_zip

__all__ = [
    "DATA_FILE",
    "MAX_FITS",
    "MAX_LAMBDAS",
    "MAX_SPLITS",
    "PENALTIES",
    "SCRIPT_FILES",
    "Model",
    "Options",
    "Pair",
    "coefficients_csv",
    "compare",
    "comparison_notes",
    "comparison_record",
    "data_csv",
    "fit_model",
    "model_record",
    "path_csv",
    "predictions_csv",
    "refit_pair",
    "script",
    "script_zip",
]
