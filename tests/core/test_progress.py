import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from threadpoolctl import threadpool_info

import shrinkage_core as sc

SIX = sc.datasets.six_inputs()
LARGE = np.random.default_rng(0).standard_normal((30_000, 9))
JOBS = {
    **{fit.__name__: partial(fit, SIX.X, SIX.y, cv=4) for fit in (sc.lasso, sc.ridge, sc.elastic_net)},
    **{
        fit.__name__: partial(fit, SIX.X, SIX.y, cv=4)
        for fit in (sc.best_subset, sc.forward_stepwise, sc.backward_stepwise)
    },
    **{fit.__name__: partial(fit, SIX.X, SIX.y) for fit in (sc.lar, sc.forward_stagewise)},
    "large": partial(sc.lasso, LARGE[:, 1:], LARGE[:, 0], cv=3, n_jobs=2),
    "simulate": partial(sc.simulate, samples=10),
    "bias_variance": sc.bias_variance,
}


@pytest.mark.parametrize("job", JOBS)
def test_progress_rises_to_one_in_the_callers_thread(job):
    calls = []
    JOBS[job](progress=lambda fraction: calls.append((fraction, threading.get_ident())))
    fractions, threads = zip(*calls, strict=True)
    assert len(fractions) > 1 and fractions[0] >= 0 and fractions[-1] == 1 and (np.diff(fractions) >= 0).all()
    assert set(threads) == {threading.get_ident()}


@pytest.mark.parametrize("job", JOBS)
def test_raising_cancels_and_leaves_nothing_behind(job):
    def cancel(fraction):
        if fraction > 0.1:
            raise InterruptedError

    JOBS[job]()
    before = threadpool_info(), set(threading.enumerate())
    with pytest.raises(InterruptedError):
        JOBS[job](progress=cancel)
    assert threadpool_info() == before[0] and set(threading.enumerate()) <= before[1]


def test_fits_in_several_threads_agree_and_restore_the_blas():
    want = JOBS["elastic_net"]().mse
    before = threadpool_info()
    with ThreadPoolExecutor(4) as pool:
        for fit in pool.map(lambda _: JOBS["elastic_net"](), range(8)):
            assert_array_equal(fit.mse, want)
    assert threadpool_info() == before


def test_importing_loads_no_heavy_library():
    script = "import sys, shrinkage_core; print(*{'scipy', 'sklearn', 'pandas', 'panel', 'bokeh'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"
