"""The same fit in other books' and libraries' notations.

Each is our objective times a constant, so each only rescales the weight on ‖β‖₁ and the weight on ‖β‖₂².
"""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from . import checks


@dataclass(frozen=True)
class Notation:
    title: str
    objective: str
    lambda_name: str
    mix_name: str | None = None  # None where the notation has only one penalty
    only: float | None = None  # the one lasso share that it can write, if so
    lasso_factor: float = 1  # its weight on ‖β‖₁ over ours, apart from `times_rows`
    times_rows: bool = False  # it does not divide the RSS by N
    ridge_times_y_scale: bool = False
    mix_weights_ridge: bool = False

    def factors(self, rows: int, y_scale: float) -> tuple[float, float]:
        """What our λα and λ(1 − α) are multiplied by."""
        rows, y_scale = checks.whole_number("rows", rows, 1), checks.number("y_scale", y_scale, 1e-150)
        both = rows if self.times_rows else 1
        return both * self.lasso_factor, both * (y_scale if self.ridge_times_y_scale else 1)


_OURS = "RSS/(2N) + λ(α‖β‖₁ + (1 − α)/2 ‖β‖₂²)"
NOTATIONS: Mapping[str, Notation] = MappingProxyType(
    {
        "ours": Notation("Shrinkage Lab", _OURS, "λ", "α"),
        "textbook_lasso": Notation("Textbook lasso", "RSS + λΣ|β|", "λ", only=1, lasso_factor=2, times_rows=True),
        "textbook_ridge": Notation("Textbook ridge", "RSS + λΣβ²", "λ", only=0, times_rows=True),
        "textbook_enet": Notation(
            "Textbook elastic net",
            "RSS + λΣ(αβ² + (1 − α)|β|)",
            "λ",
            "α",
            lasso_factor=2,
            times_rows=True,
            mix_weights_ridge=True,
        ),
        "half_rss": Notation("Lasso with half the RSS", "½RSS + λΣ|β|", "λ", only=1, times_rows=True),
        "sklearn": Notation("scikit-learn ElasticNet", _OURS, "alpha", "l1_ratio"),
        "sklearn_ridge": Notation("scikit-learn Ridge", "RSS + λΣβ²", "alpha", only=0, times_rows=True),
        "glmnet": Notation(
            "glmnet", "RSS/(2N) + λ(α‖β‖₁ + (1 − α)/(2s) ‖β‖₂²)", "lambda", "alpha", ridge_times_y_scale=True
        ),
        "matlab": Notation("MATLAB lasso", _OURS, "Lambda", "Alpha"),
    }
)


def to_notation(
    key: str, lam: float, l1_ratio: float, *, rows: int, y_scale: float = 1.0
) -> tuple[float, float] | None:
    """That notation's λ and mixing parameter for our fit, or None if it cannot write this penalty.

    `y_scale` is s, the 1/N standard deviation of y, which only glmnet needs.
    """
    notation = NOTATIONS[checks.one_of("key", key, NOTATIONS)]
    lam, l1_ratio = checks.number("lam", lam, 0, finite=False), checks.number("l1_ratio", l1_ratio, 0, 1)
    lasso_factor, ridge_factor = notation.factors(rows, y_scale)
    if notation.only not in (None, l1_ratio):
        return None
    lasso, ridge = l1_ratio * lasso_factor, (1 - l1_ratio) * ridge_factor
    return lam * (lasso + ridge), (ridge if notation.mix_weights_ridge else lasso) / (lasso + ridge)


def from_notation(
    key: str, lam: float, mix: float | None = None, *, rows: int, y_scale: float = 1.0
) -> tuple[float, float]:
    """Our λ and lasso share, for that notation's λ and, if it has one, its mixing parameter."""
    notation = NOTATIONS[checks.one_of("key", key, NOTATIONS)]
    lam = checks.number("lam", lam, 0, finite=False)
    mix = checks.number("mix", mix, 0, 1) if notation.only is None else notation.only
    share = 1 - mix if notation.mix_weights_ridge else mix
    lasso_factor, ridge_factor = notation.factors(rows, y_scale)
    lasso, ridge = share / lasso_factor, (1 - share) / ridge_factor
    return lam * (lasso + ridge), lasso / (lasso + ridge)
