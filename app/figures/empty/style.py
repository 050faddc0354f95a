"""The look that all figures share."""

from collections.abc import Mapping
from typing import Any, Literal

from bokeh.core.properties import value
from bokeh.models import Axis, ColumnDataSource, FixedTicker, Range1d
from bokeh.models.annotations.geometry import Span
from bokeh.plotting import figure

from ..colours import GRID, INK, MUTED, OLS, PAPER, RULE

FONT = "Inter, system-ui, sans-serif"
LABEL: dict[str, Any] = {"text_font": value(FONT), "text_font_size": "13px", "text_baseline": "middle"}
# For a label that lines may run through.
BACKED_LABEL: dict[str, Any] = {**LABEL, "background_fill_color": PAPER, "background_fill_alpha": 0.8, "padding": 1}
MARGIN, AXIS_MARGIN = 10, 52


def source(name: str, *columns: str) -> ColumnDataSource:
    return ColumnDataSource({column: [] for column in columns}, name=name)


def chart(
    x_label: str | None = None,
    y_label: str | None = None,
    x_range: tuple[float, float] = (0, 1),
    y_range: tuple[float, float] = (0, 1),
    **options: Any,
) -> figure:
    """A figure that fills its box in the page. Its margins are even, so in a square box its frame is square."""
    plot = figure(
        x_range=Range1d(start=x_range[0], end=x_range[1], name="x_range"),
        y_range=Range1d(start=y_range[0], end=y_range[1], name="y_range"),
        sizing_mode="stretch_both",
        tools="",
        toolbar_location=None,
        outline_line_color=None,
        **{
            "min_border_left": AXIS_MARGIN,
            "min_border_bottom": AXIS_MARGIN,
            "min_border_top": MARGIN,
            "min_border_right": MARGIN,
            **options,
        },
    )
    for axis, name, label in [(plot.xaxis[0], "x_axis", x_label), (plot.yaxis[0], "y_axis", y_label)]:
        style_axis(axis, name, label)
    plot.grid.grid_line_color = GRID
    return plot


def style_axis(axis: Axis, name: str, label: str | None) -> None:
    axis.update(
        name=name,
        axis_label=label,
        axis_label_text_font=FONT,
        axis_label_text_font_size="13px",
        axis_label_text_font_style="normal",
        axis_label_text_color=INK,
        axis_label_standoff=4,
        major_label_text_font=FONT,
        major_label_text_font_size="12px",
        major_label_text_color=MUTED,
        axis_line_color=RULE,
        major_tick_line_color=RULE,
        major_tick_in=0,
        major_tick_out=4,
        minor_tick_line_color=None,
    )


def fixed_ticks(axis: Axis, labels: Mapping[float, str]) -> None:
    axis.ticker = FixedTicker(ticks=list(labels))
    axis.major_label_overrides = {at: label for at, label in labels.items()}  # noqa: C416 (a copy with Bokeh's key type)


def zero_lines(plot: figure, *dimensions: Literal["width", "height"]) -> None:
    for dimension in dimensions:
        plot.add_layout(Span(location=0, dimension=dimension, line_color=RULE, line_width=1, level="underlay"))


def cursor(plot: figure) -> None:
    """The vertical line that `Update.cursor` moves."""
    plot.vspan("x", source=source("cursor", "x"), line_color=INK, line_width=1.5)


def solution_mark(plot: figure, name: str = "solution") -> None:
    plot.scatter("x", "y", source=source(name, "x", "y"), size=12, fill_color=INK, line_color=PAPER, line_width=2)


def ols_mark(plot: figure, name: str = "ols") -> None:
    plot.scatter("x", "y", source=source(name, "x", "y"), size=16, fill_color=OLS, line_color=PAPER, line_width=2)


def margin_labels(plot: figure) -> None:
    """Labels for the right-hand ends of lines. Widen `min_border_right` to hold them."""
    labels = source("labels", "x", "y", "text", "colour")
    plot.text("x", "y", "text", source=labels, text_color="colour", x_offset=9, level="overlay", **LABEL)
