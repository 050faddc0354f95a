"""A colour means one thing, in every figure and in the prose."""

INK, MUTED, RULE, GRID, PAPER = "#1b1f27", "#5b6270", "#b4b9c2", "#eceef1", "#ffffff"
OLS, OLS_TEXT = "#e57a12", "#a9520a"  # always least squares and its RSS contours
BUDGET, BUDGET_TEXT = "#2f74c0", "#1f5a9e"  # always the budget region
# From Paul Tol's colour-blind-safe "muted" hues, dark enough for labels. Green and magenta mean nothing else.
METHODS = {"ols": OLS, "lasso": "#117733", "ridge": "#aa4499", "enet": "#332288", "subset": "#77771f"}
# Inputs, and other things that are only to be told apart: no green, magenta, orange or mid blue.
INPUTS = ["#0b6f8a", "#b3263a", "#6741d9", "#7a5230", "#5b6270", "#8a6d00", "#14365c", "#6e1616", "#3d6b78", "#111111"]

# The page's CSS gets these as variables, so that words carry the same colours as marks.
COLOURS = {
    **{"ink": INK, "muted": MUTED, "rule": RULE, "grid": GRID, "paper": PAPER},
    **METHODS,
    **{"ols-text": OLS_TEXT, "budget": BUDGET, "budget-text": BUDGET_TEXT},
    **{f"input-{number}": colour for number, colour in enumerate(INPUTS, 1)},
}


def input_colour(index: int) -> str:
    return INPUTS[index % len(INPUTS)]
