"""The RSS of every subset, by brute force: the field from which the searches choose."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices, Mask
from ..table import read_table

MOST_INPUTS_TO_LIST = 14


@dataclass(frozen=True, eq=False)
class EverySubset:
    chosen: Mask  # inputs × subsets
    rss: Array

    @property
    def sizes(self) -> Indices:
        return self.chosen.sum(axis=0)

    def ranked(self, size: int, beside: Mask | None = None) -> Indices:
        """The subsets of one size, best first. With `beside`, only those that differ from it by a single input."""
        wanted = self.sizes == size
        if beside is not None:
            wanted &= (self.chosen != beside[:, None]).sum(axis=0) == 1
        found = np.flatnonzero(wanted)
        return found[np.argsort(self.rss[found], kind="stable")]


def every_subset(X: ArrayLike, y: ArrayLike) -> EverySubset:
    """Least squares, with an intercept, on each of the 2^p sets of inputs. The empty set comes first."""
    table, source = read_table(X, y)
    if table.inputs > MOST_INPUTS_TO_LIST:
        raise ValueError(
            f"X has {table.inputs} inputs, and every subset can be listed for at most {MOST_INPUTS_TO_LIST}"
        )
    factor = table.factor()
    inputs, response = factor[:, :-1], factor[:, -1]
    chosen = (np.arange(2**table.inputs) >> np.arange(table.inputs)[:, None]) % 2 == 1
    fitted = [inputs[:, members] @ np.linalg.lstsq(inputs[:, members], response, 1e-10)[0] for members in chosen.T]
    return EverySubset(chosen, source.rows_used * source.y_scale**2 * ((response - fitted) ** 2).sum(axis=1))
