"""How one worker's time is shared among the jobs that it has started."""

from collections.abc import Callable

from .jobs import Job, Lane
from .messages import Control
from .worker_process import WorkerProcess

LIGHT_OVERSTAY = 0.1  # seconds, after which a job that was taken for light no longer holds that lane
FIRST_SLICE = 0.25  # seconds that a slow job runs before the next may start
MOST_SLOW = 16  # running or paused in one worker. A paused job keeps its memory
MOST_JOBS = 128  # counting blocked ones


class Lanes:
    def __init__(self, process: WorkerProcess) -> None:
        self.process, self.ready = process, False
        self.jobs: dict[int, Job] = {}
        self.sessions: dict[int, Callable[[], None]] = {}  # with what to call if each is lost

    def has_room(self, lane: Lane) -> bool:
        jobs = self._in(lane)
        if lane is Lane.SLOW:
            has_space = len(jobs) < MOST_SLOW and len(self.jobs) < MOST_JOBS
            return has_space and all(job.served >= FIRST_SLICE for job in jobs)
        return not jobs

    def start(self, job: Job, lane: Lane) -> None:
        job.lane, job.served, job.paused, job.blocked = lane, 0, False, False
        self.jobs[job.run.job] = job
        self.process.send(job.run)

    def pass_time(self, seconds: float) -> None:
        for job in self.jobs.values():
            job.served += 0 if job.paused or job.blocked else seconds
            if job.lane is Lane.LIGHT and job.served > LIGHT_OVERSTAY:
                job.lane = Lane.HEAVY

    def choose_slow_jobs(self) -> None:
        """Two run: the oldest, so that every job ends, and the least served, so that a short one ends at once.

        Time served counts in doublings, or two long jobs would change places at every tick.
        """
        others = self._in(Lane.SLOW)[1:]
        chosen = min(others, key=lambda job: int(job.served / FIRST_SLICE).bit_length(), default=None)
        for job in self.jobs.values():
            if job.paused != (paused := job in others and job is not chosen):
                job.paused = paused
                self.process.send(Control(job.run.job, "paused" if paused else "running"))

    def paused(self) -> list[Job]:
        return [job for job in self.jobs.values() if job.paused]

    def _in(self, lane: Lane) -> list[Job]:
        """A blocked job takes no place, or it could keep out the very job that it waits for."""
        return [job for job in self.jobs.values() if job.lane is lane and not job.blocked]
