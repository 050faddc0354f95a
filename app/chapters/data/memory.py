"""One process's memory for visitors' tables: a budget for what is kept, and another for the work in hand."""

import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from shrinkage_core import Progress

from ...modelling import Options
from ...tables import MAX_BYTES, MAX_CELLS, Design

MB = 2**20
KEPT, WORKING = 900 * MB, 1200 * MB
SMALL = 16 * MB  # is never kept waiting


class Budget:
    """Work takes its turn until there is room for it. What needs more than all the room runs alone."""

    def __init__(self, room: int) -> None:
        self.room, self.taken = room, 0
        self._lock = Lock()

    @contextmanager
    def take(self, size: int, progress: Progress) -> Iterator[None]:
        while not self._took(size):
            progress(0)  # the chance to cancel
            time.sleep(0.05)
        try:
            yield
        finally:
            with self._lock:
                self.taken -= size

    def _took(self, size: int) -> bool:
        with self._lock:
            fits = not self.taken or self.taken + size <= self.room
            self.taken += size * fits
            return fits


_working = Budget(WORKING)
workbooks = Budget(1)  # each is opened by another process, whose needs its size does not foretell


@contextmanager
def working(size: int, progress: Progress) -> Iterator[None]:
    """Wait until `size` bytes of working memory are free."""
    if size <= SMALL:
        yield
        return
    with _working.take(size, progress):
        try:
            yield
        except Exception as error:
            traceback.clear_frames(error.__traceback__)  # or the error would keep all that the work had made
            raise


# The most that each step was seen to need, rounded up: docs/data-page.md has the method.


def to_read(file_size: int, packed: bool) -> int:
    """For a file of short texts that all differ. Numbers need far less."""
    return 24 * min(MAX_BYTES, file_size * (10 if packed else 1))


def to_encode(rows: int, columns: int, categories: bool) -> int:
    """Categories can make any number of inputs, up to the limit."""
    return 20 * min(MAX_CELLS, rows * (columns + categories * rows))


def to_fit(design: Design, options: Options) -> int:
    """Or to compare, or to write a download: copies of the rows, products of the inputs, and the paths."""
    (rows, inputs), lambdas = design.X.shape, len(options.lambdas or range(options.num_lambda))
    return 4 * design.X.nbytes + 100 * rows + 48 * inputs * min(rows, inputs) + 500 * inputs * lambdas
