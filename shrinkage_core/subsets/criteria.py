"""Choosing a subset's size from its training RSS alone: Cp, BIC and adjusted R²."""

from __future__ import annotations  # so that `help` shows ArrayLike by its name

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..arrays import Array


@dataclass(frozen=True, eq=False)
class SizeCriteria:
    """A value for each size d from 0. The first three are None when the full model cannot estimate σ²."""

    noise_variance: float | None  # σ² = RSS / (N − p − 1), of the model with all p inputs
    cp: Array | None  # (RSS + 2·d·σ²) / N; with σ² taken as known, AIC ranks the sizes in the same order
    bic: Array | None  # (RSS + ln(N)·d·σ²) / N
    adjusted_r2: Array  # 1 − (RSS / (N − d − 1)) / (TSS / (N − 1)), and NaN at d = N − 1


def size_criteria(rss: ArrayLike, *, rows: int, inputs: int) -> SizeCriteria:
    """Score least-squares fits that have an intercept. The least Cp or BIC wins, and the greatest adjusted R².

    Args:
        rss: the RSS at each size from 0, such as a `SubsetPath`'s. σ² needs it to reach the full model.
        rows: N, the number of rows fitted.
        inputs: p, the number of inputs in the full model, none of them a combination of the others.
    """
    rows, inputs = checks.whole_number("rows", rows, 2), checks.whole_number("inputs", inputs, 0)
    rss = checks.finite_numbers("rss", rss, (np.size(rss),))
    if not 1 <= len(rss) <= min(inputs + 1, rows) or rss[0] <= 0:
        raise ValueError(f"rss must start above 0, and hold the sizes from 0 to at most {min(inputs, rows - 1)}")
    size = np.arange(len(rss))
    variance = rss / np.where(size < rows - 1, rows - 1 - size, np.nan)
    adjusted_r2 = 1 - variance / variance[0]
    if len(rss) <= inputs or rows <= inputs + 1:
        return SizeCriteria(None, None, None, adjusted_r2)
    noise = float(variance[inputs])
    return SizeCriteria(noise, (rss + 2 * size * noise) / rows, (rss + np.log(rows) * size * noise) / rows, adjusted_r2)
