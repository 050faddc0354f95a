"""What each address answers."""

import asyncio
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

import segno
from bokeh.server.util import check_allowlist
from bokeh.util.token import generate_jwt_token, generate_session_id
from panel.io.server import WSHandler
from tornado.web import HTTPError, RequestHandler

from ..answers import answer, pool_for, remembered
from ..page import Page
from ..render import page_html
from ..static_files import static_files
from .options import Options
from .visit import VISITS, Visit

LONGEST_QR = 800  # bytes
NOT_ALLOWED, TRY_AGAIN_LATER = 1008, 1013  # WebSocket close codes


class Handler(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("X-Content-Type-Options", "nosniff")

    def head(self, *args: str) -> Any:
        return self.get(*args)

    def log_exception(self, typ: Any, value: Any, tb: Any) -> None:
        if not isinstance(value, HTTPError):
            super().log_exception(typ, value, tb)


class PageHandler(Handler):
    """A page with its link's view and, where they are quick, the first results: it draws before any socket opens."""

    def initialize(self, page: Page, room: str | None) -> None:
        self.page, self.room = page, room

    async def get(self) -> None:
        view, notes = self.page.view.from_link(self.request.query)
        parts = {}
        for name, task in self.page.parts.items():
            values = task.values_in(view)
            result = remembered(task, values)
            if result is None and not task.slow and not task.private:
                compute = partial(answer, task, values, remember=True)
                with suppress(Exception):  # the page then asks on its socket, where errors are shown and logged
                    result = await asyncio.get_running_loop().run_in_executor(pool_for(task), compute)
            if result is not None:
                parts[name] = result
        self.set_header("Cache-Control", "no-cache")
        self.write(page_html(self.page, parts, view=view.to_browser(), notes=notes, room=self.room))


class StaticHandler(Handler):
    def get(self, version: str, name: str) -> None:
        static = static_files()
        if name not in static.files:
            raise HTTPError(404)
        file = static.files[name]
        self.set_header("Content-Type", file.media_type)
        # During an upgrade an old replica may be asked for a new file; that answer must not stick.
        self.set_header("Cache-Control", "max-age=31536000, immutable" if version == static.version else "no-store")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(file.gzipped)
        else:
            self.write(file.plain)

    def compute_etag(self) -> None:
        return None


class QrHandler(Handler):
    async def get(self) -> None:
        link = self.get_query_argument("link")
        if len(link.encode()) > LONGEST_QR:
            raise HTTPError(414)
        code, image = await asyncio.to_thread(segno.make_qr, link, error="l"), BytesIO()
        code.save(image, kind="svg", omitsize=True, light="white")
        self.set_header("Content-Type", "image/svg+xml")
        self.write(image.getvalue())


class HealthHandler(Handler):
    def get(self) -> None:
        self.set_header("Content-Type", "text/plain")
        self.write("ok")


class RedirectHandler(Handler):
    """Pages refer to each other by relative links, so each has one address: /why, not /why/."""

    def initialize(self, to: str) -> None:
        self.to = to

    def get(self) -> None:
        self.redirect(self.to + f"?{self.request.query}" * bool(self.request.query))


class MissingHandler(Handler):
    def initialize(self, home: str) -> None:
        self.home = home

    def get(self) -> None:
        self.set_status(404)
        self.write(
            '<!doctype html><html lang="en"><title>No such page</title><h1>No such page</h1>'
            f'<p><a href="{self.home}">Go to the start of Shrinkage Lab</a>.</p>'
        )


class SocketHandler(WSHandler):
    """Panel's socket, with a new session for each connection, and a limit on how many there are."""

    def __init__(self, application: Any, request: Any, options: Options, visitors: set["SocketHandler"]) -> None:
        self.rules, self.visitors = options, visitors
        super().__init__(
            application, request, application_context=application._applications["/line"], bokeh_websocket_path=""
        )

    def check_origin(self, origin: str) -> bool:
        host = urlsplit(origin).netloc.lower()
        return host == self.request.host.lower() or check_allowlist(host, self.rules.allowed_hosts)

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        """Use a token of our own, so that none can expire, tie a visitor to one worker, or open another's session."""
        if "bokeh" not in subprotocols:
            return None
        return super().select_subprotocol(["bokeh", generate_jwt_token(generate_session_id())])

    def open(self, *args: Any, **kwargs: Any) -> None:
        if len(self.visitors) >= self.rules.visitors_per_worker:
            self.close(TRY_AGAIN_LATER, "busy")
            return
        self.visitors.add(self)
        self.set_nodelay(True)  # or Nagle's algorithm holds each small reply back for 40 ms
        super().open()

    async def _async_open(self, token: str) -> None:
        await super()._async_open(token)
        if self not in self.visitors:  # it closed while the session was being built, too early to release it
            self.on_close()

    def _visit(self) -> Visit | None:
        return VISITS.get(self.connection.session.document) if self.connection else None

    async def on_message(self, message: str | bytes) -> None:
        """Bokeh's messages are text. Bytes are a piece of an upload, sent bare because JSON would be slow."""
        if isinstance(message, str):
            await super().on_message(message)
        elif visit := self._visit():
            visit.payload = message

    async def _handle(self, message: Any) -> Any:
        """Bokeh would let a browser build anything in its document. Ours may only read it, and set the request."""
        match message.header["msgtype"], message.content:
            case ("PULL-DOC-REQ" | "SERVER-INFO-REQ", _) | (
                "PATCH-DOC",
                {"events": [{"kind": "ModelChanged", "attr": "request", "new": str()}]},
            ):
                return await super()._handle(message)
        self.close(NOT_ALLOWED, "not a request")
        return None

    def on_close(self) -> None:
        self.visitors.discard(self)
        if visit := self._visit():
            visit.end()
        super().on_close()
