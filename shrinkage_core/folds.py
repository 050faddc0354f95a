"""The problems that a table poses on each split's training rows, built with as much shared work as is safe."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from .arrays import Array, Indices, Mask
from .solvers.gram import ImplicitGram, StoredGram
from .solvers.problems import Problems
from .splits import ALL_ROWS, Split
from .table import Table, is_constant, reciprocal, row_blocks

_SWAMPED = 1e-4  # a fold with less than this share of a column's variance cannot get it by subtraction
_LONG = 1000  # rows; with fewer, residuals are as quick as sums
_BATCH_CELLS = 5_000_000

Sums = tuple[float, Array, Array]  # Σw, Σw·z and Σw·zzᵀ, over standardised rows z


def _summed(split: Split) -> Indices:
    """The rows from which a split's sums come: its test rows, to subtract from the whole, if it trains on the rest."""
    return split.test if split.train is None else split.train


@dataclass(frozen=True, eq=False)
class Batch:
    """A stack of problems, each trained on one split of `table`."""

    problems: Problems
    table: Table
    splits: Sequence[Split]

    def factor(self, problem: int) -> Array:
        """A short matrix that least squares cannot tell from the standardised training rows, response last."""
        gram, split, table = self.problems.gram, self.splits[problem], self.table
        if isinstance(gram, StoredGram) and self.is_well_conditioned(problem):
            varying = self.problems.scale[problem, :-1] > 0
            lower = np.linalg.cholesky(gram.matrix[problem] + np.diag(~varying))
            return np.column_stack([lower.T * varying, np.linalg.solve(lower, self.problems.correlations[problem])])
        return (table if split is ALL_ROWS else table.select(split.training_rows(table.rows))).factor()

    def is_well_conditioned(self, problem: int) -> bool:
        """Whether least squares can be trusted to G, which has twice X's loss of digits."""
        if not isinstance(self.problems.gram, StoredGram):
            return False
        varying = self.problems.scale[problem, :-1] > 0
        variances = np.linalg.eigvalsh(self.problems.gram.matrix[problem][np.ix_(varying, varying)])
        return bool(variances.size and variances[0] > 1e-6 * variances[-1])


class Folds:
    """Poses a table's problems. Every fold is centred and scaled on its own training rows."""

    def __init__(
        self, table: Table, splits: Sequence[Split] = (), l1_ratio: float = 1.0, standardize: bool = True
    ) -> None:
        self.table, self.l1_ratio, self.standardize = table, l1_ratio, standardize
        self._test_sums: dict[Split, Sums] = {}
        self.wide = table.inputs > max(table.rows, 64)
        if self.wide:
            self.columns = np.ascontiguousarray(table.unit[:, :-1].T)
        else:
            self.totals = self._sum_all(splits)

    def groups(self, splits: Sequence[Split], fits: int) -> list[Sequence[Split]]:
        """Splits to be solved together. They depend on the sizes alone, so `n_jobs` cannot change a result."""
        rows, inputs = self.table.rows, self.table.inputs
        if self.wide:  # each problem holds its fits, and a tableau of its active inputs
            is_mostly_ridge = 0 < 3 * self.l1_ratio < (1 - self.l1_ratio) * self.table.scale[-1]
            cells = min(inputs, (3 if is_mostly_ridge else 1) * rows) ** 2 + 2 * fits * inputs
            # A stack shares each pass over the table, so the usual ten folds and the whole may take more room.
            size = max(1, _BATCH_CELLS // cells, min(11, 4 * max(_BATCH_CELLS, rows * inputs) // cells))
        else:
            trained_or_tested = max(len(_summed(split)) * (split not in self._test_sums) for split in splits)
            size = max(1, _BATCH_CELLS // (inputs * (min(rows, inputs) + 2 * fits + trained_or_tested)))
        size = ceil(len(splits) / ceil(len(splits) / size))  # as many groups, of even size
        return [splits[start : start + size] for start in range(0, len(splits), size)]

    def batches(self, splits: Sequence[Split]) -> Iterator[tuple[Indices, Batch]]:
        """One batch for all the splits that can share work, then one for each other; with their places in `splits`."""
        problems, shared = self._pose(splits)
        sharing = [split for split, shares in zip(splits, shared, strict=True) if shares]
        if sharing:
            yield (
                np.flatnonzero(shared),
                Batch(problems if shared.all() else self._pose(sharing)[0], self.table, sharing),
            )
        for place in np.flatnonzero(~shared).tolist():
            own = self.table.select(splits[place].training_rows(self.table.rows))
            problems, _ = Folds(own, (), self.l1_ratio, self.standardize)._pose([ALL_ROWS])
            yield np.array([place]), Batch(problems, own, [ALL_ROWS])

    def test_error(self, split: Split, mean: Array, coef: Array, units: Array) -> Array:
        """`Table.mean_squared_error` on a split's test rows, or on ALL_ROWS.

        A long table's sums of products are at hand, and give it without another pass over the rows.
        """
        table, is_whole = self.table, split is ALL_ROWS
        sums = self.totals if is_whole and table.rows >= _LONG and not self.wide else self._test_sums.pop(split, None)
        if sums is not None:
            total, first, second = sums
            to_residual = np.column_stack([coef * units, np.full(len(coef), -1.0)]) * table.scale
            offset = to_residual @ ((mean - table.mean) * reciprocal(table.scale))
            squares = ((to_residual @ second) * to_residual).sum(axis=1) + offset * (
                total * offset - 2 * to_residual @ first
            )
            terms = (np.abs(to_residual) @ np.sqrt(np.diag(second))) ** 2 + total * offset**2
            if (squares > _SWAMPED * terms).all():  # or a nearly exact fit's error would be lost in the subtraction
                return np.asarray(squares / total)
        return table.mean_squared_error(None if is_whole else split.test, mean, coef, units)

    def _sum_all(self, splits: Sequence[Split]) -> Sums:
        """Long folds that share out the rows add up to the whole, so that one pass serves for both."""
        rows, long = self.table.rows, max(_LONG, self.table.inputs)  # so that their sums are no larger than the table
        folds = splits[: int(np.searchsorted(np.cumsum([len(split.test) for split in splits]), rows)) + 1]
        if not folds or any(split.train is not None or len(split.test) < long for split in folds):
            return self._sums(None)
        if (np.bincount(np.concatenate([split.test for split in folds]), minlength=rows) != 1).any():
            return self._sums(None)
        self._test_sums = {split: self._sums(split.test) for split in folds}
        total, first, second = (np.sum(part, axis=0) for part in zip(*self._test_sums.values(), strict=True))
        return total, first, second

    def _sums(self, rows: Indices | None) -> Sums:
        """Over some of the table's rows, or over all."""
        table, width = self.table, self.table.inputs + 1
        total, first, second = 0.0, np.zeros(width), np.zeros((width, width))
        for block in row_blocks(table.rows if rows is None else len(rows), width):
            chosen = block if rows is None else rows[block]
            part, root = table.standardised(chosen), np.sqrt(table.weights[chosen])
            part *= root[:, None]
            total += root @ root
            first += root @ part
            second += part.T @ part
        return total, first, second

    def _pose(self, splits: Sequence[Split]) -> tuple[Problems, Mask]:
        """The splits' problems, and whether each came out accurate."""
        with np.errstate(divide="ignore", invalid="ignore"):
            problems, accurate = self._pose_wide(splits) if self.wide else self._pose_tall(splits)
        table = self.table
        mean, scale = table.mean + problems.mean * table.scale, problems.scale * table.scale
        return replace(problems, mean=mean, scale=scale), accurate

    def _pose_tall(self, splits: Sequence[Split]) -> tuple[Problems, Mask]:
        sums = [self._test_sums.get(split) or self._sums(_summed(split)) for split in splits]
        for split, split_sums in zip(splits, sums, strict=True):
            if split.train is None and len(split.test) >= _LONG:
                self._test_sums[split] = split_sums
        total, first, second = (np.array(part) for part in zip(*sums, strict=True))
        by_subtraction = np.array([split.train is None for split in splits])
        for part, whole in zip((total, first, second), self.totals, strict=True):
            part[by_subtraction] = whole - part[by_subtraction]
        mean = first / total[:, None] * self.table.intercept
        covariance = second
        covariance /= total[:, None, None]
        covariance -= mean[:, :, None] * mean[:, None, :]
        varying, accurate = self._judge(splits, np.diagonal(covariance, axis1=1, axis2=2) * total[:, None])
        covariance[~varying] = covariance.mT[~varying] = 0
        return Problems.from_covariance(covariance, mean, self.l1_ratio, self.standardize), accurate & (
            total > _SWAMPED
        )

    def _pose_wide(self, splits: Sequence[Split]) -> tuple[Problems, Mask]:
        table = self.table
        times = [np.bincount(split.training_rows(table.rows), minlength=table.rows) for split in splits]
        weights = table.weights * np.array(times)
        total = weights.sum(axis=1, keepdims=True)
        weights /= total
        mean = weights @ table.unit * table.intercept
        variance = weights @ table.unit**2 - mean**2
        varying, accurate = self._judge(splits, variance * total)
        scale = np.sqrt(np.where(varying, variance, 0))
        inverse = reciprocal(scale)
        gram = ImplicitGram(self.columns, weights, mean[:, :-1], inverse[:, :-1].copy(), table.intercept)
        correlations = gram.correlate((table.unit[:, -1] * inverse[:, -1:])[:, None])[:, 0]
        return Problems(gram, correlations, mean, scale, self.l1_ratio, self.standardize), accurate

    def _judge(self, splits: Sequence[Split], variance_share: Array) -> tuple[Mask, Mask]:
        """Which columns vary in each fold, and which folds have only columns that vary clearly or not at all."""
        table = self.table
        varying, accurate = variance_share > _SWAMPED, np.ones(len(splits), dtype=bool)
        doubtful = ~varying & (table.scale > 0)
        for place in np.flatnonzero(doubtful.any(axis=1)).tolist():
            cells = table.data[np.ix_(splits[place].training_rows(table.rows), doubtful[place])]
            accurate[place] = is_constant(cells.min(axis=0), cells.max(axis=0), table.intercept).all()
        return varying, accurate
