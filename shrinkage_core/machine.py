"""All that the core takes from beyond NumPy. It is only for speed, and Python in a browser goes without."""

import sys
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

import numpy as np

from .arrays import Array

IN_BROWSER = sys.platform == "emscripten"  # which has no threads, and no SciPy


def cholesky_solve(matrix: Array, target: Array) -> Array | None:
    """None if the symmetric matrix is not positive definite. NumPy can only find that out, and then solve afresh."""
    if IN_BROWSER:
        try:
            np.linalg.cholesky(matrix)
            return np.asarray(np.linalg.solve(matrix, target), np.float64)
        except np.linalg.LinAlgError:
            return None
    from scipy.linalg.lapack import dposv

    _, answer, failed = dposv(matrix.T, target, lower=True)
    return None if failed else answer


@cache
def _blas() -> Any:
    import scipy.linalg  # noqa: F401  It brings a BLAS of its own, which must be loaded to be found.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def blas_on_one_thread() -> AbstractContextManager[object]:
    return nullcontext() if IN_BROWSER else _blas().limit(limits=1)
