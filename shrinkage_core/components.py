"""Views of a data set's standardised inputs: their moments, their principal components, and a pair alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .arrays import Array
from .precision import COLLINEAR
from .progress import one_blas_thread
from .solvers.spectral import kept_share
from .table import Source, read_table


@dataclass(frozen=True, eq=False)
class Moments(Source):
    """All that a solver needs to know of the data."""

    gram: Array  # XᵀX/N for standardised inputs
    correlations: Array  # Xᵀy/N, with y in its own units


@dataclass(frozen=True, eq=False)
class RidgeComponents(Source):
    """Ridge along the principal components of the standardised inputs, largest variance first."""

    lambdas: Array
    variances: Array  # only those above zero, so there are as many as the rank of X
    directions: Array  # inputs × components
    scores: Array  # rows × components: each row's position along them
    least_squares: Array  # the coefficient of each component
    shrinkage: Array  # components × values of λ: variance / (variance + λ)

    @property
    def shrunken(self) -> Array:
        """Ridge's coefficient for each component. `directions @ shrunken` gives the inputs' standardised ones."""
        return self.least_squares[:, None] * self.shrinkage

    @property
    def df(self) -> Array:
        return self.shrinkage.sum(axis=0)


@dataclass(frozen=True, eq=False)
class InputPair(Source):
    """Two inputs fitted alone and standardised, to the response times `y_factor`."""

    correlation: float
    least_squares: Array
    y_factor: float


def moments(X: ArrayLike, y: ArrayLike, *, weights: ArrayLike | None = None) -> Moments:
    table, source = read_table(X, y, weights)
    with one_blas_thread():
        products = table.unit.T @ (table.unit * table.weights[:, None])
    return Moments(**vars(source), gram=products[:-1, :-1], correlations=products[-1, :-1] * source.y_scale)


def ridge_by_component(X: ArrayLike, y: ArrayLike, lambdas: ArrayLike) -> RidgeComponents:
    """How ridge shrinks each principal component, at each λ in the order given."""
    lambdas = checks.penalty_weights("lambdas", lambdas)
    table, source = read_table(X, y)
    with one_blas_thread():
        factor = table.factor()
        left, spread, right = np.linalg.svd(factor[:, :-1], full_matrices=False)
        rank = np.count_nonzero(spread > COLLINEAR)
        left, spread, right = left[:, :rank], spread[:rank], right[:rank]
        flip = np.sign(right[np.arange(rank), np.abs(right).round(12).argmax(axis=1)])  # the same on every machine
        return RidgeComponents(
            **vars(source),
            lambdas=lambdas,
            variances=spread**2,
            directions=right.T * flip,
            scores=table.unit[:, :-1] @ right.T * flip,
            least_squares=flip * (factor[:, -1] @ left) / spread * source.y_scale,
            shrinkage=kept_share(spread**2, lambdas),
        )


def input_pair(X: ArrayLike, y: ArrayLike, *, weights: ArrayLike | None = None, reach: float = 2.0) -> InputPair:
    """Least squares on the two columns of X, with y scaled so that the larger coefficient has size `reach`."""
    reach = checks.number("reach", reach, 1e-6, 1e6)
    if (inputs := checks.numbers("X", X)).shape[1:] != (2,):
        raise ValueError(f"X must have 2 columns, but has shape {inputs.shape}")
    pair = moments(X, y, weights=weights)
    if not pair.x_scale.all():
        raise ValueError(f"X has a constant column, {pair.predictor_names[pair.x_scale.argmin()]!r}")
    if 1 - abs(pair.gram[0, 1]) < 1e-12:
        raise ValueError("X has two columns that are the same but for their units, so least squares has no one answer")
    coef = np.linalg.solve(pair.gram, pair.correlations)
    largest = np.abs(coef).max()
    factor = float(reach / largest) if largest > 1e-12 * pair.y_scale else 1.0
    source = {name: getattr(pair, name) for name in Source.__dataclass_fields__}
    return InputPair(**source, correlation=float(pair.gram[0, 1]), least_squares=coef * factor, y_factor=factor)
