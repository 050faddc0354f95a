"""The front's end of a worker: starting it, and its two pipes."""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from .messages import FromWorker, ToWorker

COMMAND = [sys.executable, "-P", "-m", f"{__package__}.worker"]
# One thread for the linear algebra, as the other cores are for other visitors. One heap, which can then shrink.
ENVIRONMENT = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MALLOC_ARENA_MAX"], "1"
)
ENVIRONMENT["GLIBC_TUNABLES"] = "glibc.malloc.hugetlb=1"  # small pages make a large file a third slower to read


class WorkerProcess:
    """`receive` is called on the event loop with each message, and with None once the process has ended.

    Threads work the pipes, which Windows cannot poll. The process is in a group of its own, out of Ctrl+C's reach,
    and ends when its input closes.
    """

    def __init__(self, receive: Callable[[FromWorker | None], None]) -> None:
        self._receive, self._loop = receive, asyncio.get_event_loop()
        self._outbox: SimpleQueue[ToWorker | None] = SimpleQueue()
        self._process = subprocess.Popen(
            COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ENVIRONMENT,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        for work in (self._read, self._write):
            Thread(target=work, daemon=True).start()

    def send(self, message: ToWorker) -> None:
        self._outbox.put(message)

    def kill(self) -> None:
        self._process.kill()

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            for message in iter(self._outbox.get, None):
                pickle.dump(message, pipe)
                pipe.flush()

    def _read(self) -> None:
        assert self._process.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._process.stdout as pipe:
            while True:
                self._loop.call_soon_threadsafe(self._receive, pickle.load(pipe))
        self._outbox.put(None)
        self.kill()
        self._process.wait()
        self._loop.call_soon_threadsafe(self._receive, None)
