"""Turning the `cv` argument into training and test rows."""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import checks
from .arrays import Indices, Mask
from .groups import assign_folds, group_numbers


@dataclass(frozen=True, eq=False)
class Split:
    """Positions among the usable rows. With no `train`, every row outside `test` is trained on."""

    test: Indices
    train: Indices | None = None

    def training_size(self, rows: int) -> int:
        return rows - len(self.test) if self.train is None else len(self.train)

    def training_rows(self, rows: int) -> Indices:
        return np.delete(np.arange(rows), self.test) if self.train is None else self.train


ALL_ROWS = Split(np.empty(0, dtype=np.intp))


def make_splits(cv: Any, mc_reps: int, seed: int | None, used: Mask, groups: Any = None) -> list[Split]:
    """The splits for a number of folds, a scikit-learn splitter or (train, test) pairs; none if `cv` is None.

    `groups` has a label for each row given, and no split puts rows with the same label on both of its sides.
    """
    repeats, rng = checks.whole_number("mc_reps", mc_reps, 1), checks.generator(seed)
    group = group_numbers(groups, used)
    rows, group_count = len(group), int(group.max()) + 1
    can_shuffle = False
    if cv is None:
        splits = []
    elif isinstance(cv, str | bytes):
        raise ValueError(f"cv must be a number of folds, a splitter or (train, test) pairs, not {cv!r}")
    elif hasattr(cv, "test_fold"):  # PredefinedSplit numbers the rows as they were given
        splits = _from_pairs(cv.split(), used)
    elif hasattr(cv, "split"):
        can_shuffle = hasattr(cv, "random_state") and getattr(cv, "shuffle", True)
        pairs = _splitter_pairs(cv, rows, None if groups is None else group, repeats if can_shuffle else 1, rng)
        splits = _from_pairs(pairs, np.ones(rows, dtype=bool))
    elif isinstance(cv, Iterable):
        splits = _from_pairs(cv, used)
    else:
        folds = checks.whole_number("cv", cv, 2)
        if groups is not None and folds > group_count:
            raise ValueError(f"groups must have a different label for each of the {folds} folds, but has {group_count}")
        if folds > rows:
            raise ValueError(f"cv asks for {folds} folds, but there are only {rows} usable rows")
        can_shuffle = True
        shuffles = (assign_folds(rng, group, folds) for _ in range(repeats))
        splits = [Split(np.flatnonzero(fold_of == fold)) for fold_of in shuffles for fold in range(folds)]
    leave_one_out = len(splits) == group_count * repeats and getattr(cv, "shuffle", not hasattr(cv, "split"))
    if repeats > 1 and (not can_shuffle or leave_one_out):
        raise ValueError("mc_reps must be 1 unless cv shuffles the rows: these splits would be the same every time")
    if cv is not None and len(splits) < 2:
        raise ValueError("cv must give at least 2 splits, or there is no standard error; repeat a holdout with mc_reps")
    if groups is not None and any(np.isin(group[one.test], group[one.training_rows(rows)]).any() for one in splits):
        raise ValueError("cv has a split that trains and tests on rows of the same group")
    return splits


def _splitter_pairs(
    splitter: Any, rows: int, group: Indices | None, repeats: int, rng: np.random.Generator
) -> Iterator[Any]:
    own_seed = getattr(splitter, "random_state", 0)
    for repeat in range(repeats):
        splitter = copy.deepcopy(splitter)
        if repeat or own_seed is None:
            splitter.random_state = int(rng.integers(2**32))
        try:
            yield from splitter.split(np.empty((rows, 1))) if group is None else _split_groups(splitter, group)
        except (TypeError, ValueError) as error:
            what = f"{rows} rows" if group is None else f"{group.max() + 1} groups"
            raise ValueError(f"cv could not split {what}: {error}") from error


def _split_groups(splitter: Any, group: Indices) -> Iterator[Any]:
    """A splitter such as GroupKFold is told the groups. One such as KFold splits them as if each were a row."""
    if not hasattr(splitter, "get_metadata_routing") or splitter.get_metadata_routing().consumes("split", ["groups"]):
        yield from splitter.split(np.empty((len(group), 1)), groups=group)
    else:
        for train, test in splitter.split(np.empty((group.max() + 1, 1))):
            yield np.isin(group, train), np.isin(group, test)


def _from_pairs(pairs: Iterable[Any], used: Mask) -> list[Split]:
    position = np.cumsum(used) - 1
    splits = []
    for pair in pairs:
        if not hasattr(pair, "__len__") or len(pair) != 2:
            raise ValueError("cv must be a number of folds, a splitter or (train, test) pairs")
        train, test = (_row_numbers(part, len(used)) for part in pair)
        train, test = position[train[used[train]]], position[test[used[test]]]
        if not test.size:  # all its rows were dropped
            continue
        if not train.size:
            raise ValueError("cv has a split with no usable training row")
        times_trained = np.bincount(train, minlength=position[-1] + 1)
        if times_trained[test].any():
            raise ValueError("cv has a split that tests on one of its own training rows")
        is_the_rest = (times_trained + np.bincount(test, minlength=len(times_trained)) == 1).all()
        splits.append(Split(test, None if is_the_rest else train))
    return splits


def _row_numbers(part: Any, rows: int) -> Indices:
    array = np.asarray(part)
    if array.dtype == bool and array.shape == (rows,):
        return np.flatnonzero(array)
    if array.ndim != 1 or not array.size or array.dtype.kind not in "iu" or array.min() < 0 or array.max() >= rows:
        raise ValueError(f"cv must give each side of a split as row numbers from 0 to {rows - 1}, or as a mask")
    return array
