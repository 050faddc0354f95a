"""What each address answers."""

import asyncio
from contextlib import suppress
from io import BytesIO
from typing import Any

import segno
from tornado.web import HTTPError, RequestHandler

from ..course import shell
from ..framework.cache import key_of
from ..framework.page import Page
from ..framework.static_files import static_files
from ..framework.wire import to_json
from .connection import cache, pools

LONGEST_QR = 800  # bytes


class Handler(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("X-Content-Type-Options", "nosniff")

    def head(self, *args: str) -> Any:
        return self.get(*args)

    def log_exception(self, typ: Any, value: Any, tb: Any) -> None:
        if not isinstance(value, HTTPError):
            super().log_exception(typ, value, tb)


class PageHandler(Handler):
    """A page with its link's settings and its quick outputs, so that it draws before any socket opens."""

    def initialize(self, page: Page, shared_at: str | None) -> None:
        self.page, self.shared_at = page, shared_at

    async def get(self) -> None:
        settings, notes = self.page.settings.from_link(self.request.query)
        updates = {}
        for name, output in self.page.outputs.items():
            values = output.values_in(settings)
            result = cache.get(key := key_of(output, values))
            if result is None and key and not output.slow:
                with suppress(Exception):  # the page then asks on its socket, where errors are shown and logged
                    update = await asyncio.get_running_loop().run_in_executor(pools[False, False], output.run, values)
                    cache.put(key, result := to_json(update))
            if result is not None:
                updates[name] = result
        self.set_header("Cache-Control", "no-cache")
        self.write(shell(self.page).html(updates, settings=settings.to_browser(), notes=notes, sharedAt=self.shared_at))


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
