"""Figure 17.3: how far each solver is from the solution after each pass."""

import numpy as np

from shrinkage_core import Trace
from shrinkage_core.arrays import Array

from ...figures.colours import INPUTS
from ...figures.labels import Label, columns
from ...framework.operations import output
from ...framework.update import Update
from .runs import STEPS_PER_PASS, plane_of, runs
from .settings import LAMBDAS, MOST_PASSES

SOLVER_COLOURS = {"descent": INPUTS[2], "admm": INPUTS[5]}
NAMES = {"descent": "coordinate descent", "admm": "ADMM"}
FINEST_POWER = -4  # of ten: the least distance that the figure shows
LATEST_LABEL = 16  # any further right, and a label would leave a phone's screen


def _powers(trace: Trace, solution: Array) -> Array:
    """The distances as powers of ten. ADMM has arrived only when both copies have, so it is the farther one's."""
    copies = [trace.coef] if trace.smooth is None else [trace.coef, trace.smooth]
    distances = np.linalg.norm(np.array(copies) - solution[:, None], axis=1).max(axis=0)
    return np.log10(np.maximum(distances, 10.0**FINEST_POWER)).round(2)


def _labels(lines: dict[str, Array]) -> list[Label]:
    """The faster line is named below its end, and the slower one above its middle."""
    fast, slow = sorted(lines, key=lambda name: (len(lines[name]), lines[name][-1]))
    end, middle = len(lines[fast]) - 1, min(len(lines[slow]) // 2, LATEST_LABEL)
    align = "left" if end < LATEST_LABEL else "right" if end > MOST_PASSES - LATEST_LABEL else "center"
    below = min(line[-1] for line in lines.values()) - 0.3
    above = max(line[min(middle, len(line) - 1) :].max() for line in lines.values()) + 0.25
    return [
        Label(end, below, NAMES[fast], SOLVER_COLOURS[fast], align),
        Label(middle + 1, above, NAMES[slow], SOLVER_COLOURS[slow], "left"),
    ]


@output()
def race(
    penalty: str, l1: float, rho: float, b1: float, b2: float, start1: float, start2: float, stiffness: float
) -> Update[list[Update]]:
    """The details are an update for each λ."""
    plane, start = plane_of(penalty, l1, rho, b1, b2), (start1, start2)
    solvers = {
        "descent": (runs("coordinate_descent", plane, start), STEPS_PER_PASS["coordinate_descent"]),
        "admm": (runs("admm", plane, start, stiffness), STEPS_PER_PASS["admm"]),
    }

    def frame(lam: float) -> Update:
        update, solution, lines = Update(), plane.at_lambda(lam).coef, {}
        for name, (traces, stride) in solvers.items():
            lines[name] = line = _powers(traces[lam], solution)[::stride]
            update.draw("race", name, x=np.arange(len(line)), y=line).fill(**{f"{name}_passes": str(len(line) - 1)})
            update.case(**{f"{name}_end": "settled" if traces[lam].converged else "unsettled"})
        return update.draw("race", "labels", **columns(*_labels(lines)))

    return Update([frame(lam) for lam in LAMBDAS])
