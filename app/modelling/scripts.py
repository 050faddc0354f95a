"""Scripts that reproduce a fit in scikit-learn, glmnet or MATLAB.

A script reads the table as it was fitted, so it needs no code for the user's own file and gets the same folds. Names
come from that table's header: no text of the user's is ever written into a script.
"""

import io
import zipfile
from importlib.resources import files

from jinja2 import StrictUndefined, Template

from shrinkage_core.progress import Progress

from .exports import csv_form, data_csv
from .fitting import Model

DATA_FILE = "fitted_data.csv"
SCRIPT_FILES = {"scikit-learn": "refit_sklearn.py", "glmnet": "refit_glmnet.R", "MATLAB": "refit_matlab.m"}


def script(model: Model, library: str, index: int | None = None) -> str:
    """The script for a key of `SCRIPT_FILES`. It prints the fit at `index`, and what cross-validation chose."""
    template = files("shrinkage_app.assets") / "scripts" / f"{SCRIPT_FILES[library]}.jinja"
    path, (separator, decimal) = model.path, csv_form(model.design)
    lambdas = [repr(lam) for lam in path.lambdas[::-1].tolist()]
    return Template(
        template.read_text(encoding="utf-8"), trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined
    ).render(
        data_file=DATA_FILE,
        separator=separator,
        decimal=decimal,
        method=model.options.method,
        l1_ratio=float(path.l1_ratio),
        lam=float(path.lambdas[model.at(index)]),
        lambda_lines=[", ".join(lambdas[at : at + 4]) for at in range(0, len(lambdas), 4)],
        has_zero=bool(path.lambdas[0] == 0),
        standardize=path.standardize,
        intercept=model.options.intercept,
        repetitions=model.options.mc_reps if model.folds else 0,
    )


def script_zip(model: Model, library: str, index: int | None = None, *, progress: Progress | None = None) -> bytes:
    """The script and the table that it reads, as one download."""
    out, data = io.BytesIO(), data_csv(model, progress=progress)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(SCRIPT_FILES[library], script(model, library, index))
        archive.writestr(DATA_FILE, data)
    return out.getvalue()
