"""The user's data: checked, cleared of unusable rows, and standardised."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array, Indices, Mask
from .precision import COLLINEAR, rounded_combinations, stored_precision

_ROUNDING = 2 * np.finfo(float).eps


@dataclass(frozen=True, eq=False)
class Table:
    """The usable rows. In `data`, `unit`, `mean` and `scale` the inputs come first and the response last."""

    data: Array
    weights: Array  # they sum to 1
    intercept: bool
    mean: Array  # zero without an intercept
    scale: Array  # the root mean square about `mean`; zero for a constant column

    @property
    def rows(self) -> int:
        return self.data.shape[0]

    @property
    def inputs(self) -> int:
        return self.data.shape[1] - 1

    @cached_property
    def unit(self) -> Array:
        """All the rows, standardised. The mean of a column with a large offset is rounded, so it is centred again."""
        unit = self.standardised(slice(None))
        unit -= self.weights @ unit * self.intercept
        return unit

    def standardised(self, rows: Indices | slice) -> Array:
        """(data − mean) / scale in some rows. A constant column is all zeros."""
        part = pick(self.data, rows) - self.mean
        part *= reciprocal(self.scale)
        return part

    def select(self, rows: Indices) -> "Table":
        return standardise(self.data[rows], self.weights[rows], self.intercept)

    def mean_squared_error(self, rows: Indices | None, mean: Array, coef: Array, units: Array) -> Array:
        """The weighted error on some rows, or on all, of fits that pass through the point `mean`.

        Their coefficients (fits × inputs) are `coef` times `units`.
        """
        squares, weight, used = np.zeros(len(coef)), 0.0, in_use(coef)
        slopes = (coef[:, used] * units[used]).T
        for block in row_blocks(self.rows if rows is None else len(rows), max(coef.shape)):
            chosen = block if rows is None else rows[block]
            centred, weights = pick(self.data, chosen) - mean, self.weights[chosen]
            residuals = centred[:, :-1][:, used] @ slopes
            residuals -= centred[:, -1:]
            squares += weights @ np.square(residuals, out=residuals)
            weight += weights.sum()
        return squares / weight

    def factor(self) -> Array:
        """A matrix A, no taller than it is wide, for which AᵀA holds the correlations of inputs and response."""
        factor = self.unit[:0]
        for block in row_blocks(self.rows, self.inputs + 1, at_least=4 * self.inputs):
            factor = np.concatenate([factor, self.unit[block] * np.sqrt(self.weights[block, None])])
            if len(factor) > self.inputs + 1:
                factor = qr_triangle(factor)
        return factor


@dataclass(frozen=True, eq=False)
class Source:
    """What every result says about the data it came from."""

    predictor_names: tuple[str, ...]
    column_names: tuple[str, ...] | None  # those that a DataFrame must have in `predict`; None if X had no names
    used: Mask  # for each row given, whether it took part
    x_mean: Array
    x_scale: Array  # the 1/N standard deviation, or without an intercept the root mean square
    y_mean: float
    y_scale: float

    @property
    def rows_used(self) -> int:
        return int(self.used.sum())

    @property
    def rows_dropped(self) -> int:
        return self.used.size - self.rows_used


def numbered_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{number}" for number in range(1, count + 1))


def qr_triangle(matrix: Array) -> Array:
    """The R of a QR decomposition: a triangle with the same cross-products as the matrix."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def reciprocal(scale: Array) -> Array:
    """1 / scale, and 0 for a constant column, which takes it out of every fit."""
    return np.divide(1.0, scale, out=np.zeros(scale.shape), where=scale > 0)


def row_blocks(rows: int, width: int, at_least: int = 0) -> Iterator[slice]:
    """Slices of rows that fit the processor's cache, so that long tables need no long temporaries."""
    step = max(2**16 // width, 256, at_least)
    return (slice(start, start + step) for start in range(0, rows, step))


def pick(matrix: Array, rows: Indices | slice) -> Array:
    return matrix[rows] if isinstance(rows, slice) else matrix.take(rows, axis=0)  # much quicker for short rows


def in_use(coef: Array) -> Indices | slice:
    """The inputs (along the last axis) that are not zero in every fit, if they are few; or else all."""
    used = (coef != 0).reshape(-1, coef.shape[-1]).any(axis=0).nonzero()[0]
    return used if 2 * len(used) < coef.shape[-1] else slice(None)


def is_constant(low: Array, high: Array, intercept: bool) -> Mask:
    """Whether columns with these extremes add nothing to the intercept. 0.1 + 0.2 counts as equal to 0.3."""
    return high - low <= _ROUNDING * np.abs(high) if intercept else (low == 0) & (high == 0)


def _extremes(data: Array) -> tuple[Array, Array]:
    """Each column's least and greatest. NumPy is slow along short rows, so many are laid side by side first."""
    together = max(1, min(2048 // data.shape[1], len(data) // 64))
    whole = len(data) - len(data) % together
    long_rows = data[:whole].reshape(whole // together, -1)
    candidates = np.concatenate([long_rows.min(axis=0), long_rows.max(axis=0), data[whole:].ravel()]).reshape(
        -1, data.shape[1]
    )
    return candidates.min(axis=0), candidates.max(axis=0)


def standardise(data: Array, weights: Array, intercept: bool) -> Table:
    weights = weights / weights.max()
    weights /= weights.sum()
    low, high = _extremes(data)
    constant = is_constant(low, high, intercept)
    # A rough pass first, so that neither a large offset nor an extreme unit spoils the sums of squares.
    mean = np.where(constant, high, weights @ data) if intercept else np.zeros_like(low)
    reach = np.where(constant, 0, np.maximum(high - mean, mean - low))
    rest, squares = np.zeros(len(mean)), np.zeros(len(mean))
    for block in row_blocks(*data.shape):
        part = data[block] - mean
        part *= reciprocal(reach)
        rest += weights[block] @ part * intercept
        squares += weights[block] @ np.square(part, out=part)
    spread = np.sqrt(np.maximum(squares - rest**2, 0))
    return Table(data, weights, intercept, mean + rest * reach, spread * reach)


def read_table(
    X: ArrayLike,
    y: ArrayLike,
    weights: ArrayLike | None = None,
    intercept: bool = True,
    predictor_names: Sequence[str] | None = None,
) -> tuple[Table, Source]:
    """Check the arguments, and drop each row that has a missing value or no weight."""
    inputs = checks.numbers("X", X)
    if inputs.ndim != 2 or not inputs.shape[1]:
        raise ValueError(f"X must have a row for each case and a column for each input, but has shape {inputs.shape}")
    names = _names(X, predictor_names, inputs.shape[1])
    data = np.empty((len(inputs), len(names) + 1))
    data[:, -1] = _one_per_row("y", y, len(data))
    for block in row_blocks(*data.shape):  # quicker than all at once, if X is stored by columns as a DataFrame is
        data[block, :-1] = inputs[block]
    weight = np.ones(len(data)) if weights is None else _one_per_row("weights", weights, len(data))
    checks.same_index(X=X, y=y, weights=weights)
    if (weight < 0).any() or np.isinf(weight).any():
        raise ValueError("weights must be finite and not negative")
    used = weight > 0
    if weights is not None and used.sum() < 2 <= len(used):
        raise ValueError("weights must be above zero in at least 2 rows")
    if not np.isfinite(data).all():
        used &= ~np.isnan(data).any(axis=1)
        for row, column in np.argwhere(np.isinf(data) & used[:, None])[:1]:
            where = "y" if column == len(names) else f"X (column {names[column]!r})"
            raise ValueError(f"{where} has an infinite value in row {row}, counting from 0")
    if used.sum() < 2:
        raise ValueError(f"X and y need at least 2 rows with no missing value, but have {used.sum()}")
    if not used.all():
        data, weight = data[used], weight[used]
    with np.errstate(all="ignore"):
        table = standardise(data, weight, checks.switch("intercept", intercept))
    check_scale("X", table.scale[:-1], 1e300)
    check_scale("y", table.scale[-1:], 1e150)  # its squared errors must be representable too
    table = _mend_rounding(table, stored_precision(X, table.inputs))
    columns = tuple(map(str, X.columns)) if hasattr(X, "columns") else None if predictor_names is None else names
    mean, scale = table.mean, table.scale
    return table, Source(names, columns, used, mean[:-1], scale[:-1], float(mean[-1]), float(scale[-1]))


def _mend_rounding(table: Table, precision: Array) -> Table:
    """The table, with each input that is a combination of others but for rounding made exactly so."""
    rounding = precision * (np.hypot(table.mean, table.scale) * reciprocal(table.scale))[:-1]  # in standard deviations
    if rounding.max() <= COLLINEAR:
        return table
    most = min(table.inputs, table.rows - table.intercept)
    found = list(rounded_combinations(table.factor()[:, :-1].T.copy(), rounding, most))
    for j, others, weights in found:
        table.data[:, j] = table.mean[j] + table.scale[j] * (table.unit[:, others] @ weights)
    return standardise(table.data, table.weights, table.intercept) if found else table


def check_scale(name: str, scale: Array, limit: float) -> None:
    if not ((scale == 0) | ((scale > 1 / limit) & (scale < limit))).all():
        raise ValueError(f"{name} must have a spread between {1 / limit:g} and {limit:g}: change its units")


def _one_per_row(name: str, values: ArrayLike, rows: int) -> Array:
    array = checks.numbers(name, values)
    if array.shape not in ((rows,), (rows, 1)):
        raise ValueError(f"{name} must have one value for each of the {rows} rows of X, but has shape {array.shape}")
    return array.reshape(rows)


def _names(X: Any, given: Sequence[str] | None, inputs: int) -> tuple[str, ...]:
    if given is None:
        return tuple(map(str, X.columns)) if hasattr(X, "columns") else numbered_names(inputs)
    if isinstance(given, str) or not hasattr(given, "__len__") or len(given) != inputs:
        raise ValueError(f"predictor_names must list one name for each of the {inputs} columns of X")
    return tuple(map(str, given))
