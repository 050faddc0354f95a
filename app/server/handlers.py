"""What each address answers."""

import asyncio
import zlib
from functools import lru_cache
from typing import Any

from tornado.web import HTTPError, RequestHandler

from ..course import in_use
from ..framework.page import Page
from ..framework.qr import qr_svg
from ..framework.rendering import Shell
from ..framework.static_files import static_files
from .site import Site

LONGEST_QR = 800  # bytes
WAIT_FOR_OUTPUTS = 0.5  # seconds
WAIT_WHEN_FULL = 5  # as the page's socket will be refused, it can draw only what comes with it
GZIP = 31  # zlib's name for the format


@lru_cache(16)
def _gzip_begun(start: str) -> tuple[bytes, Any]:
    compressor = zlib.compressobj(wbits=GZIP)
    return compressor.compress(start.encode()) + compressor.flush(zlib.Z_SYNC_FLUSH), compressor


@lru_cache(16)
def _gzipped(start: str, rest: str) -> bytes:
    """A page's start is the same for everyone, and its rest for a class that follows one link."""
    begun, compressor = _gzip_begun(start)
    compressor = compressor.copy()
    return begun + compressor.compress(rest.encode()) + compressor.flush()


class Handler(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("X-Content-Type-Options", "nosniff")

    def head(self, *args: str) -> Any:
        return self.get(*args)

    def agree_on_gzip(self) -> bool:
        self.set_header("Vary", "Accept-Encoding")
        if agreed := "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
        return agreed

    def log_exception(self, typ: Any, value: Any, tb: Any) -> None:
        if not isinstance(value, HTTPError):
            super().log_exception(typ, value, tb)


class PageHandler(Handler):
    """A page with its link's settings and its quick outputs, so that it draws before any socket opens."""

    def initialize(self, page: Page, site: Site) -> None:
        self.page, self.site = page, site

    async def shell(self, set_name: str | None) -> Shell:
        return await self.site.shell(self.page, set_name)

    async def get(self) -> None:
        course = in_use()
        if not (self.page.path or self.request.query) and course.home is not self.page:
            return self.redirect(f"./{course.home.path}")
        settings, notes = self.page.settings.from_link(self.request.query)
        shell = await self.shell(course.set_in(settings, notes))
        seconds = WAIT_WHEN_FULL if self.site.is_full else WAIT_FOR_OUTPUTS
        updates = await self.site.updates(self.page, settings, seconds)
        shared_at = next(iter(self.site.options.shared_at), None)
        html = shell.html(updates, settings=settings.to_browser(), notes=notes, sharedAt=shared_at)
        self.set_header("Cache-Control", "no-cache")
        self.write(_gzipped(shell.before, html[len(shell.before) :]) if self.agree_on_gzip() else html)


class StaticHandler(Handler):
    def get(self, version: str, name: str) -> None:
        static = static_files()
        if name not in static.files:
            raise HTTPError(404)
        file = static.files[name]
        self.set_header("Content-Type", file.media_type)
        # During an upgrade an old replica may be asked for a new file; that answer must not stick.
        self.set_header("Cache-Control", "max-age=31536000, immutable" if version == static.version else "no-store")
        self.write(file.gzipped if self.agree_on_gzip() else file.plain)

    def compute_etag(self) -> None:
        return None


class QrHandler(Handler):
    async def get(self) -> None:
        link = self.get_query_argument("link")
        if len(link.encode()) > LONGEST_QR:
            raise HTTPError(414)
        self.set_header("Content-Type", "image/svg+xml")
        self.write(await asyncio.to_thread(qr_svg, link))


class HealthHandler(Handler):
    """Answers once the first page is built and a worker has computed it, so that a rollout waits for that."""

    def initialize(self, site: Site) -> None:
        self.site = site

    async def get(self) -> None:
        await self.site.has_started.wait()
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
