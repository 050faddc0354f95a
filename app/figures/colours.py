"""A colour means one thing, in every figure and in the prose."""

INK, MUTED, RULE, GRID, PAPER = "#1b1f27", "#5b6270", "#b4b9c2", "#eceef1", "#ffffff"
OLS, OLS_TEXT = "#e57a12", "#a9520a"  # always least squares and its RSS contours
BUDGET, BUDGET_TEXT = "#2f74c0", "#1f5a9e"  # always the budget region
# Paul Tol's colour-blind-safe "muted" hues, the pale ones darkened for use as labels; none is orange or mid blue.
INPUTS = ["#117733", "#aa4499", "#332288", "#77771f", "#1d8074", "#882255", "#b5485c", "#5b6270", "#7a5230", "#111111"]
METHODS = {"ols": OLS, "lasso": INPUTS[0], "ridge": INPUTS[1], "enet": INPUTS[2], "subset": INPUTS[3]}

# The page's CSS gets these as variables, so that words carry the same colours as marks.
COLOURS = {
    **{"ink": INK, "muted": MUTED, "rule": RULE, "grid": GRID, "paper": PAPER},
    **METHODS,
    **{"ols-text": OLS_TEXT, "budget": BUDGET, "budget-text": BUDGET_TEXT},
    **{f"input-{number}": colour for number, colour in enumerate(INPUTS, 1)},
}


def input_colour(index: int) -> str:
    return INPUTS[index % len(INPUTS)]
