"""Cross-validation on pure noise, with the inputs chosen before the split and after it."""

import numpy as np

from shrinkage_core import leakage

from ...figures.axes import Scale
from ...framework.numbers import number
from ...framework.operations import output
from ...framework.update import Update
from .drawing import draw_named_lines
from .settings import MOST_SCREENED

LABELS = {"leaky": "with leak", "honest": "no leak", "true": "true error"}


@output()
def leaked(leak_sample: int) -> Update:
    """Figure 13.7."""
    result, counts = leakage(most=MOST_SCREENED, seed=leak_sample), range(MOST_SCREENED + 1)
    errors = {"leaky": result.leaky_mse, "honest": result.honest_mse, "true": result.test_mse}
    update, up = Update(), Scale.linear(0, max(2, *(curve.max() for curve in errors.values())), 0.03)
    up.show(update, "leakage", "y")
    lines = {name: (LABELS[name], curve) for name, curve in errors.items()}
    draw_named_lines(update, "leakage", np.array(counts), lines, up, MOST_SCREENED)

    def frame(count: int) -> Update:
        shown = Update().cursor("leakage", count).fill(screened=str(count))
        shown.fill(**{f"{name}_mse": number(curve[count]) for name, curve in errors.items()})
        return shown.case(leak="none" if count == 0 else "flatters" if errors["leaky"][count] < 1 else "small")

    return update.add_frames("screened", counts, [frame(count) for count in counts])
