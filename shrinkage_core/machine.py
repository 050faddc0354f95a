"""Limiting BLAS's threads, which is all that the core takes from beyond NumPy. Python in a browser goes without."""

import sys
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

IN_BROWSER = sys.platform == "emscripten"  # which has no threads


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def blas_on_one_thread() -> AbstractContextManager[object]:
    return nullcontext() if IN_BROWSER else _blas().limit(limits=1)
