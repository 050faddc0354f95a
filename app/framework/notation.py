"""The notation of a course's textbook. Fits are still ours; λ and the main formulas are also shown the book's way."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from shrinkage_core import NOTATIONS, to_notation

from . import current
from .numbers import significant
from .update import Update

_L1, _L2 = r"\sum_j \lvert\beta_j\rvert", r"\sum_j \beta_j^2"
_MEAN, _MIX = r"\frac{\text{RSS}}{2N}", r"\lambda \sum_j \left( \alpha \lvert\beta_j\rvert + %s \beta_j^2 \right)"
# For each of the core's notations, what ridge, lasso and elastic net minimise in it.
OBJECTIVES = {
    "textbook_ridge": {"ridge": rf"\text{{RSS}} + \lambda {_L2}"},
    "sklearn_ridge": {"ridge": rf"\text{{RSS}} + \lambda {_L2}"},
    "textbook_lasso": {"lasso": rf"\text{{RSS}} + \lambda {_L1}"},
    "half_rss": {"lasso": rf"\frac{{1}}{{2}} \text{{RSS}} + \lambda {_L1}"},
    "textbook_enet": {
        "enet": r"\text{RSS} + \lambda \sum_j \left( \alpha \beta_j^2 + (1-\alpha) \lvert\beta_j\rvert \right)"
    },
    **{
        key: {
            "ridge": rf"{_MEAN} + \frac{{\lambda}}{{{half}}} {_L2}",
            "lasso": rf"{_MEAN} + \lambda {_L1}",
            "enet": f"{_MEAN} + " + _MIX % rf"\frac{{1-\alpha}}{{{half}}}",
        }
        for key, half in [("glmnet", "2s"), ("sklearn", "2"), ("matlab", "2")]
    },
}
FORMULAS_LINE = re.compile(r"^::: *notation\b *(.*?) *$", re.MULTILINE)
FORMULAS = ("objectives", "ridge", "thresholds")


@dataclass(frozen=True)
class Textbook:
    """`ridge`, `lasso` and `enet` are the keys of the core's notations in which it writes each."""

    name: str
    ridge: str
    lasso: str
    enet: str

    def read_out(self, lam: float, l1_ratio: float, rows: int, y_scale: float = 1.0) -> str:
        """assets/js/notation.js writes the same words, where λ moves with no Python at hand."""
        key = {0.0: self.ridge, 1.0: self.lasso}.get(l1_ratio, self.enet)
        converted = to_notation(key, lam, l1_ratio, rows=rows, y_scale=y_scale)
        assert converted is not None
        mix = f" and {NOTATIONS[key].mix_name} = {significant(converted[1], 3)}" * (0 < l1_ratio < 1)
        return f"In {self.name}, {NOTATIONS[key].lambda_name} = {significant(converted[0], 3)}{mix}"

    def factors(self, rows: int, y_scale: float = 1.0) -> dict[str, Any]:
        """For each penalty: what our λα and λ(1 − α) are multiplied by, and what the results are called."""
        return {
            penalty: {"factors": it.factors(rows, y_scale), "name": self.name, **vars(it)}
            for penalty in ("ridge", "lasso", "enet")
            for it in [NOTATIONS[getattr(self, penalty)]]
        }

    def _ours(self, penalty: str) -> str:
        """Our λ in terms of the book's, for ridge or lasso."""
        it = NOTATIONS[getattr(self, penalty)]
        below = f"{it.lasso_factor:g}" * (penalty == "lasso" and it.lasso_factor != 1) + "N" * it.times_rows
        below += "s" * (penalty == "ridge" and it.ridge_times_y_scale)
        return rf"\frac{{\lambda}}{{{below}}}" if below else r"\lambda"

    def formulas(self, which: str) -> str:
        """One of FORMULAS, as a block of Markdown."""
        name = re.sub(r"([^\w\s])", r"\\\1", self.name)
        ridge = NOTATIONS[self.ridge]
        spread = " Here $s$ is the standard deviation of $y$." * ridge.ridge_times_y_scale
        if which == "ridge":
            added = r"\lambda" if ridge.times_rows else f"N {self._ours('ridge')}"
            words = rf"ridge’s answer is $\hat{{\beta}} = (X^{{\top}} X + {added} I)^{{-1}} X^{{\top}} y$."
        elif which == "thresholds":
            shrunk = rf"b / \left(1 + {self._ours('ridge')}\right)"
            words = rf"ridge leaves ${shrunk}$, and lasso takes ${self._ours('lasso')}$ off the size of $b$."
        else:
            titles = {"ridge": "Ridge", "lasso": "Lasso", "enet": "Elastic net"}
            lines = [rf"> - {titles[it]}: $\displaystyle {OBJECTIVES[getattr(self, it)][it]}$" for it in titles]
            words = "\n".join(["with its own λ, the methods minimise:", *lines, ">", ">"])
            spread += " The fits are the same as ours."
        return f"> **In {name}**, {words}{spread}"


TEXTBOOKS = {
    "islr": Textbook("ISLR", "textbook_ridge", "textbook_lasso", "textbook_enet"),
    "esl": Textbook("ESL", "textbook_ridge", "half_rss", "textbook_enet"),
    "textbook": Textbook("the textbook", "textbook_ridge", "textbook_lasso", "textbook_enet"),
    "glmnet": Textbook("glmnet", "glmnet", "glmnet", "glmnet"),
    "sklearn": Textbook("scikit-learn", "sklearn_ridge", "sklearn", "sklearn"),
    "matlab": Textbook("MATLAB’s lasso", "matlab", "matlab", "matlab"),
}


def textbook() -> Textbook | None:
    """That of the course in use."""
    return current.course().textbook if current.course() else None


def with_formulas(markdown: str, book: Textbook | None) -> str:
    """Each `::: notation` line replaced by those formulas, or by nothing if there is no textbook."""
    return FORMULAS_LINE.sub(lambda line: f"\n{book.formulas(line[1] or FORMULAS[0])}\n" if book else "", markdown)


def read_out(
    frames: Iterable[Update[Any]],
    lambdas: Iterable[float],
    l1_ratio: float,
    rows: int,
    y_scale: float = 1.0,
    slot: str = "book_lam",
) -> None:
    """Give each frame its λ on the textbook's scale, if the course has one. `y_scale` is the 1/N sd of y."""
    if book := textbook():
        for frame, lam in zip(frames, lambdas, strict=True):
            frame.fill(**{slot: book.read_out(float(lam), float(l1_ratio), rows, float(y_scale))})
