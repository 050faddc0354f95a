"""Figure 10.4: one coefficient's parabola, plus an L2 penalty on the left and an L1 penalty on the right."""

import numpy as np

from shrinkage_core import Penalty

from ...framework.numbers import number
from ...framework.operations import output
from ...framework.update import Update

LAMBDAS = np.arange(41) / 20
BETAS = np.arange(-10, 21) / 10
# Both halves share one frame: where each has its β = 0, and its penalty.
HALVES = {"ridge": (0, Penalty(0)), "lasso": (3.5, Penalty(1))}


@output()
def kink(b: float) -> Update:
    update, frames = Update(), [Update() for _ in LAMBDAS]
    zeros = np.array([zero for zero, _ in HALVES.values()])
    parabola = (BETAS - b) ** 2 / 2
    update.draw("kink", "parabolas", xs=[zero + BETAS for zero in zeros], ys=[parabola] * 2)
    update.draw("kink", "ols", x=zeros + b, y=[0, 0]).fill(b=number(b))
    for name, (zero, penalty) in HALVES.items():
        update.draw("kink", name, x=zero + BETAS, penalty=0 * BETAS, total=parabola)
        for lam, frame in zip(LAMBDAS, frames, strict=True):
            added, best = lam * penalty.value([BETAS]), float(penalty.shrink(b, lam))
            least = float((best - b) ** 2 / 2 + lam * penalty.value([best]))
            frame.draw("kink", name, penalty=added.round(3), total=(parabola + added).round(3))
            title = f"{name}: β = {number(best)}"
            frame.draw("kink", f"{name}_minimum", x=[zero + best], y=[round(least, 4)], text=[title])
            frame.fill(**{name: number(best)})
            if name == "lasso":
                frame.case(kink="free" if lam == 0 else "in" if best == 0 else "out")
    return update.add_frames("kink_lam", list(LAMBDAS), frames)
