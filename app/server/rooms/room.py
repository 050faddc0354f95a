"""One room, as one replica sees it: what all replicas know of it, and the sockets that are connected here."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Protocol

import orjson

from .limits import ANSWERS_IN_A_BATCH, HEARTBEAT, LIFETIME, LONGEST_ABSENCE, MOST_MEMBERS
from .pacing import Throttle


class Peer(Protocol):
    is_behind: bool

    def put(self, kind: str, message: bytes) -> None: ...
    def dismiss(self, status: str) -> None: ...


@dataclass
class Record:
    """Replicas send each other these, and agree in whatever order they arrive."""

    code: str = ""  # until its host has been heard from, a room is only phones that wait for her
    opened_at: float = field(default_factory=time.time)
    hosted_at: float = field(default_factory=time.time)
    version: int = 0
    state: str = "null"
    has_ended: bool = False


class Room:
    def __init__(self, fingerprint: str, publish: Callable[[dict[str, Any]], None]) -> None:
        self.fingerprint, self.record = fingerprint, Record()
        self.host: Peer | None = None
        self.members: dict[str, set[Peer]] = {}  # a member has a socket for each tab
        self._publish = publish
        self._for_replicas: dict[str, str] = {}  # each member's latest answer
        self._for_host: dict[str, str] = {}
        self._answers_due, self._state_due = Throttle(self._send_answers), Throttle(self._send_state)

    @property
    def is_in_use(self) -> bool:
        """Its host is connected to some replica, or its members are waiting for her here."""
        record = self.record
        is_hosted = time.time() - record.hosted_at < 3 * HEARTBEAT
        return bool(record.code) and not record.has_ended and (is_hosted or bool(self.members))

    @property
    def has_expired(self) -> bool:
        now, record = time.time(), self.record
        return now - record.opened_at > LIFETIME or (now - record.hosted_at > LONGEST_ABSENCE and not record.has_ended)

    def announce(self) -> None:
        self._publish({"room": self.fingerprint, "record": self.record})

    def merge(self, other: Record) -> None:
        record = self.record
        if not record.code:  # phones that waited give it no claim to its code
            record.code, record.opened_at = other.code, other.opened_at
            self._state_due.ask()
        record.opened_at = min(record.opened_at, other.opened_at)
        record.hosted_at = max(record.hosted_at, other.hosted_at)
        if other.version > record.version:
            record.version, record.state = other.version, other.state
            self._state_due.ask()
        if other.has_ended:
            record.has_ended, record.state = True, "null"
            self.dismiss_all()

    def dismiss_all(self) -> None:
        for peer in filter(None, [self.host, *self._member_sockets()]):
            peer.dismiss("ended")

    def join(self, member: str, peer: Peer) -> None:
        if self.record.has_ended:
            return peer.dismiss("ended")
        if member not in self.members and len(self.members) >= MOST_MEMBERS:
            return peer.dismiss("full")
        self.members.setdefault(member, set()).add(peer)
        peer.put("state", self._state_message())

    def leave(self, member: str, peer: Peer) -> None:
        if self.host is peer:
            self.host = None
        elif member in self.members:
            self.members[member].discard(peer)
            if not self.members[member]:
                del self.members[member]

    def answer(self, member: str, answer: str) -> None:
        self._for_replicas[member] = answer
        self.pass_answers({member: answer})

    def pass_answers(self, answers: dict[str, str]) -> None:
        """With no host to take them they are dropped: a phone repeats its answer until it has her receipt."""
        if self.host and len(self._for_host) < 2 * MOST_MEMBERS:
            self._for_host |= answers
        self._answers_due.ask()

    def pass_receipts(self, receipts: dict[str, str]) -> None:
        for member, receipt in receipts.items():
            for peer in self.members.get(member, ()):
                peer.put("receipt", orjson.dumps({"receipt": receipt}))

    def _send_answers(self) -> None:
        if self._for_replicas:
            self._publish({"room": self.fingerprint, "answers": self._for_replicas})
            self._for_replicas = {}
        while self._for_host and self.host and not self.host.is_behind:
            members = list(islice(self._for_host, ANSWERS_IN_A_BATCH))
            self.host.put("answers", orjson.dumps({"answers": {it: self._for_host.pop(it) for it in members}}))
        if not self.host:
            self._for_host.clear()
        elif self._for_host:
            self._answers_due.ask()

    def _member_sockets(self) -> list[Peer]:
        return [peer for tabs in self.members.values() for peer in tabs]

    def _state_message(self) -> bytes:
        if not (record := self.record).code:
            return orjson.dumps({"status": "waiting"})
        return orjson.dumps({"room": self.fingerprint, "version": record.version, "state": record.state})

    def _send_state(self) -> None:
        message = self._state_message()
        for peer in self._member_sockets():
            peer.put("state", message)
