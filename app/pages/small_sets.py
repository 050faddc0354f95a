"""The teaching data sets with few enough inputs to name each one in a figure."""

from dataclasses import replace
from functools import cache

import param

from shrinkage_core.datasets import TEACHING_SETS, Dataset

TITLES = {"Greedy trap": "trap", "Six inputs": "six", "Tibshirani’s example": "tibshirani", "Diabetes": "diabetes"}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def data_field(default: str, doc: str) -> param.Selector:
    return param.Selector(default=default, objects=dict(TITLES), label="Data", doc=doc)


@cache
def small_set(key: str) -> Dataset:
    """Simulated inputs are written x₁, x₂, …, as in the prose. Measured ones keep their own names."""
    data = TEACHING_SETS[key]()
    return data if data.truth is None else replace(data, names=tuple(name.translate(SUBSCRIPTS) for name in data.names))
