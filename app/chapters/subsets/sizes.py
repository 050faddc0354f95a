"""Which size of best subset to take: by Cp, BIC, adjusted R² or cross-validation."""

from functools import lru_cache

import numpy as np

from shrinkage_core import Progress, SubsetPath, best_subset, size_criteria
from shrinkage_core.arrays import Array
from shrinkage_core.datasets import Dataset

from ...figures.axes import Scale
from ...figures.labels import spread_labels
from ...framework.numbers import significant
from ...framework.operations import output
from ...framework.update import Cell, Update
from ..data_sets import small_set
from .settings import CRITERIA

FOLDS = 10
NAMES = {key: name for name, key in CRITERIA.items()} | {"cv": "Cross-validation"}
LINE_LABELS = {"cp": "Cp", "bic": "BIC", "adjusted": "adjusted", "cv": "CV"}


@lru_cache(16)
def _path(data: Dataset, rows: str) -> SubsetPath:
    count = None if rows == "all" else int(rows)
    X, y = data.X[:count], data.y[:count]
    return best_subset(X, y, cv=min(FOLDS, len(y)), predictor_names=data.names)


def _draw(update: Update, criterion: str, score: Array | None, training: Array, best: int | None) -> None:
    """The axis closes in on the best sizes, which differ little. A mark at its edge stands for each poorer one."""
    sizes, is_r2 = np.arange(len(training)), criterion == "adjusted"
    lines = {"training": training} | ({} if score is None else {"score": score[np.isfinite(score)]})
    near = np.concatenate([line[max(min((best or 0) - 2, len(line) - 4), 0) :] for line in lines.values()])
    low, high = near.min(), near.max()
    if best is not None and not is_r2:  # with few rows, the errors of the largest subsets explode
        high = min(high, 3 * max(training[0], lines["score"][best]))
    up = Scale.linear(low, high, 0.14)
    up = Scale(up.start, up.end, {at: text for at, text in up.ticks.items() if (at <= 1 if is_r2 else at >= 0)})
    up.show(update, "criteria", "y")
    Scale(-0.4, sizes[-1] + 0.4, {size: str(size) for size in sizes.tolist()}).show(update, "criteria", "x")
    update.set("criteria", "y_axis", axis_label="R² (higher is better)" if is_r2 else "error (lower is better)")

    ends = np.clip([line[-1] for line in lines.values()], up.at(0.08), up.at(0.92))
    heights = dict(zip(lines, spread_labels(ends, 0.08 * up.span), strict=True))
    for name, label in [("training", "R²" if is_r2 else "RSS/N"), ("score", LINE_LABELS[criterion])]:
        line = lines.get(name, np.empty(0))
        inside = np.clip(line, up.at(0.02), up.at(0.98))
        markers = np.select([line > inside, line < inside], ["triangle", "inverted_triangle"], "circle")
        update.draw("criteria", name, x=sizes[: len(line)], y=line, inside=inside, marker=markers)
        named = [heights[name]] if name in heights else []
        update.draw("criteria", f"{name}_label", x=[sizes[-1]] * len(named), y=named, text=[label] * len(named))
    chosen = [] if best is None else [best]
    update.draw("criteria", "best", x=chosen, y=[lines["score"][size] for size in chosen])
    lacking = ["too few rows for σ²"] * (score is None)
    update.draw("criteria", "lacking", x=[sizes[-1]] * len(lacking), y=[up.at(0.9)] * len(lacking), text=lacking)


@output(slow=True)
def sizes(progress: Progress, /, size_data: str, size_rows: str, criterion: str) -> Update:
    """Figure 15.5. The page does not wait for it: it loads the diabetes data, and searches in every fold."""
    progress(0)
    path = _path(small_set(size_data), size_rows)
    names = np.array(path.predictor_names)
    rank = int(path.nonzero.max())  # an input that the others span adds nothing to the full model
    found = size_criteria(path.rss[: rank + 1], rows=path.rows_used, inputs=rank)
    scores = {"cp": found.cp, "bic": found.bic, "adjusted": found.adjusted_r2, "cv": path.mse}
    best = {
        key: int(np.nanargmax(score) if key == "adjusted" else score.argmin())
        for key, score in scores.items()
        if score is not None
    }
    update, chosen = Update(), best.get(criterion)
    training = 1 - path.rss / path.rss[0] if criterion == "adjusted" else path.train_mse
    _draw(update, criterion, scores[criterion], training, chosen)

    table: list[list[Cell]] = [
        [(text, "strong" if key == criterion else "muted") for text in (name, str(best.get(key, "needs σ²")))]
        for key, name in NAMES.items()
    ]
    update.table("chosen-sizes", ["", "Size chosen"], table)
    update.fill(criterion=NAMES[criterion], size_rows=str(path.rows_used), size_inputs=str(len(names)))
    if chosen is not None:
        update.fill(chosen_size=str(chosen), chosen_inputs=", ".join(names[path.chosen[:, chosen]]) or "no input")
    if found.noise_variance is not None:
        update.fill(noise_variance=significant(found.noise_variance, 3))
    return update.case(scored="no" if chosen is None else "yes", variance="unknown" if found.cp is None else "known")
