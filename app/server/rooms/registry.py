"""Every room that this replica knows of, by its fingerprint."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import orjson

from .codes import code_of, fingerprint_of
from .limits import HEARTBEAT, MOST_REMEMBERED, MOST_ROOMS
from .replicas import Replicas
from .room import Peer, Record, Room


class Refusal(Exception):
    """Its argument is the status that the browser is given."""


class Rooms:
    def __init__(self, redis_url: str = "") -> None:
        self.rooms: dict[str, Room] = {}
        self.replicas = Replicas(redis_url, self._hear, self._meet)
        self._hasher = ThreadPoolExecutor(1)
        self._places_to_wait = asyncio.Semaphore(MOST_ROOMS)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.replicas.run())
            while True:
                await asyncio.sleep(HEARTBEAT)
                self.sweep()

    def sweep(self) -> None:
        for room in list(self.rooms.values()):
            if room.host:
                room.host.put("isCutOff", orjson.dumps({"isCutOff": self.replicas.are_out_of_reach}))
                room.record.hosted_at = time.time()
                room.announce()
            if room.has_expired or not (room.record.code or room.members):
                room.dismiss_all()
                del self.rooms[room.fingerprint]
        unused = [room for room in self.rooms.values() if not (room.host or room.members)]
        unused.sort(key=lambda room: room.record.hosted_at, reverse=True)
        for room in unused[MOST_REMEMBERED:]:
            del self.rooms[room.fingerprint]

    async def identify(self, secret: str) -> tuple[str, str]:
        """The fingerprint and the code of the room that this secret opens."""
        fingerprint = fingerprint_of(secret)
        if fingerprint in self.rooms and (code := self.rooms[fingerprint].record.code):
            return fingerprint, code
        if self._places_to_wait.locked():
            raise Refusal("busy")
        async with self._places_to_wait:
            return fingerprint, await asyncio.wrap_future(self._hasher.submit(code_of, fingerprint))

    def host(self, fingerprint: str, code: str, is_new: bool, peer: Peer) -> Room:
        holder = self._with_code(code)
        if is_new and holder and holder.fingerprint != fingerprint:
            raise Refusal("taken")
        room = self._room(fingerprint)
        if room.record.has_ended:
            raise Refusal("ended")
        if not room.is_in_use and sum(it.is_in_use for it in self.rooms.values()) >= MOST_ROOMS:
            raise Refusal("full")
        if room.host:
            room.host.dismiss("offline")  # her last page, whose socket may not have closed yet
        room.host = peer
        room.merge(Record(code))
        room.announce()
        peer.put("code", orjson.dumps({"code": code}))
        return room

    def find(self, code: str, fingerprint: str) -> Room:
        """A phone that has been in a room names its fingerprint, and so never enters another that has its code."""
        if fingerprint:
            return self._room(fingerprint)
        if room := self._with_code(code.upper()):
            return room
        raise Refusal("waiting" if self.replicas.are_out_of_reach else "unknown")

    def _with_code(self, code: str) -> Room | None:
        claimants = (room for room in self.rooms.values() if code and room.record.code == code)
        return min(claimants, key=lambda room: room.record.opened_at, default=None)

    def _room(self, fingerprint: str) -> Room:
        if fingerprint not in self.rooms:
            self.rooms[fingerprint] = Room(fingerprint, self.replicas.publish)
        return self.rooms[fingerprint]

    def _meet(self) -> None:
        self.replicas.publish({"arrived": True})
        self._announce_all()

    def _announce_all(self) -> None:
        for room in self.rooms.values():
            if room.record.code:
                room.announce()

    def _hear(self, event: dict[str, Any]) -> None:
        match event:
            case {"arrived": True}:
                self._announce_all()
            case {"room": fingerprint, "record": record}:
                self._room(fingerprint).merge(Record(**record))
            case {"room": fingerprint, "answers": answers} if fingerprint in self.rooms:
                self.rooms[fingerprint].pass_answers(answers)
            case {"room": fingerprint, "receipts": receipts} if fingerprint in self.rooms:
                self.rooms[fingerprint].pass_receipts(receipts)
