"""Answers requests from the cache, merges equal ones, and shares the workers among the rest."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from ..course import Course
from ..framework.cache import Cache, Key, key_of
from ..framework.operations import Operation
from ..framework.page import Page
from ..framework.requests import OUR_FAULT
from .jobs import Job, Lane, Queue, Ticket
from .lanes import Lanes
from .messages import Control, EndSession, Finished, FromWorker, Progressed, Ready, Run
from .worker_process import WorkerProcess

log = logging.getLogger(__name__)

TICK = 0.05  # seconds
TELL_WAITING_EVERY = 0.5  # seconds
RETRY_START_AFTER = 2  # seconds, for a worker that ended before it was ready
MOST_CRASHES = 3  # by then it is the job itself that kills its workers


class Scheduler:
    """Lives on the event loop, like all that calls it."""

    def __init__(self, workers: int, course: Course, spawn: Callable[..., WorkerProcess] = WorkerProcess) -> None:
        self._course, self._spawn = course, spawn
        self._cache, self._queue, self._numbers = Cache(), Queue(), count()
        self._shared: dict[Key, Job] = {}
        self._ticking, self._told_at = False, 0.0
        self._workers: dict[int, Lanes] = {}
        for index in range(workers):
            self._start_worker(index)

    def open_session(self, on_lost: Callable[[], None]) -> int:
        """A session stays on one worker, and is lost if that dies."""
        lanes = min(self._workers.values(), key=lambda it: (not it.ready, len(it.sessions), len(it.jobs)))
        lanes.sessions[session := next(self._numbers)] = on_lost
        return session

    def end_session(self, session: int) -> None:
        for lanes in self._workers.values():
            if lanes.sessions.pop(session, None):
                lanes.process.send(EndSession(session))

    def cached(self, operation: Operation[..., Any], values: dict[str, Any]) -> bytes | None:
        return self._cache.get(key_of(operation, values))

    def submit(
        self,
        ticket: Ticket,
        page: Page,
        operation: Operation[..., Any],
        values: dict[str, Any],
        payload: bytes = b"",
        session: int | None = None,
        turn: float | None = None,
    ) -> None:
        """A cached result is told at once. `turn` is that of a queued job whose place this one takes."""
        if (result := self._cache.get(key := key_of(operation, values))) is not None:
            return ticket.tell(result=result)
        if key is None or (job := self._shared.get(key)) is None:
            run = Run(next(self._numbers), page.name, operation.name, values, payload, session)
            pinned = next((index for index, lanes in self._workers.items() if session in lanes.sessions), None)
            self._queue.add(job := Job(run, operation, key, turn or time.monotonic(), pinned))
            if key:
                self._shared[key] = job
        ticket.job = job
        job.tickets.append(ticket)
        self._dispatch()

    def withdraw(self, ticket: Ticket) -> None:
        """A job that nobody waits for is dropped. One that cannot be stopped runs on, and its result is cached."""
        if (job := ticket.job) is None:
            return
        ticket.job = None
        job.tickets.remove(ticket)
        if job.tickets:
            return
        if job.worker is None:
            self._unshare(job)
            self._queue.remove(job)
        elif job.operation.slow:
            self._unshare(job)
            self._workers[job.worker].process.send(Control(job.run.job, "cancelled"))

    def change_course(self, course: Course) -> None:
        """Jobs that have started still answer their requests, but nobody else's."""
        self._course, self._cache = course, Cache()
        for lanes in self._workers.values():
            lanes.process.send(course)
            for job in lanes.jobs.values():
                self._unshare(job)

    def kill_workers(self) -> None:
        for lanes in self._workers.values():
            lanes.process.kill()

    def _start_worker(self, index: int) -> None:
        lanes = Lanes(self._spawn(partial(self._receive, index)))
        lanes.process.send(self._course)
        if earlier := self._workers.get(index):
            lanes.sessions = earlier.sessions  # opened since it died, so they have nothing to lose
        self._workers[index] = lanes

    def _receive(self, index: int, message: FromWorker | None) -> None:
        lanes = self._workers[index]
        match message:
            case Progressed():
                lanes.jobs[message.job].blocked = message.blocked
                return self._tell(lanes.jobs[message.job], progress=message.fraction)
            case Ready():
                lanes.ready = True
            case Finished():
                self._finish(lanes.jobs.pop(message.job), message)
            case None:
                self._replace_worker(index)
        self._dispatch()

    def _finish(self, job: Job, finished: Finished) -> None:
        self._queue.record(job.operation, finished.seconds)
        if finished.result is not None:
            self._cache.put(job.key, finished.result)
            self._answer(job, result=finished.result)
        else:
            self._answer(job, error=finished.error or OUR_FAULT)

    def _answer(self, job: Job, **content: Any) -> None:
        self._unshare(job)
        tickets, job.tickets = job.tickets, []
        for ticket in tickets:
            ticket.job = None
        for ticket in tickets:
            ticket.tell(**content)

    def _tell(self, job: Job, **content: Any) -> None:
        for ticket in list(job.tickets):
            ticket.tell(**content)

    def _unshare(self, job: Job) -> None:
        if job.key:
            del self._shared[job.key]
            job.key = None

    def _replace_worker(self, index: int) -> None:
        log.warning("A worker has ended, and is being replaced")
        lanes = self._workers[index]
        asyncio.get_event_loop().call_later(0 if lanes.ready else RETRY_START_AFTER, self._restart_worker, index)
        jobs, sessions = lanes.jobs, lanes.sessions
        lanes.ready, lanes.jobs, lanes.sessions = False, {}, {}
        for on_lost in sessions.values():
            on_lost()
        for job in jobs.values():
            job.worker, job.crashes = None, job.crashes + 1
            if job.tickets and job.crashes < MOST_CRASHES:
                self._queue.add(job)
            else:
                self._answer(job, error=OUR_FAULT)

    def _restart_worker(self, index: int) -> None:
        try:
            self._start_worker(index)
        except OSError as error:  # short of memory, most likely
            log.error("A worker could not be started: %s", error)
            asyncio.get_event_loop().call_later(RETRY_START_AFTER, self._restart_worker, index)

    def _dispatch(self) -> None:
        for index, lanes in sorted(self._workers.items(), key=lambda pair: len(pair[1].jobs)):
            for lane in Lane:
                if lanes.ready and lanes.has_room(lane) and (job := self._queue.take(lane, index)):
                    job.worker = index
                    lanes.start(job, lane)
            lanes.choose_slow_jobs()
        if not self._ticking and (self._queue or any(lanes.jobs for lanes in self._workers.values())):
            self._ticking = True
            asyncio.get_event_loop().call_later(TICK, self._tick)

    def _tick(self) -> None:
        self._ticking = False
        for lanes in self._workers.values():
            lanes.pass_time(TICK)
        self._dispatch()
        if (now := time.monotonic()) - self._told_at > TELL_WAITING_EVERY:
            self._told_at = now
            places = [place for lanes in self._workers.values() for place in enumerate(lanes.paused(), 2)]
            for ahead, job in [*places, *self._queue.places()]:
                if now - job.turn > TELL_WAITING_EVERY:
                    self._tell(job, waiting=ahead)
