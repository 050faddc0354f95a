"""Progress, cancelling and threads.

Long work takes `progress`, a function that is called in the caller's own thread with the fraction done.
To cancel, raise any exception from it: the work stops, and the exception reaches the caller unchanged.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TypeVar

from . import checks
from .machine import IN_BROWSER, blas_on_one_thread

Progress = Callable[[float], object]
Result = TypeVar("Result")

_BLAS_HOLDER = threading.Lock()
_HEARTBEAT = 0.05  # seconds
_LARGE = 200_000  # cells: in a larger table, one matrix routine can outlast a heartbeat


def silent(fraction: float) -> None:
    """The progress function for work that nobody is watching."""


def portion(progress: Progress | None, start: float, end: float) -> Progress:
    """The progress function for a stage that spans `start` to `end` of the whole."""
    if progress is None or progress is silent:
        return silent
    if not callable(progress):
        raise ValueError(f"progress must be a function of the fraction done, not {progress!r}")
    return lambda fraction: progress(end if fraction >= 1 else start + (end - start) * fraction)


def worker_count(n_jobs: int | None) -> int:
    if n_jobs == -1:
        return os.cpu_count() or 1
    return 1 if n_jobs is None else checks.whole_number("n_jobs", n_jobs, 1)


def run_tasks(
    tasks: Sequence[Callable[[Progress], Result]], progress: Progress | None, cells: int = 0, workers: int = 1
) -> list[Result]:
    """Run tasks that each report their own progress, on a table of so many cells. Results keep the tasks' order."""
    progress = portion(progress, 0, 1)
    done = [0.0] * len(tasks)
    stopped = threading.Event()
    threaded = not IN_BROWSER and (min(workers, len(tasks)) > 1 or (cells > _LARGE and progress is not silent))

    def report(index: int, fraction: float) -> None:
        if stopped.is_set():
            raise CancelledError
        done[index] = max(done[index], fraction)
        if not threaded:
            keep_one_thread()
            progress((index + done[index]) / len(tasks))

    def run(index: int) -> Result:
        report(index, 0)
        result = tasks[index](partial(report, index))
        report(index, 1)
        return result

    with one_blas_thread() as keep_one_thread:
        if not threaded:
            return [run(index) for index in range(len(tasks))]
        with ThreadPoolExecutor(workers) as pool:
            futures = [pool.submit(run, index) for index in range(len(tasks))]
            try:
                waiting = set(futures)
                while waiting:
                    finished, waiting = wait(waiting, _HEARTBEAT)
                    for future in finished:
                        future.result()
                    keep_one_thread()
                    progress(sum(done) / len(tasks))
            finally:
                stopped.set()
        return [future.result() for future in futures]


@contextmanager
def one_blas_thread() -> Iterator[Callable[[], None]]:
    """Hold BLAS to one thread. A fit is thousands of small matrix calls, and waking threads for each costs more than
    it saves, far more on a busy machine.

    The count belongs to the whole process, and only the thread that lowered it can restore it. So one caller holds
    it at a time, and the others call the function they are given now and then, to take over once it has finished.
    """
    with ExitStack() as held:

        def take_over() -> None:
            if _BLAS_HOLDER.acquire(blocking=False):
                held.callback(_BLAS_HOLDER.release)
                held.enter_context(blas_on_one_thread())

        take_over()
        yield take_over
