"""Accepting connections without running out of files. Each connection is one, and a browser keeps seven open."""

import socket
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPConnection, HTTPMessageDelegate
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.iostream import IOStream
from tornado.netutil import add_accept_handler

IDLE_SECONDS = 10  # for which a connection may wait for its next request
IDLE_SECONDS_WHEN_FULL = 0.2
EXTRA_FOR_FIRST = 2  # seconds. A browser repeats a request that finds its connection closed, unless that was new
STALLED_SECONDS = 120  # for which one request may last
BACKLOG = 4096
LARGEST_BUFFER = 2 << 20  # bytes received, and not yet handled


def raise_file_limit(wanted: int) -> int:
    """As near to `wanted` as the system allows. Returns how many files may then be open."""
    if sys.platform == "win32":
        return 512  # the most sockets that select() takes there
    import resource

    soft, hard = (wanted if it == resource.RLIM_INFINITY else it for it in resource.getrlimit(resource.RLIMIT_NOFILE))
    limit = min(wanted, hard)
    while limit > soft:
        with suppress(ValueError, OSError):  # macOS has a further limit, which it does not report
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
            return limit
        limit //= 2
    return soft


def _is_idle(stream: IOStream) -> bool:
    """It waits for a request, and none has come that a busy event loop has yet to read."""
    try:
        return stream.reading() and not stream.closed() and not stream.socket.recv(1, socket.MSG_PEEK)
    except OSError:
        return True


class Listener(HTTPServer):
    """Holds at most `room` connections. When it is full it closes idle ones, and newcomers wait in the backlog."""

    def initialize(self, *args: Any, room: int, on_made: Callable[["Listener"], None], **kwargs: Any) -> None:  # type: ignore[override]
        super().initialize(*args, **kwargs)
        self.room = room
        self.listening: list[socket.socket] = []
        self.pauses: list[Callable[[], None]] = []
        self.streams: set[IOStream] = set()  # visitors' sockets too
        self.awaited_since: dict[Any, float] = {}  # when each HTTP connection began to wait for its present request
        PeriodicCallback(lambda: self.close_idle(IDLE_SECONDS), 1000).start()
        on_made(self)

    def add_sockets(self, sockets: Iterable[socket.socket]) -> None:
        self.listening = list(sockets)
        for listening in self.listening:
            listening.listen(BACKLOG)
        self.accept_if_room()

    def stop(self) -> None:
        self.pause()
        while self.listening:
            self.listening.pop().close()

    def accept(self, connection: socket.socket, address: Any) -> None:
        self.streams.add(stream := IOStream(connection, max_buffer_size=LARGEST_BUFFER))
        self.handle_stream(stream, address)
        if len(self.streams) >= self.room:
            self.pause()
            IOLoop.current().add_callback(self.accept_if_room)

    def pause(self) -> None:
        while self.pauses:
            self.pauses.pop()()

    def accept_if_room(self) -> None:
        self.close_idle(IDLE_SECONDS_WHEN_FULL)
        if len(self.streams) < self.room:
            self.pauses = [add_accept_handler(listening, self.accept) for listening in self.listening]
        else:
            IOLoop.current().call_later(0.02, self.accept_if_room)

    def close_idle(self, seconds: float) -> None:
        now = time.monotonic()
        for connection, since in list(self.awaited_since.items()):
            if now - since > STALLED_SECONDS or (now - since > seconds and _is_idle(connection.stream)):
                connection.stream.close()
        self.streams = {stream for stream in self.streams if not stream.closed()}

    def start_request(self, server_conn: object, request_conn: HTTPConnection) -> HTTPMessageDelegate:
        is_first = server_conn not in self.awaited_since
        self.awaited_since[server_conn] = time.monotonic() + EXTRA_FOR_FIRST * is_first
        return super().start_request(server_conn, request_conn)

    def on_close(self, server_conn: object) -> None:
        """Also called when a connection becomes a visitor's socket."""
        self.awaited_since.pop(server_conn, None)
        super().on_close(server_conn)
