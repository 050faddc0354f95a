"""The inputs on which each problem's path is being followed, and their tableau, from one stretch to the next."""

import numpy as np

from ..arrays import Array, Indices, Mask
from ..progress import Progress
from .problems import Problems
from .tableau import Tableau, sweep_first

_FIRST_ROOM = 1_500_000  # cells


class WorkingSet:
    """`build` it first. Its inputs are in the tableau's order: the active ones, and last those that are new to it."""

    inputs: Indices  # problems × size
    tableau: Tableau
    held: Array  # the λ whose ridge is in each problem's tableau

    def __init__(self) -> None:
        self.is_built, self._rooms = False, np.empty((2, 0))

    def own(self, values: Array) -> Array:
        """From problems × inputs, the working set's."""
        return values.take(self._flat)

    def stop_after(self, sweeps: Indices) -> None:
        """Each problem goes on from its tableau after so many sweeps."""
        self._stops = np.column_stack([self.tableau.each, sweeps])  # `keep` leaves the tableau whole

    def keep(self, which: Mask) -> None:
        self.held, self.inputs, self._stops = self.held[which], self.inputs[which], self._stops[which]

    def build(self, problems: Problems, inputs: Indices, active: Mask, held: Array, report: Progress) -> None:
        """A new tableau, with the ridge of λ = `held`. Raises LinAlgError if the `active` inputs are collinear."""
        self.is_built, self.held, matrix = True, held, self._arrange(inputs, ~active)
        ridge, counts = held[:, None] * self.own(problems.l2), active.sum(axis=1).tolist()
        for problem, own in enumerate(self.inputs):
            report(0)
            problems.gram.between(problem, own, own, out=matrix[problem])
            matrix[problem].flat[:: len(own) + 1] += ridge[problem]
            sweep_first(matrix[problem], counts[problem])
        self.tableau = Tableau(matrix)

    def carry_over(self, problems: Problems, inputs: Indices, active: Mask, report: Progress) -> None:
        """The tableau as it was left, among other inputs. They include all the `active` ones."""
        places = np.full(active.shape, -1)
        np.put_along_axis(places, self.inputs, np.arange(self.inputs.shape[1]), axis=1)
        matrix = self._arrange(inputs, np.add(~active, places < 0, dtype=np.int8))
        ridge, counts = self.held[:, None] * self.own(problems.l2), active.sum(axis=1).tolist()
        for problem, (own, place, stop) in enumerate(zip(self.inputs, self.own(places), self._stops, strict=True)):
            report(0)
            old = place[place >= 0]
            new = problems.gram.between(problem, own[len(old) :], own)
            new.flat[len(old) :: len(own) + 1] += ridge[problem, len(old) :]
            self.tableau.carry_over(stop[0], stop[1], old, counts[problem], new, out=matrix[problem])
        self.tableau = Tableau(matrix)

    def _arrange(self, inputs: Indices, rank: np.ndarray) -> Array:
        """Take these inputs in order of `rank`. Returns memory for their tableau, apart from the last one's."""
        (count, size), starts = inputs.shape, np.arange(0, rank.size, rank.shape[1])[:, None]
        self.inputs = np.take_along_axis(inputs, rank.take(inputs + starts).argsort(axis=1, kind="stable"), axis=1)
        self._flat, cells = self.inputs + starts, count * size**2
        if cells > self._rooms.shape[1]:  # fresh memory each time would cost a tenth of the whole fit
            self._rooms = np.empty((2, max(cells * 5 // 4, _FIRST_ROOM)))
        self._rooms = self._rooms[::-1]
        return self._rooms[0, :cells].reshape(count, size, size)
