"""The teaching data sets, as the chapters' menus offer them."""

from dataclasses import replace
from functools import cache, lru_cache

import param

from shrinkage_core.datasets import TEACHING_SETS, Dataset

DATA_SETS = {
    "Tibshirani’s example": "tibshirani",
    "Six inputs": "six",
    "Near twins": "twins",
    "Greedy trap": "trap",
    "Diabetes": "diabetes",
    "1,000 inputs": "wide",
}
# Those with few enough inputs to name each one in a figure.
TITLES = {"Greedy trap": "trap", "Six inputs": "six", "Tibshirani’s example": "tibshirani", "Diabetes": "diabetes"}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def data_field(default: str, doc: str) -> param.Selector:
    return param.Selector(default=default, objects=dict(TITLES), label="Data", doc=doc)


@cache
def small_set(key: str) -> Dataset:
    """Simulated inputs are written x₁, x₂, …, as in the prose. Measured ones keep their own names."""
    data = TEACHING_SETS[key]()
    return data if data.truth is None else replace(data, names=tuple(name.translate(SUBSCRIPTS) for name in data.names))


@lru_cache(8)
def dataset(data: str, sample: int = 0) -> Dataset:
    draw = TEACHING_SETS[data]
    return draw(sample) if sample and data != "diabetes" else draw()  # type: ignore[call-arg]
