"""What the fitting functions return."""

from __future__ import annotations  # so that `help` shows ArrayLike by its name

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array, Indices
from .display import Summarised, Summary, shown
from .table import Source

if TYPE_CHECKING:
    import pandas as pd

_MOST_SHOWN = 12  # inputs in a summary


@dataclass(frozen=True, eq=False, repr=False)
class LinearFits(Summarised, Source):
    """A sequence of linear models in the data's own units, one to a column of `coef`."""

    coef: Array  # inputs × fits
    intercept: Array

    @property
    def standardized_coef(self) -> Array:
        """The change in y for one standard deviation of each input."""
        return self.coef * self.x_scale[:, None]

    @property
    def nonzero(self) -> Indices:
        return np.count_nonzero(self.coef, axis=0)

    @property
    def l1_norm(self) -> Array:
        """Σ|β| of the standardised coefficients."""
        return np.abs(self.standardized_coef).sum(axis=0)

    def predict(self, X: ArrayLike, index: int | None = None) -> Array:
        """Predictions of every fit (rows × fits), or of the one at `index`. A row with a missing value gets NaN.

        If the inputs had names, a DataFrame must have the same ones, in any order. An array is read by position.
        """
        order, inputs = self._column_order(X), checks.numbers("X", X)
        if inputs.ndim != 2 or inputs.shape[1] != len(self.coef):
            raise ValueError(
                f"X must have {len(self.coef)} columns, as when it was fitted, but has shape {inputs.shape}"
            )
        coef = self.coef if index is None else self.coef[:, self._place(index)]
        return self.y_mean + (inputs[:, order] - self.x_mean) @ coef

    def coef_frame(self, index: int | None = None, *, standardized: bool = False) -> pd.DataFrame:
        """`coef` or `standardized_coef`, with a row for each input and a column for each fit, or the one at `index`."""
        import pandas as pd

        name, labels = next(iter(self._by_fit().items()))
        coef = self.standardized_coef if checks.switch("standardized", standardized) else self.coef
        frame = pd.DataFrame(coef, pd.Index(self.predictor_names, name="input"), pd.Index(labels, name=name), copy=True)
        return frame if index is None else frame.iloc[:, [self._place(index)]]

    def path_frame(self) -> pd.DataFrame:
        """A row for each fit, labelled by its index: its λ or size, its errors and its intercept."""
        import pandas as pd

        return pd.DataFrame(self._by_fit() | {"intercept": self.intercept}).rename_axis("index")

    def _place(self, index: int) -> int:
        return checks.whole_number("index", index, -len(self.intercept), len(self.intercept) - 1)

    def _column_order(self, X: Any) -> list[int] | slice:
        if self.column_names is None or not hasattr(X, "columns"):
            return slice(None)
        given = tuple(map(str, X.columns))
        for names in (self.column_names, self.predictor_names):
            if given == names:
                return slice(None)
            if sorted(given) == sorted(names) and len(place := {name: j for j, name in enumerate(given)}) == len(given):
                return [place[name] for name in names]
        fitted, found = Counter(self.column_names), Counter(given)
        faults = [
            f"{what} {', '.join(map(repr, list(names)[:5]))}{', …' * (len(names) > 5)}"
            for what, names in [("it lacks", fitted - found), ("it also has", found - fitted)]
            if names
        ]
        cause = ", and ".join(faults) or "it has repeated names in another order"
        raise ValueError(f"X must have the columns that were fitted, but {cause}")

    def _by_fit(self) -> dict[str, Any]:
        """What is known of each fit. The first entry labels them."""
        return {"step": np.arange(len(self.intercept)), "nonzero": self.nonzero}

    def _highlights(self) -> dict[str, int]:
        """The fits that a summary shows, by their headings."""
        return {"first": 0, "last": len(self.intercept) - 1} if len(self.intercept) > 1 else {"fit": 0}

    def _title(self) -> str:
        return type(self).__name__

    def _summary(self) -> Summary:
        head, fits = list(self._highlights()), list(self._highlights().values())
        sizes = np.abs(self.standardized_coef[:, fits]).max(axis=1)
        largest = np.sort(np.argsort(-sizes, kind="stable")[:_MOST_SHOWN])
        rows = [("index", fits), *((name, values[fits]) for name, values in self._by_fit().items())]
        rows += [("(intercept)", self.intercept[fits])]
        rows += [(self.predictor_names[j], self.coef[j, fits]) for j in largest]
        dropped = f" ({self.rows_dropped:,} dropped)" if self.rows_dropped else ""
        counts = f"rows: {self.rows_used:,}{dropped}, inputs: {len(sizes):,}, fits: {len(self.intercept):,}"
        hidden = len(sizes) - len(largest)
        note = f"… and {hidden:,} more, with smaller standardised coefficients: see coef_frame()." if hidden else ""
        return Summary(f"{self._title()}; {counts}", head, [[name, *map(shown, values)] for name, values in rows], note)


@dataclass(frozen=True, eq=False, repr=False)
class ScoredFits(LinearFits):
    """Fits with their errors. Without cross-validation `mse` is the training error, and the last four are None."""

    train_mse: Array
    mse: Array
    se: Array | None
    fold_mse: Array | None  # splits × fits
    index_min_mse: int | None
    index_1se: int | None

    def _errors(self) -> dict[str, Any]:
        return {"train_mse": self.train_mse} | ({} if self.se is None else {"mse": self.mse, "se": self.se})

    def _highlights(self) -> dict[str, int]:
        if self.index_min_mse is None or self.index_1se is None:
            return super()._highlights()
        return {"min MSE": self.index_min_mse, "1 SE": self.index_1se}


@dataclass(frozen=True, eq=False, repr=False)
class PathFit(ScoredFits):
    """Elastic-net fits at ascending `lambdas`."""

    lambdas: Array
    l1_ratio: float
    df: Array | Indices  # the number of non-zeros; for ridge, the effective degrees of freedom
    standardize: bool  # whether the penalty saw standardised inputs

    @property
    def lambda_min_mse(self) -> float | None:
        return None if self.index_min_mse is None else float(self.lambdas[self.index_min_mse])

    @property
    def lambda_1se(self) -> float | None:
        return None if self.index_1se is None else float(self.lambdas[self.index_1se])

    def _by_fit(self) -> dict[str, Any]:
        return {"lambda": self.lambdas, "df": self.df} | self._errors()

    def _title(self) -> str:
        if not self.lambdas.any():
            return "Least squares"
        return {0.0: "Ridge", 1.0: "Lasso"}.get(self.l1_ratio, f"Elastic net, l1_ratio {self.l1_ratio}")
