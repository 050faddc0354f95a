"""One connection's requests: which of them still stand, and in what order they run and are answered."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..framework.operations import Action
from ..framework.requests import Request, reply
from .jobs import Ticket
from .scheduler import Scheduler

MOST_REQUESTS, MOST_BYTES = 64, 16 << 20  # unanswered at one time
TOO_MANY = "The page has asked for too much at once. Try again."


@dataclass(eq=False)
class Pending:
    request: Request
    payload: bytes
    size: int
    ticket: Ticket = field(init=False)
    submitted: bool = False

    @property
    def is_action(self) -> bool:
        return isinstance(self.request.operation, Action)


class Client:
    """The newest request of an operation is always answered. An older one is:

    - of a slow operation, cancelled;
    - of a quick output, replaced if it is still queued, and otherwise answered unless a newer one is done first;
    - of a quick action, answered: these may change the session, so they run one at a time, in the order sent.
    """

    def __init__(self, scheduler: Scheduler, send: Callable[[bytes], None], on_lost: Callable[[], None]) -> None:
        self._scheduler, self._send, self._on_lost = scheduler, send, on_lost
        self._session: int | None = None
        self.pending: list[Pending] = []  # oldest first

    def ask(self, request: Request, payload: bytes = b"", size: int = 0) -> None:
        """`size` is that of the request's own text."""
        older = [it for it in self.pending if it.request.operation is request.operation]
        if request.values is None:  # a quick action that is under way runs on, and what follows must wait for it
            self._drop([it for it in older if request.operation.slow or not (it.is_action and it.submitted)])
            return self._submit_actions()
        new = Pending(request, payload, size + len(payload))
        if len(self.pending) >= MOST_REQUESTS or sum(it.size for it in self.pending) + new.size > MOST_BYTES:
            return self._send(reply(request.serial, error=TOO_MANY))
        new.ticket = Ticket(partial(self._tell, new))
        self.pending.append(new)
        queued = {it: job.turn for it in older if (job := it.ticket.job) and job.worker is None}
        if not new.is_action:  # before the older ones go, so that a job which both want is not cancelled
            self._submit(new, turn=min(queued.values(), default=None))
        if request.operation.slow or not new.is_action:
            self._drop(older if request.operation.slow else list(queued))
        self._submit_actions()

    def close(self) -> None:
        self._drop(list(self.pending))
        if self._session is not None:
            self._scheduler.end_session(self._session)
            self._session = None

    def _submit(self, pending: Pending, turn: float | None = None) -> None:
        request, pending.submitted = pending.request, True
        if request.operation.per_session and self._session is None:
            self._session = self._scheduler.open_session(self._lose_session)
        session = self._session if request.operation.per_session else None
        values = request.values or {}
        self._scheduler.submit(pending.ticket, request.page, request.operation, values, pending.payload, session, turn)

    def _submit_actions(self) -> None:
        for pending in [it for it in self.pending if it.is_action]:
            if not pending.submitted:
                self._submit(pending)
            if not pending.request.operation.slow:
                break

    def _tell(self, pending: Pending, **content: Any) -> None:
        if pending not in self.pending:
            return
        if is_answer := "result" in content or "error" in content:
            so_far = self.pending[: self.pending.index(pending) + 1]
            self._drop([it for it in so_far if it.request.operation is pending.request.operation])
        self._send(reply(pending.request.serial, **content))
        if is_answer:
            self._submit_actions()

    def _drop(self, dropped: list[Pending]) -> None:
        self.pending = [it for it in self.pending if it not in dropped]
        for pending in dropped:
            self._scheduler.withdraw(pending.ticket)
            pending.payload = b""  # at once: its ticket and it refer to each other

    def _lose_session(self) -> None:
        self.close()
        self._on_lost()
