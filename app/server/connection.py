"""One visitor's socket: requests come in, and replies go out. Binary messages are the next request's bytes."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..course import PAGES
from ..framework.requests import BadRequest, read_request
from .client import Client
from .origins import is_allowed
from .site import Site

LARGEST_MESSAGE = 1 << 20  # bytes
LARGEST_PAYLOAD = 4 << 20
MOST_UNREAD = 16 << 20
COST_OF_A_MESSAGE = 1 << 10  # bytes that even the shortest takes while it waits to be sent
QUIET_AFTER = 0.5  # seconds. Between two pieces of an upload nothing is pending, but the visitor is not done
PING, ALIVE = "ping", b"{}"
NOT_READING, TOO_BIG, RESTART, TRY_AGAIN_LATER = 1008, 1009, 1012, 1013  # WebSocket close codes


class SocketHandler(WebSocketHandler):
    def initialize(self, site: Site) -> None:
        self.site, self.client = site, Client(site.scheduler, self.send, self.ask_to_reconnect)
        self.payload, self.unread, self.active_at = bytearray(), 0, 0.0

    def check_origin(self, origin: str) -> bool:
        return is_allowed(origin, self.request.host, self.site.options.allow_origin)

    def open(self, *args: Any, **kwargs: Any) -> None:
        if self.site.is_full:
            return self.end(TRY_AGAIN_LATER, "busy")
        self.site.visitors.add(self)
        self.set_nodelay(True)  # or Nagle's algorithm holds each small reply back for 40 ms
        self.send(ALIVE)

    def on_message(self, message: str | bytes) -> None:
        if self not in self.site.visitors:  # it is closing
            return
        if message == PING:
            return self.send(ALIVE)
        self.active_at = time.monotonic()
        if isinstance(message, bytes):
            self.payload += message
            if len(self.payload) > LARGEST_PAYLOAD:
                return self.end(TOO_BIG, "too long")
            return self.send(ALIVE)  # on a slow link, this is how the page knows that its bytes are arriving
        payload, self.payload = bytes(self.payload), bytearray()
        try:
            self.client.ask(read_request(message, PAGES), payload, len(message))
        except BadRequest as bad:
            self.send(bad.reply)

    def send(self, message: bytes) -> None:
        if self.unread > MOST_UNREAD:
            return self.end(NOT_READING, "not reading")
        with suppress(WebSocketClosedError):
            size = len(message) + COST_OF_A_MESSAGE
            self.write_message(message).add_done_callback(partial(self._sent, size))
            self.unread += size

    def _sent(self, size: int, sending: asyncio.Future[None]) -> None:
        self.unread -= size
        if not sending.cancelled():
            sending.exception()  # a visitor who has left is nothing to log

    @property
    def is_quiet(self) -> bool:
        return not (self.client.pending or self.unread) and time.monotonic() - self.active_at > QUIET_AFTER

    def ask_to_reconnect(self) -> None:
        self.end(RESTART, "restart")

    def end(self, code: int, reason: str) -> None:
        self.on_close()  # Tornado calls it only once the other side has agreed
        self.close(code, reason)

    def on_close(self) -> None:
        self.site.visitors.discard(self)
        self.client.close()
        self.payload.clear()
