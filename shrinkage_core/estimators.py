"""The cross-validated fits as scikit-learn estimators. Importing this module imports scikit-learn."""

from __future__ import annotations  # so that `help` shows ArrayLike by its name

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from . import checks
from .arrays import Array
from .fits import default_l1_ratio, elastic_net
from .solvers.problems import DEFAULT_TOLERANCE

__all__ = ["ElasticNetCV", "LassoCV", "RidgeCV"]


class _TunedPath(RegressorMixin, BaseEstimator):
    """Fits a path, and predicts with the λ that cross-validation chooses."""

    def __init__(
        self,
        *,
        cv: Any = 5,
        rule: str = "min",
        lambdas: ArrayLike | None = None,
        num_lambda: int = 100,
        lambda_ratio: float | None = None,
        df_max: float | None = None,
        standardize: bool = True,
        intercept: bool = True,
        rel_tol: float = DEFAULT_TOLERANCE,
        mc_reps: int = 1,
        n_jobs: int | None = 1,
        seed: int | None = 0,
    ) -> None:
        self.cv, self.rule, self.mc_reps, self.seed = cv, rule, mc_reps, seed
        self.lambdas, self.num_lambda, self.lambda_ratio, self.df_max = lambdas, num_lambda, lambda_ratio, df_max
        self.standardize, self.intercept, self.rel_tol, self.n_jobs = standardize, intercept, rel_tol, n_jobs

    def _l1_ratio(self, y: Array, weights: ArrayLike | None) -> float:
        raise NotImplementedError

    def fit(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> Self:
        """Fit the path and choose λ. Rows with the same label in `groups` stay in the same fold."""
        options = self.get_params(deep=False)
        rule = checks.one_of("rule", options.pop("rule"), ("min", "1se"))
        if self.cv is None:
            raise ValueError("cv must be a number of folds, a splitter or (train, test) pairs, not None")
        checks.same_index(X=X, y=y, sample_weight=sample_weight, groups=groups)
        checks.not_categorical("y", y)
        inputs, response = validate_data(self, X, y, y_numeric=True, ensure_min_samples=2)
        options["l1_ratio"] = self._l1_ratio(response, sample_weight)
        # A frame goes in as it is: its columns' names and types would be lost in an array.
        path = elastic_net(
            X if hasattr(X, "columns") else inputs, response, weights=sample_weight, groups=groups, **options
        )
        self.path_, self.index_ = path, (path.index_min_mse if rule == "min" else path.index_1se) or 0
        self.coef_, self.intercept_ = path.coef[:, self.index_].copy(), float(path.intercept[self.index_])
        self.lambda_, self.l1_ratio_ = float(path.lambdas[self.index_]), path.l1_ratio
        return self

    def predict(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        return self.path_.predict(validate_data(self, X, reset=False, dtype=np.float64), self.index_)


class LassoCV(_TunedPath):
    """The lasso, which minimises RSS/(2N) + λ·‖β‖₁, with λ chosen by cross-validation.

    The parameters and attributes are `ElasticNetCV`'s, without `l1_ratio`.
    """

    def _l1_ratio(self, y: Array, weights: ArrayLike | None) -> float:
        return 1.0


class RidgeCV(_TunedPath):
    """Ridge, which minimises RSS/(2N) + λ/2·‖β‖₂², with λ chosen by cross-validation.

    The parameters and attributes are `ElasticNetCV`'s, without `l1_ratio`.
    """

    def _l1_ratio(self, y: Array, weights: ArrayLike | None) -> float:
        return 0.0


class ElasticNetCV(_TunedPath):
    """The elastic net, which minimises RSS/(2N) + λ·(α·‖β‖₁ + (1 − α)/2·‖β‖₂²), with λ chosen by cross-validation.

    Args:
        l1_ratio: α. By default `default_l1_ratio(y)`, which gives the same model whatever the units of y.
        cv: a number of shuffled folds, a splitter, or (train, test) pairs.
        rule: "min" for the least error, or "1se" for the largest λ within one standard error of it.
        lambdas, num_lambda, lambda_ratio, df_max, standardize, intercept, rel_tol, mc_reps, n_jobs, seed: as in
            `shrinkage_core.elastic_net`.

    Attributes:
        coef_, intercept_, lambda_, l1_ratio_: the chosen fit, in the data's units.
        path_, index_: the whole `PathFit`, and the chosen fit's place in it.
    """

    def __init__(
        self,
        *,
        l1_ratio: float | None = None,
        cv: Any = 5,
        rule: str = "min",
        lambdas: ArrayLike | None = None,
        num_lambda: int = 100,
        lambda_ratio: float | None = None,
        df_max: float | None = None,
        standardize: bool = True,
        intercept: bool = True,
        rel_tol: float = DEFAULT_TOLERANCE,
        mc_reps: int = 1,
        n_jobs: int | None = 1,
        seed: int | None = 0,
    ) -> None:
        super().__init__(
            cv=cv,
            rule=rule,
            lambdas=lambdas,
            num_lambda=num_lambda,
            lambda_ratio=lambda_ratio,
            df_max=df_max,
            standardize=standardize,
            intercept=intercept,
            rel_tol=rel_tol,
            mc_reps=mc_reps,
            n_jobs=n_jobs,
            seed=seed,
        )
        self.l1_ratio = l1_ratio

    def _l1_ratio(self, y: Array, weights: ArrayLike | None) -> float:
        if self.l1_ratio is None:
            return default_l1_ratio(y, weights=weights, intercept=self.intercept)
        return self.l1_ratio
