"""Checks on arguments. Each refusal is a ValueError that begins with the argument's name."""

import math
from collections.abc import Collection
from itertools import product
from numbers import Real
from typing import Any

import numpy as np

from .arrays import Array


def number(name: str, value: Any, low: float = -math.inf, high: float = math.inf, *, finite: bool = True) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or math.isnan(value) or (finite and math.isinf(value)):
        raise ValueError(f"{name} must be a {'finite ' if finite else ''}number, not {value!r}")
    if not low <= float(value) <= high:
        allowed = f"at least {low:g}" if high == math.inf else f"between {low:g} and {high:g}"
        raise ValueError(f"{name} must be {allowed}, not {value}")
    return float(value)


def whole_number(name: str, value: Any, low: int, high: float = math.inf) -> int:
    if not number(name, value, low, high).is_integer():
        raise ValueError(f"{name} must be a whole number, not {value}")
    return int(value)


def switch(name: str, value: Any) -> bool:
    if value not in (True, False):
        raise ValueError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def one_of(name: str, value: Any, choices: Collection[str]) -> str:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return str(value)


def generator(seed: Any) -> np.random.Generator:
    return np.random.default_rng(None if seed is None else whole_number("seed", seed, 0))


def numbers(name: str, values: Any) -> Array:
    """An array of floats, with NaN wherever a value is missing."""
    if np.ma.isMaskedArray(values):
        return np.where(np.ma.getmaskarray(values), np.nan, numbers(name, values.data))
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} must be dense: call its toarray() first")
    not_categorical(name, values)
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} must have rows of equal length") from error
    if array.dtype.kind in "biuf":
        return array.astype(float, copy=False)
    if hasattr(values, "isna") and array.dtype == object:  # pandas has its own markers for a missing value
        array = np.where(np.asarray(values.isna()), np.nan, array)
    for position, cell in enumerate(array.flat):
        if (
            array.dtype.kind in "mMc"
            or isinstance(cell, str | bytes)
            or not (cell is None or hasattr(cell, "__float__"))
        ):
            column = f" in column {values.columns[position % array.shape[1]]!r}" if hasattr(values, "columns") else ""
            raise ValueError(f"{name} must hold only real numbers, but has {str(cell)[:40]!r}{column}")
    return array.astype(float)


def not_categorical(name: str, values: Any) -> None:
    """A pandas Categorical of 1, 2 and 3 converts to numbers, but they are labels."""
    is_frame = hasattr(values, "columns") and hasattr(values, "dtypes")
    types = zip(values.columns, values.dtypes, strict=True) if is_frame else [(None, getattr(values, "dtype", None))]
    for column, dtype in types:
        if hasattr(dtype, "categories"):
            fault = (
                f"has categories in column {column!r}: use pd.get_dummies, or" if is_frame else "is categorical: use"
            )
            raise ValueError(f"{name} must hold only real numbers, but {fault} astype(float) if they are amounts")


def same_index(**arguments: Any) -> None:
    """Rows are matched by position, so pandas objects that label them differently are almost surely misaligned."""
    indexes = [(name, one.index) for name, one in arguments.items() if hasattr(getattr(one, "index", None), "equals")]
    for (first, wanted), (name, index) in product(indexes[:1], indexes[1:]):
        if not wanted.equals(index):
            raise ValueError(
                f"{name} must have the same index as {first}, in the same order: "
                f"use {name}.loc[{first}.index] to match rows by label, or {name}.to_numpy() to match them by position"
            )


def finite_numbers(name: str, values: Any, shape: tuple[int, ...] | None = None) -> Array:
    array = numbers(name, values)
    if shape is not None and array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must hold finite numbers")
    return array


def penalty_weights(name: str, values: Any) -> Array:
    """One or more values of λ, each from 0 to ∞, in the order given."""
    array = np.atleast_1d(numbers(name, values))
    if array.ndim != 1 or not array.size:
        raise ValueError(f"{name} must be a number or a flat list of numbers, but has shape {array.shape}")
    if not (array >= 0).all():
        raise ValueError(f"{name} must not be negative or missing, but has {array[~(array >= 0)][0]}")
    return array
