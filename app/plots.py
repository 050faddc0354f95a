"""Ordinary Bokeh figures of a fit, as MATLAB's lassoPlot gives them. The chapters' own code draws them."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, Literal

import numpy as np
from bokeh import models
from bokeh.models.annotations.geometry import Span
from bokeh.models.annotations.labels import Label
from bokeh.plotting import figure

from shrinkage_core import LarPath, PathFit, SubsetPath, checks
from shrinkage_core.arrays import Array
from shrinkage_core.results import LinearFits, ScoredFits
from shrinkage_core.table import Source

from .figures.axes import Scale, lambda_scale
from .figures.colours import MUTED
from .figures.empty import style
from .figures.empty.paths import fitted_paths
from .figures.empty.validation import validation
from .figures.fitted_paths import AXIS_LABELS, MOST_DRAWN, draw_paths, largest
from .figures.validation import draw_validation
from .framework.update import Update

__all__ = ["plot_cv", "plot_path"]

Against = Literal["lambda", "norm", "df"]
WIDTH, HEIGHT = 680, 420
LONGEST_LABEL, LETTER_WIDTH = 24, 8


def plot_path(fit: LinearFits, against: Against | None = None, *, standardized: bool = True) -> figure:
    """Each input's coefficient along a sequence of fits. Ten inputs are named, and the 200 largest are drawn.

    fit: from `lasso`, `ridge`, `elastic_net`, `least_squares`, `lar`, `forward_stagewise` or a subset search.
    against: "lambda" (logarithmic, with the heavy penalty on the left), "norm" (Σ|β|) or "df" (degrees of freedom).
        By default it is "lambda" for a penalised fit, "df" for subsets, and otherwise "norm".
    standardized: whether the coefficients are for one standard deviation of each input, or in the data's units.
    """
    against = _checked(fit, against)
    path = _as_path(fit, against)
    coef = path.standardized_coef if checks.switch("standardized", standardized) else path.coef
    update, frames = Update(), [Update() for _ in path.lambdas]
    named = draw_paths(update, frames, path, coef, against)
    if len(frames) == 1:  # one fit makes no line, so mark its coefficients
        update.sources["paths/here"] = frames[0].sources["paths/here"]

    names = path.predictor_names
    labels = [_label(names[row]) for row in named]
    crowd = [row for row in reversed(largest(np.abs(coef).sum(axis=1), MOST_DRAWN)) if row not in named]
    update.sources["paths/labels"]["text"] = labels
    update.sources["paths/strong"]["input"] = [names[row] for row in named]
    update.sources["paths/crowd"]["input"] = [names[row] for row in crowd]
    plot = fitted_paths(label_room=20 + LETTER_WIDTH * max(map(len, labels), default=0))
    to_axis: Callable[[Any], Any] = np.asarray
    _fill(plot, update, _from_log if against == "lambda" else to_axis)
    plot.yaxis.axis_label = "standardised coefficient" if standardized else "coefficient"
    lines = _renderers(plot, "strong", "crowd")
    return _finish(plot, path, against, models.HoverTool(renderers=lines, tooltips=[("input", "@input")]))


def plot_cv(fit: ScoredFits, against: Against | None = None) -> figure:
    """Cross-validated MSE with its standard errors, the minimum, and the simplest fit within one standard error of it.

    fit: from `lasso`, `ridge`, `elastic_net` or a subset search, made with `cv=`.
    against: as in `plot_path`.
    """
    against = _checked(fit, against)
    if not isinstance(fit, ScoredFits):
        raise ValueError(
            f"fit has no cross-validation, as no {type(fit).__name__} has: plot lasso(X, y, cv=10) instead"
        )
    if fit.se is None:
        raise ValueError("fit has no cross-validation: make it again with folds, such as cv=10")
    path, axis = _as_path(fit, against), None
    if against != "lambda":  # drawn as a mirror image, which descends as λ's axis does
        sizes = path.l1_norm if against == "norm" else np.asarray(path.df, dtype=float)
        scale = Scale.linear(0, sizes.max(), 0.03)
        axis = -sizes, Scale(-scale.start, -scale.end, {})
    update = Update()
    draw_validation(update, [Update() for _ in path.lambdas], path, axis=axis)
    update.sources["validation/curve"] |= {"y": path.mse, "se": path.se, "nonzero": path.nonzero}
    plot = validation()
    _fill(plot, update, _from_log if against == "lambda" else np.negative)
    tooltips = [
        ("λ" if against == "lambda" else against, "@x{%.4g}"),
        ("MSE", "@y{%.4g} ± @se{%.2g}"),
        ("not zero", "@nonzero"),
    ]
    formatters: Any = dict.fromkeys(["@x", "@y", "@se"], "printf")
    hover = models.HoverTool(
        renderers=_renderers(plot, "curve")[:1], tooltips=tooltips, formatters=formatters, mode="vline"
    )
    return _finish(plot, path, against, hover)


def _checked(fit: LinearFits, against: Against | None) -> Against:
    if not isinstance(fit, LinearFits):
        raise TypeError(f"fit must be what lasso, ridge, lar or the like returns, not {type(fit).__name__}")
    if against is None:
        return "lambda" if isinstance(fit, PathFit) else "df" if isinstance(fit, SubsetPath) else "norm"
    checks.one_of("against", against, tuple(AXIS_LABELS))
    if against == "lambda" and not isinstance(fit, PathFit | LarPath):
        raise ValueError(f"against must be 'norm' or 'df', since a {type(fit).__name__} has no λ")
    return against


def _as_path(fit: LinearFits, against: Against) -> PathFit:
    """Any sequence of fits in the form that the chapters draw: from the largest model to the smallest."""
    if isinstance(fit, PathFit):
        return fit
    coef = fit.coef[:, ::-1]
    lambdas = fit.lambdas[::-1] if isinstance(fit, LarPath) else np.zeros(coef.shape[1])
    if isinstance(fit, LarPath) and against == "lambda" and len(lambdas) > 1:
        # Lines that are straight in λ bend on a logarithmic axis.
        lambdas = np.union1d(lambdas, np.geomspace(lambdas[1] / 10, lambdas[-1], 200))
        coef = fit.coef_at(lambdas)
    errors: dict[str, Any] = dict.fromkeys(["train_mse", "mse", "se", "fold_mse", "index_min_mse", "index_1se"])
    if isinstance(fit, ScoredFits) and fit.se is not None:
        errors |= {"mse": fit.mse[::-1], "se": fit.se[::-1]}
        errors |= {name: len(lambdas) - 1 - getattr(fit, name) for name in ("index_min_mse", "index_1se")}
    return PathFit(
        **{it.name: getattr(fit, it.name) for it in fields(Source)},
        **errors,
        coef=coef,
        intercept=fit.y_mean - fit.x_mean @ coef,
        lambdas=lambdas,
        l1_ratio=1.0,
        df=np.count_nonzero(coef, axis=0),
        standardize=True,
    )


def _label(name: str) -> str:
    name, half = " ".join(name.split()), LONGEST_LABEL // 2
    return name if len(name) <= LONGEST_LABEL else f"{name[:half]}…{name[1 - half :]}"


def _from_log(places: Any) -> Array:
    return 10 ** np.asarray(places, dtype=float)


def _renderers(plot: figure, *sources: str) -> list[Any]:
    renderers: list[Any] = list(plot.renderers)
    return [it for it in renderers if it.data_source.name in sources]


def _fill(plot: figure, update: Update, to_x: Callable[[Any], Array]) -> None:
    """Copy an update into its empty figure, as the browser does, with each place along x as the value it stands for."""

    def named(key: str) -> Any:
        return plot.select_one({"name": key.partition("/")[2]})

    for key, properties in update.models.items():
        named(key).update(**properties)
    x_range = named("/x_range")
    x_range.start, x_range.end = to_x([x_range.start, x_range.end]).tolist()
    if top := update.ticks.get("validation/top_axis"):
        style.fixed_ticks(named("/top_axis"), {float(to_x(place)): label for place, label in top})
    for key, columns in update.sources.items():
        data = dict(columns)
        if "x" in data:
            data["x"] = to_x(data["x"])
        if "xs" in data:
            data["xs"] = [to_x(line) for line in data["xs"]]
        named(key).data = data


def _finish(plot: figure, path: PathFit, against: Against, hover: models.HoverTool) -> figure:
    """A size and tools of its own, and ticks that follow the zoom."""
    plot.update(sizing_mode=None, width=WIDTH, height=HEIGHT, toolbar_location="above")
    plot.toolbar.logo = None
    plot.add_tools("box_zoom", "pan", "wheel_zoom", "reset", "save", hover)
    across: Any = plot.below[0]
    up: Any = plot.left[0]
    for axis in (across, up):
        axis.update(ticker=models.BasicTicker(), major_label_overrides={})
    plot.ygrid.ticker = up.ticker
    across.axis_label = AXIS_LABELS[against]
    if against == "df" and np.issubdtype(path.df.dtype, np.integer):
        across.ticker.min_interval = 1
    if against == "lambda":
        plot.x_scale = models.LogScale()
        across.update(ticker=models.LogTicker(), formatter=models.LogTickFormatter(min_exponent=4))
        places = _from_log(lambda_scale(path.lambdas)[0])
        for lam, place in zip(path.lambdas, places.tolist(), strict=True):
            if lam in (0, np.inf):
                _mark_apart(plot, place, "λ = ∞" if lam else "λ = 0", "left" if lam else "right")
        if np.isin(path.lambdas, (0, np.inf)).all():
            across.ticker = models.FixedTicker(ticks=[])
    return plot


def _mark_apart(plot: figure, x: float, text: str, align: str) -> None:
    """For a λ that a logarithmic axis has no place for."""
    look = {**style.LABEL, "text_font": style.FONT, "text_color": MUTED, "text_align": align, "padding": 4}
    plot.add_layout(Span(location=x, dimension="height", line_color=MUTED, line_dash="dotted"))
    plot.add_layout(Label(x=x, y=10, y_units="screen", text=text, **look))
