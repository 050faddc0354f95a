"""A process that computes. It does as the front says, each job in a thread, and imports neither Panel nor Bokeh."""

import ctypes
import gc
import logging
import os
import pickle
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Lock, Thread
from typing import BinaryIO

from shrinkage_core.datasets import TEACHING_SETS

from .. import tables
from ..course import Course
from ..framework.requests import explain
from ..framework.session import Session
from ..framework.wire import to_json
from ..quiz import PAGES
from .messages import LOG_FORMAT, Control, EndSession, Finished, FromWorker, Progressed, Ready, Run, ToWorker

PROGRESS_EVERY = 0.1  # seconds
BLOCKED_BELOW = 0.02  # of a core
REUSE_FOR = 0.5  # seconds. What reading a file has freed, its fit is about to need
MOST_THREADS = 256  # more than the scheduler ever starts


class Cancelled(Exception):
    """Raised inside an operation whose result nobody waits for."""


class Reporter:
    """One job's callback for its progress, inside which it is paused and cancelled."""

    def __init__(self, job: int, send: Callable[[Progressed], None]) -> None:
        self._job, self._send = job, send
        self._may_run, self._cancelled = Event(), False
        self._may_run.set()
        self._since, self._used = time.monotonic(), 0.0

    def obey(self, control: Control) -> None:
        self._cancelled |= control.state == "cancelled"
        if self._cancelled or control.state == "running":
            self._may_run.set()
        else:
            self._may_run.clear()

    def restart_clocks(self) -> None:
        self._since, self._used = time.monotonic(), time.thread_time()

    def __call__(self, fraction: float) -> None:
        if not self._may_run.is_set():
            self._may_run.wait()
            self.restart_clocks()
        if self._cancelled:
            raise Cancelled
        if (elapsed := time.monotonic() - self._since) > PROGRESS_EVERY:
            blocked = time.thread_time() - self._used < BLOCKED_BELOW * elapsed
            self._send(Progressed(self._job, float(fraction), blocked))
            self.restart_clocks()


def give_memory_back(freed: Event) -> None:
    """Linux's allocator would otherwise keep what a large table once took."""
    while freed.wait():
        time.sleep(REUSE_FOR)
        freed.clear()
        gc.collect()
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)


class Worker:
    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe, self._writing = pipe, Lock()
        self._threads = ThreadPoolExecutor(MOST_THREADS)
        self._sessions: defaultdict[int, Session] = defaultdict(Session)
        self._reporters: dict[int, Reporter] = {}
        self._freed = Event()
        Thread(target=give_memory_back, args=[self._freed], daemon=True).start()

    def send(self, message: FromWorker) -> None:
        try:
            with self._writing:
                pickle.dump(message, self._pipe)
                self._pipe.flush()
        except OSError:  # the front has gone
            os._exit(0)

    def receive(self, message: ToWorker) -> None:
        match message:
            case Course():
                message.install()
            case Run():
                self._reporters[message.job] = Reporter(message.job, self.send)
                session = None if message.session is None else self._sessions[message.session]
                self._threads.submit(self._run, message, session)
            case Control() if reporter := self._reporters.get(message.job):
                reporter.obey(message)
            case EndSession() if message.session in self._sessions:
                self._sessions.pop(message.session).close()
                self._freed.set()

    def _run(self, run: Run, session: Session | None) -> None:
        page, progress = PAGES[run.page], self._reporters[run.job]
        operation = page.outputs.get(run.name) or page.actions[run.name]
        began, result, error = time.thread_time(), None, None
        progress.restart_clocks()
        try:
            result = to_json(operation.run(run.values, session, progress, run.payload))
        except Cancelled:
            pass
        except BaseException as failure:  # a panic in a Rust library is no Exception, and must be answered too
            error = explain(failure, operation)
        del self._reporters[run.job]
        self.send(Finished(run.job, time.thread_time() - began, result, error))
        if session:
            if has_ended := run.session not in self._sessions:
                session.close()  # again, for what this job has put there since
            if has_ended or operation.slow:
                self._freed.set()


def warm_up() -> None:
    """What a visitor would otherwise wait for: the teaching sets, and pandas."""
    for make in TEACHING_SETS.values():
        make()
    tables.read_table("x,y\n1,2\n3,5\n")


def main() -> None:
    logging.basicConfig(format=LOG_FORMAT)
    worker = Worker(os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # a stray print must not get into the pipe
    sys.setswitchinterval(0.0005)  # a light job gets its turn sooner beside a heavy one
    gc.disable()
    warm_up()
    gc.freeze()  # later collections skip all that is loaded by now
    gc.enable()
    worker.send(Ready())
    while True:
        try:
            message = pickle.load(sys.stdin.buffer)
        except (EOFError, OSError, pickle.UnpicklingError):  # the front has gone, however it went
            os._exit(0)
        worker.receive(message)


if __name__ == "__main__":
    main()
