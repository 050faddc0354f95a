"""The front process: Panel's server with our handlers, from its first page to its last reply."""

import asyncio
import logging
import re
import time
from dataclasses import replace
from typing import Any

from panel.io.server import get_server
from tornado.httpserver import HTTPServer

from ..course import PAGES
from . import handlers, joining
from .connection import LARGEST_MESSAGE, SocketHandler
from .listener import IDLE_SECONDS_WHEN_FULL, Listener, raise_file_limit
from .options import ServerOptions
from .rooms.handler import RoomHandler
from .scheduler import Scheduler
from .site import Site

log = logging.getLogger(__name__)

FILES_PER_VISITOR = 8
OWN_FILES, FILES_PER_WORKER = 32, 2
KEPT_FOR_PAGES = 48  # connections that sockets may not take, so that a page can load and say that the server is busy
DRAIN_SECONDS = 25


def _routes(site: Site) -> list[Any]:
    prefix = site.options.prefix
    home, shared = prefix + "/", {"site": site}
    root = re.escape(home)
    return [
        (root + r"static/(\w+)/(.+)", handlers.StaticHandler),  # first, as most requests are for these
        (root + "ws", SocketHandler, shared),
        (root + "ws/room", RoomHandler, shared),
        *((root + page.path, handlers.PageHandler, {"page": page, **shared}) for page in PAGES.values()),
        *((f"{root}{page.path}/", handlers.RedirectHandler, {"to": home + page.path}) for page in PAGES.values()),
        *joining.routes(site),
        (root + "qr", handlers.QrHandler),
        (f"(?:{root}|/)healthz", handlers.HealthHandler, shared),
        (f"(?:/|{re.escape(prefix)})", handlers.RedirectHandler, {"to": home}),
        (".*", handlers.MissingHandler, {"home": home}),
    ]


class Front:
    def __init__(self, options: ServerOptions, scheduler: Scheduler) -> None:
        own = OWN_FILES + FILES_PER_WORKER * options.workers
        files = raise_file_limit(own + KEPT_FOR_PAGES + FILES_PER_VISITOR * options.max_visitors)
        if (most := max(files - own - KEPT_FOR_PAGES, 1)) < options.max_visitors:
            log.warning("The system allows %d open files, which is room for %d visitors at a time", files, most)
            options = replace(options, max_visitors=most)
        self.site = Site(options, scheduler, most)
        made: list[Listener] = []
        HTTPServer.configure(Listener)
        server = get_server(
            {},
            extra_patterns=_routes(self.site),
            address=options.host,
            port=options.port,
            http_server_kwargs={"room": most + KEPT_FOR_PAGES, "on_made": made.append, "max_body_size": 1 << 16},
            location=False,
            websocket_max_message_size=LARGEST_MESSAGE,
            keep_alive_milliseconds=0,
            websocket_ping_interval=25,  # Tornado's pings, unlike Bokeh's, drop a visitor who has vanished
            log_function=lambda handler: None,
        )
        server.start()
        self.port, self._listener = server.port, made[0]

    async def drain(self) -> None:
        """Take nobody new, answer what was asked, and send each visitor on to another replica as they fall quiet."""
        self._listener.stop()
        deadline = time.monotonic() + DRAIN_SECONDS
        while time.monotonic() < deadline:
            for member in list(self.site.room_sockets):  # each says again whatever it was not answered
                member.ask_to_reconnect()
            for visitor in [it for it in self.site.visitors if it.is_quiet]:
                visitor.ask_to_reconnect()
            self._listener.close_idle(IDLE_SECONDS_WHEN_FULL)
            if not (self.site.visitors or self._listener.awaited_since):
                return
            await asyncio.sleep(0.05)
