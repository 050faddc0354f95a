"""Ridge at every λ from one eigendecomposition: along an eigenvector with variance d, least squares times d/(d + λ)."""

import numpy as np

from ..arrays import Array
from ..progress import Progress
from .gram import StoredGram
from .problems import Problems


def clear_rounding(variances: Array) -> Array:
    """Set to zero the eigenvalues that rounding cannot tell from it."""
    return np.where(variances > 1e-14 * variances.max(axis=-1, keepdims=True), variances, 0)


def ridge_path(problems: Problems, lambdas: Array, report: Progress) -> Array:
    """Coefficients (problems × fits × inputs). At λ = 0 they are the smallest that give least squares."""
    gram, stretch = problems.gram, 1 / problems.exposure  # stretched, every input has the same penalty
    target = problems.correlations * stretch
    if isinstance(gram, StoredGram):
        variances, axes = np.linalg.eigh(gram.matrix * stretch[:, :, None] * stretch[:, None, :])
        coef = ((target[:, None] @ axes) * _inverse(variances[:, None], lambdas[:, :, None])) @ axes.mT
    else:  # XXᵀ has the same eigenvalues as XᵀX, and is the smaller of the two
        coef = np.empty((*lambdas.shape, target.shape[1]))
        for problem in range(len(target)):
            report(problem / len(target))
            factor = gram.factor(problem) * stretch[problem, :, None]
            variances, axes = np.linalg.eigh(factor.T @ factor)
            response = (target[problem] @ factor @ axes) * _inverse(variances, 0.0)
            coef[problem] = (response * _inverse(variances, lambdas[problem, :, None])) @ axes.T @ factor.T
    return coef * (stretch * (problems.scale[:, :-1] > 0))[:, None]


def _inverse(variances: Array, lam: Array | float) -> Array:
    return 1 / (np.where(clear_rounding(variances) > 0, variances, np.inf) + lam)


def eigenvalues(problems: Problems) -> Array:
    """The variances of the inputs' principal components, in the penalty's units; a row for each problem."""
    gram, stretch = problems.gram, 1 / problems.exposure
    if isinstance(gram, StoredGram):
        products = list(gram.matrix * stretch[:, :, None] * stretch[:, None, :])
    else:
        factors = (gram.factor(problem) * stretch[problem, :, None] for problem in range(len(stretch)))
        products = [factor.T @ factor for factor in factors]
    return clear_rounding(np.array([np.linalg.eigvalsh(product) for product in products]))


def kept_share(variances: Array, lambdas: Array) -> Array:
    """d/(d + λ), components × fits: how much of least squares ridge keeps along each principal component."""
    variances = variances[:, None]
    return variances / np.where(variances > 0, variances + lambdas, 1)


def effective_df(variances: Array, lambdas: Array) -> Array:
    return kept_share(variances, lambdas).sum(axis=0)
