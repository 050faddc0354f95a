"""Figure 12.4: ridge against lasso, each at its own best λ."""

from ...figures.colours import METHODS, MUTED, OLS_TEXT
from ...figures.labels import Label, columns
from ...framework.numbers import number, percent
from ...framework.operations import output
from ...framework.update import Cell, Update
from .error_axes import ErrorAxes
from .experiment import Truth, best_lambda, experiment, in_words, name_settings

TIE = 0.01  # as a share of least squares' error: closer than this, another set of samples could swap the two


@output()
def contest(rows: int, noise: int, rho: float, truth: Truth, seed: int) -> Update:
    results = {name: experiment(share, rows, noise, rho, truth, seed) for name, share in [("ridge", 0), ("lasso", 1)]}
    ols, floor = results["ridge"].least_squares_error, results["ridge"].noise_variance
    axes, update = ErrorAxes(ols), Update()
    top = 1.5 * ols
    axes.set_ticks(update, "contest")
    update.set("contest", "y_range", start=floor - 0.05 * top, end=floor + top)
    name_settings(update, "contest", in_words(rows, noise, rho, truth))
    update.draw("contest", "ols", y=[floor + ols]).draw("contest", "noise", y=[floor])

    least = {name: float(result.error.min()) for name, result in results.items()}
    winner, loser = sorted(least, key=least.__getitem__)
    names = [
        Label(1, floor + ols + 0.045 * top, "least squares", OLS_TEXT, "left"),
        Label(0, floor + 0.05 * top, "noise σ², which no fit can remove", MUTED, "right"),
    ]
    table: list[list[Cell]] = [[("Least squares", "ols"), "0", number(floor + ols, axes.places)]]
    for name, result in results.items():
        rise = -0.055 * top if name == winner else 0.055 * top
        names.append(Label(max(axes.x[result.index_best], 0.06), floor + least[name] + rise, name, METHODS[name]))
        update.draw("contest", name, x=axes.x, y=result.test_error)
        heads = axes.exits([result.error], top)
        update.draw("contest", f"{name}_outside", **heads | {"y": floor + heads["y"]})
        test_error = number(floor + least[name], axes.places)
        table.append([(name.capitalize(), name), best_lambda(result), (test_error, "strong" if name == winner else "")])
    update.draw(
        "contest",
        "best",
        x=[axes.x[result.index_best] for result in results.values()],
        y=[floor + error for error in least.values()],
        colour=[METHODS[name] for name in results],
    )
    update.draw("contest", "labels", **columns(*names)).table("contest-values", ["", "Best λ", "Test error"], table)
    update.fill(**{f"{name}_gain": percent(round(1 - error / ols, 9)) for name, error in least.items()})
    return update.case(winner="neither" if least[loser] - least[winner] < TIE * ols else winner)
