"""One visitor's socket: requests come in, and replies go out. Binary messages are the next request's bytes."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event
from typing import Any
from urllib.parse import urlsplit

from bokeh.server.util import check_allowlist
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..course import PAGES
from ..framework.cache import Cache, key_of
from ..framework.operations import Operation
from ..framework.requests import BadRequest, Request, explain, read_request, reply
from ..framework.session import Session
from ..framework.wire import to_json
from .options import ServerOptions

PROGRESS_EVERY = 0.1  # seconds
LARGEST_PAYLOAD = 4 << 20
PING, ALIVE = "ping", b"{}"
TOO_BIG, TRY_AGAIN_LATER = 1009, 1013  # WebSocket close codes

cache = Cache()
pools = {(slow, own): ThreadPoolExecutor(2 if slow else 4) for slow in (False, True) for own in (False, True)}


class Unwanted(Exception):
    """Raised inside an operation that was cancelled or replaced."""


class SocketHandler(WebSocketHandler):
    def initialize(self, options: ServerOptions, visitors: set["SocketHandler"]) -> None:
        self.rules, self.visitors = options, visitors
        self.session, self.payload = Session(), bytearray()
        self.unwanted: dict[Operation[..., Any], Event] = {}
        self.tasks: set[asyncio.Task[None]] = set()

    def check_origin(self, origin: str) -> bool:
        host = urlsplit(origin).netloc.lower()
        return host == self.request.host.lower() or check_allowlist(host, self.rules.allowed_hosts)

    def open(self, *args: Any, **kwargs: Any) -> None:
        if len(self.visitors) >= self.rules.max_visitors:
            return self.close(TRY_AGAIN_LATER, "busy")
        self.visitors.add(self)
        self.set_nodelay(True)  # or Nagle's algorithm holds each small reply back for 40 ms
        self.send(ALIVE)

    def send(self, message: bytes) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(message)

    def on_message(self, message: str | bytes) -> None:
        if isinstance(message, bytes):
            self.payload += message
            if len(self.payload) > LARGEST_PAYLOAD:
                return self.close(TOO_BIG, "too long")
        if isinstance(message, bytes) or message == PING:
            return self.send(ALIVE)  # on a slow link, this is how the page knows that its bytes are arriving
        payload, self.payload = bytes(self.payload), bytearray()
        try:
            request = read_request(message, PAGES)
        except BadRequest as bad:
            return self.send(bad.reply)
        if earlier := self.unwanted.pop(request.operation, None):
            earlier.set()
        if request.values is not None:
            unwanted = self.unwanted[request.operation] = Event()
            self.tasks.add(task := asyncio.create_task(self.answer(request, request.values, payload, unwanted)))
            task.add_done_callback(self.tasks.discard)

    async def answer(self, request: Request, values: dict[str, Any], payload: bytes, unwanted: Event) -> None:
        operation, loop, last_sent = request.operation, asyncio.get_running_loop(), time.monotonic()

        def progress(fraction: float) -> None:
            nonlocal last_sent
            if unwanted.is_set():
                raise Unwanted
            if time.monotonic() - last_sent > PROGRESS_EVERY:
                last_sent = time.monotonic()
                loop.call_soon_threadsafe(self.send, reply(request.serial, progress=float(fraction)))

        def compute() -> bytes:
            if unwanted.is_set():
                raise Unwanted
            return to_json(operation.run(values, self.session, progress, payload))

        try:
            if (result := cache.get(key := key_of(operation, values))) is None:
                result = await loop.run_in_executor(pools[operation.slow, operation.per_session], compute)
                cache.put(key, result)
            self.send(reply(request.serial, result=result))
        except Unwanted:
            pass
        except Exception as error:
            self.send(reply(request.serial, error=explain(error, operation)))

    def on_close(self) -> None:
        self.visitors.discard(self)
        for unwanted in self.unwanted.values():
            unwanted.set()
        self.session.close()
