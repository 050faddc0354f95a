"""What the phones in a live room fetch. A whole class asks for the same thing at once, so each is made only once."""

import asyncio
import gzip
import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import Any

import orjson
from tornado.web import HTTPError

from ..course import PAGES, Course, in_use, pages, polls
from ..framework.errors import UserError
from ..framework.rendering import Shell
from ..framework.wire import to_json
from .handlers import Handler, PageHandler
from .site import Site

LONGEST_DRAW = 1000  # characters of JSON

_maker = ThreadPoolExecutor(1)


@lru_cache(128)
def _making(make: Callable[..., Any], course: Course, *args: Any) -> Future[Any]:
    return _maker.submit(make, course, *args)


async def _made(make: Callable[..., Any], *args: Any) -> Any:
    return await asyncio.wrap_future(_making(make, in_use(), *args))


def _join_page(course: Course, depth: int) -> bytes:
    return gzip.compress(pages.join_page(course, depth).encode())


def _poll(course: Course, source: str, name: str, given: str, is_revealed: bool) -> bytes | None:
    try:
        content = (polls.answer if is_revealed else polls.prompt)(course, source, name, orjson.loads(given))
    except (UserError, orjson.JSONDecodeError):
        return None
    return gzip.compress(to_json(content))


class _MadeHandler(Handler):
    def send(self, gzipped: bytes) -> None:
        self.set_header("Cache-Control", "no-cache")
        self.write(gzipped if self.agree_on_gzip() else gzip.decompress(gzipped))


class JoinHandler(_MadeHandler):
    """The same page for every code, so it tells nobody which rooms exist."""

    async def get(self, after: str) -> None:
        self.send(await _made(_join_page, after.count("/")))


class PollHandler(_MadeHandler):
    async def get(self, source: str, name: str, revealed: str) -> None:
        given = self.get_query_argument("given", "{}")
        if len(given) > LONGEST_DRAW or not (content := await _made(_poll, source, name, given, bool(revealed))):
            raise HTTPError(404)
        self.set_header("Content-Type", "application/json")
        self.send(content)


class FiguresHandler(PageHandler):
    """A chapter's stages alone, with none of its text, questions or scenes."""

    async def shell(self, set_name: str | None) -> Shell:
        return await _made(pages.figures_page, self.page)


def routes(site: Site) -> list[Any]:
    join = re.escape(site.options.prefix) + "/(?i:join)"
    chapters = [page for page in PAGES.values() if page.name != "quiz"]
    return [
        *((f"{join}/figures/{page.name}", FiguresHandler, {"page": page, "site": site}) for page in chapters),
        (join + r"/(scene|question)/([\w-]{1,60})(/answer|)", PollHandler),
        (join + r"(|/|/[^/]+/?)", JoinHandler),
    ]
