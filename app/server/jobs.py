"""Work to be done, and the order in which it is taken up."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from operator import attrgetter
from typing import Any

from ..framework.cache import Key
from ..framework.operations import Operation
from .messages import Run

LIGHT_SECONDS = 0.04  # of processor time. An operation that takes longer is heavy
LEAST_CHARGE, MOST_CHARGE = 0.001, 0.25  # seconds that a start counts against its operation's share


class Lane(Enum):
    """A worker runs jobs of every lane side by side, so none waits for a job of another lane."""

    LIGHT = auto()
    HEAVY = auto()
    SLOW = auto()  # declared so: these report their progress, and can be paused and cancelled


@dataclass(eq=False)
class Job:
    run: Run
    operation: Operation[..., Any]
    key: Key | None  # under which equal requests find it, and its result is cached
    turn: float  # when the wait for it began
    pinned: int | None  # the worker that has its session
    tickets: "list[Ticket]" = field(default_factory=list)
    worker: int | None = None  # once it has started
    lane: Lane = Lane.LIGHT
    served: float = 0  # seconds for which it has run
    paused: bool = False
    blocked: bool = False
    crashes: int = 0


@dataclass(eq=False)
class Ticket:
    """One request's claim on a job. `tell` gets a reply's content: progress, waiting, and last a result or an error."""

    tell: Callable[..., None]
    job: Job | None = None  # until it is answered or withdrawn


class Queue:
    """Operations share a lane's time equally (start-time fair queueing), and one operation's jobs go in turn.

    So a hundred requests of one kind delay a request of another kind by one of them at most.
    """

    def __init__(self) -> None:
        self._jobs: dict[tuple[Operation[..., Any], int | None], list[Job]] = {}
        self._seconds: dict[Operation[..., Any], float] = {}
        self._clock: defaultdict[Lane, float] = defaultdict(float)
        self._next_start: defaultdict[tuple[Lane, Operation[..., Any]], float] = defaultdict(float)

    def __bool__(self) -> bool:
        return bool(self._jobs)

    def add(self, job: Job) -> None:
        insort(self._jobs.setdefault((job.operation, job.pinned), []), job, key=attrgetter("turn"))

    def remove(self, job: Job) -> None:
        (jobs := self._jobs[job.operation, job.pinned]).remove(job)
        if not jobs:
            del self._jobs[job.operation, job.pinned]

    def take(self, lane: Lane, worker: int) -> Job | None:
        def start(job: Job) -> float:
            return max(self._clock[lane], self._next_start[lane, job.operation])

        firsts = [
            jobs[0]
            for (operation, pinned), jobs in self._jobs.items()
            if pinned in (None, worker) and self._lane(operation) is lane
        ]
        if job := min(firsts, key=lambda job: (start(job), job.turn), default=None):
            charge = min(max(self._seconds.get(job.operation, 0), LEAST_CHARGE), MOST_CHARGE)
            self._clock[lane] = start(job)
            self._next_start[lane, job.operation] = self._clock[lane] + charge
            self.remove(job)
        return job

    def places(self) -> Iterator[tuple[int, Job]]:
        """Each job, with how many of its kind are ahead of it, counting one that runs."""
        for jobs in self._jobs.values():
            yield from enumerate(jobs, 1)

    def record(self, operation: Operation[..., Any], seconds: float) -> None:
        self._seconds[operation] = (self._seconds.get(operation, seconds) + seconds) / 2

    def _lane(self, operation: Operation[..., Any]) -> Lane:
        if operation.slow:
            return Lane.SLOW
        return Lane.HEAVY if self._seconds.get(operation, 0) > LIGHT_SECONDS else Lane.LIGHT
