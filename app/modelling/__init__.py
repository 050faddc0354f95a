"""From a design to a tuned model and its downloads. The page and `shrinkage-lab fit` both come through here.

All but the options are imported at their first use, so that `--help` does not wait for NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .options import MAX_FITS, MAX_LAMBDAS, MAX_SPLITS, PENALTIES, Options

if TYPE_CHECKING:
    from .exports import coefficients_csv, comparison_record, data_csv, model_record, path_csv, predictions_csv
    from .fitting import Model, compare, comparison_notes, fit_model
    from .pair import Pair, refit_pair
    from .scripts import DATA_FILE, SCRIPT_FILES, script, script_zip
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (import_module(f".{module}", __name__) for module in ("fitting", "exports", "pair", "scripts"))
        return next(getattr(module, name) for module in modules if hasattr(module, name))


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
