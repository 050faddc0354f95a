"""Rows that belong together, such as one patient's visits.

They resemble each other, so a model that is tested on some of them after training on the rest looks better than it is.
"""

import heapq
from typing import Any

import numpy as np

from .arrays import Indices, Mask


def group_numbers(groups: Any, used: Mask) -> Indices:
    """Each usable row's group, numbered from 0 as they first appear. With no `groups`, each row is its own."""
    if groups is None:
        return np.arange(used.sum())
    labels = np.asarray(groups, dtype=object)
    if labels.shape not in (used.shape, (len(used), 1)):
        raise ValueError(f"groups must have one label for each of the {len(used)} rows of X, not shape {labels.shape}")
    labels = labels.ravel()
    missing = np.ravel(groups.isna()) if hasattr(groups, "isna") else [one is None or one != one for one in labels]
    for row in np.flatnonzero(used & missing)[:1]:
        raise ValueError(f"groups has no label in row {row}, counting from 0")
    numbers: dict[Any, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels[used]], dtype=np.intp)


def assign_folds(rng: np.random.Generator, group: Indices, folds: int) -> Indices:
    """Each row's fold. The groups are shuffled, and each in turn joins the fold that has the fewest rows so far."""
    sizes = np.bincount(group)
    order, fold_of = rng.permutation(len(sizes)), np.empty(len(sizes), dtype=np.intp)
    if sizes.min() == sizes.max():  # the folds simply take turns
        fold_of[order] = np.arange(len(sizes)) % folds
    else:
        filled = [(0, fold) for fold in range(folds)]
        for number, size in zip(order.tolist(), sizes[order].tolist(), strict=True):
            rows, fold = filled[0]
            fold_of[number] = fold
            heapq.heapreplace(filled, (rows + size, fold))
    return fold_of[group]
