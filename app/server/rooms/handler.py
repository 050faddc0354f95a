"""A host's or a member's socket. Its first message says which it is.

A host sends    {secret, isNew}, and then {version, state}, {receipts: {member: text}} or {end}.
She is sent     {code}, and then {answers: {member: text}}, and {isCutOff} at each heartbeat.
A member sends  {code, member, room}, where room is the fingerprint if it knows one, and then {answer}.
It is sent      {room, version, state} and {receipt}, or {status: "waiting"} while the host is unheard of.
Either is sent  {status} before it is turned away.
"""

import asyncio
import re
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import orjson
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..origins import is_allowed
from . import limits
from .pacing import RateLimit
from .registry import Refusal
from .room import Room

if TYPE_CHECKING:
    from ..site import Site

PING, ALIVE = "ping", b"{}"
DONE, AGAINST_RULES, RESTART, TRY_AGAIN_LATER = 1000, 1008, 1012, 1013  # WebSocket close codes
LONGEST_FROM_MEMBER = 3 * limits.LONGEST_ANSWER  # an answer is JSON within JSON, which can double it
MOST_UNCONFIRMED = 32 << 10  # bytes
CONFIRM = b"read?"
SECRET, MEMBER, FINGERPRINT = map(re.compile, ["[0-9a-f]{64}", "[0-9a-f]{16}", "([0-9a-f]{64})?"])


def _is_short(text: object, longest: int) -> bool:
    return isinstance(text, str) and len(text) <= longest


def _ignore_failure(sending: asyncio.Future[None]) -> None:
    if not sending.cancelled():
        sending.exception()  # a phone that has left is nothing to log


class RoomHandler(WebSocketHandler):
    def initialize(self, site: "Site") -> None:
        self.site, self.rooms = site, site.rooms
        self.room: Room | None = None
        self.member, self.rate = "", RateLimit(limits.MEMBER_RATE)
        self.is_behind, self.unconfirmed = False, 0
        self.held: dict[str, bytes] = {}

    def check_origin(self, origin: str) -> bool:
        return is_allowed(origin, self.request.host, self.site.options.allow_origin)

    def open(self, *args: Any, **kwargs: Any) -> None:
        if self.site.is_out_of_files:
            return self.end(TRY_AGAIN_LATER, "busy")
        self.site.room_sockets.add(self)
        self.set_nodelay(True)
        self.put("alive", ALIVE)
        asyncio.get_running_loop().call_later(limits.GREETING_WAIT, self._end_if_silent)

    def _end_if_silent(self) -> None:
        if not self.room:
            self.end(AGAINST_RULES, "no greeting")

    def on_message(self, message: str | bytes) -> Awaitable[None] | None:
        if self not in self.site.room_sockets:  # it is closing
            return None
        if not self.rate.allows():
            self.end(AGAINST_RULES, "too fast")
        elif message == PING:
            self.put("alive", ALIVE)
        else:
            with self._refusing():
                if self.room and self.room.host is self:
                    self._hear_host(self.room, orjson.loads(message))
                elif len(message) > LONGEST_FROM_MEMBER:
                    raise ValueError
                elif self.room:
                    self._hear_member(self.room, orjson.loads(message))
                else:
                    return self._greet(message)  # Tornado reads no more until this is done
        return None

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.dismiss(*refusal.args)
        except ValueError:
            self.end(AGAINST_RULES, "malformed or too long")

    async def _greet(self, message: str | bytes) -> None:
        with self._refusing():
            match orjson.loads(message):
                case {"secret": str(secret), "isNew": bool(is_new)} if SECRET.fullmatch(secret):
                    await self._admit_host(secret, is_new)
                case {"code": str(code), "member": str(member), "room": str(fingerprint)} if MEMBER.fullmatch(
                    member
                ) and FINGERPRINT.fullmatch(fingerprint):
                    self._admit_member(code, member, fingerprint)
                case _:
                    raise ValueError

    async def _admit_host(self, secret: str, is_new: bool) -> None:
        fingerprint, code = await self.rooms.identify(secret)
        if self in self.site.room_sockets:
            self.room, self.rate = self.rooms.host(fingerprint, code, is_new, self), RateLimit(limits.HOST_RATE)

    def _admit_member(self, code: str, member: str, fingerprint: str) -> None:
        if len(self.site.room_sockets) > limits.SOCKETS_PER_VISITOR * self.site.options.max_visitors:
            return self.end(TRY_AGAIN_LATER, "busy")
        self.room, self.member = self.rooms.find(code, fingerprint), member
        self.room.join(member, self)

    def _hear_host(self, room: Room, content: object) -> None:
        match content:
            case {"version": int(version), "state": state} if _is_short(state, limits.LONGEST_STATE):
                room.merge(replace(room.record, version=version, state=state))
                room.announce()
            case {"receipts": dict(receipts)} if len(receipts) <= limits.ANSWERS_IN_A_BATCH and all(
                MEMBER.fullmatch(member) and _is_short(receipt, 2 * limits.LONGEST_ANSWER)
                for member, receipt in receipts.items()
            ):
                self.rooms.replicas.publish({"room": room.fingerprint, "receipts": receipts})
                room.pass_receipts(receipts)
            case {"end": True}:
                room.merge(replace(room.record, has_ended=True))
                room.announce()
            case _:
                raise ValueError

    def _hear_member(self, room: Room, content: object) -> None:
        match content:
            case {"answer": answer} if _is_short(answer, limits.LONGEST_ANSWER):
                room.answer(self.member, answer)
            case _:
                raise ValueError

    def put(self, kind: str, message: bytes) -> None:
        """A browser that is behind is sent only the newest message of each kind, once it has caught up.

        The system's and a proxy's buffers would hide a slow link, so catching up is told by the answer to a ping.
        """
        if self.is_behind:
            self.held[kind] = message
            return
        with suppress(WebSocketClosedError):
            self.write_message(message).add_done_callback(_ignore_failure)
            self.unconfirmed += len(message)
            if self.unconfirmed > MOST_UNCONFIRMED:
                self.is_behind = True
                self.ping(CONFIRM)

    def on_pong(self, data: bytes) -> None:
        if data == CONFIRM:
            held, self.held, self.is_behind, self.unconfirmed = self.held, {}, False, 0
            for kind, message in held.items():
                self.put(kind, message)

    def dismiss(self, status: str) -> None:
        self.is_behind = False
        self.put("status", orjson.dumps({"status": status}))
        self.end(DONE, status)

    def ask_to_reconnect(self) -> None:
        self.end(RESTART, "restart")

    def end(self, code: int, reason: str) -> None:
        self.on_close()  # Tornado calls it only once the other side has agreed
        self.close(code, reason)

    def on_close(self) -> None:
        self.site.room_sockets.discard(self)
        if self.room:
            self.room.leave(self.member, self)
