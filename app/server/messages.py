"""What the front process and a worker tell each other. Each message is one pickle on a pipe."""

from dataclasses import dataclass
from typing import Any, Literal

from ..course import Course

LOG_FORMAT = "%(asctime)s %(levelname)s %(message)s"


@dataclass(frozen=True)
class Run:
    job: int
    page: str
    name: str
    values: dict[str, Any]
    payload: bytes
    session: int | None


@dataclass(frozen=True)
class Control:
    """A slow operation obeys this when it next reports its progress."""

    job: int
    state: Literal["running", "paused", "cancelled"]


@dataclass(frozen=True)
class EndSession:
    session: int


@dataclass(frozen=True)
class Ready:
    pass


@dataclass(frozen=True)
class Progressed:
    job: int
    fraction: float
    blocked: bool = False  # it is waiting for memory, a lock or another process, and computing nothing


@dataclass(frozen=True)
class Finished:
    """A cancelled job has neither a result nor an error."""

    job: int
    seconds: float  # of processor time
    result: bytes | None = None
    error: str | None = None


ToWorker = Course | Run | Control | EndSession
FromWorker = Ready | Progressed | Finished
