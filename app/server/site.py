"""What the front's handlers share: the built pages, the scheduler, the rooms, and who is connected."""

import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from ..course import PAGES, Course, shell
from ..framework.page import Page
from ..framework.rendering import Shell
from ..framework.settings import Settings
from .jobs import Ticket
from .options import ServerOptions
from .rooms.registry import Rooms
from .scheduler import Scheduler

if TYPE_CHECKING:
    from .connection import SocketHandler
    from .rooms.handler import RoomHandler


class Site:
    def __init__(self, options: ServerOptions, scheduler: Scheduler, most_sockets: int) -> None:
        self.options, self.scheduler, self.most_sockets = options, scheduler, most_sockets
        self.rooms = Rooms(options.redis)
        self.room_sockets: set[RoomHandler] = set()
        self.visitors: set[SocketHandler] = set()
        self.has_started = asyncio.Event()
        self._builder = ThreadPoolExecutor(1)  # a page takes some tenths of a second to build
        self._shells: dict[tuple[Page, str | None], asyncio.Future[Shell]] = {}

    @property
    def is_full(self) -> bool:
        return len(self.visitors) >= self.options.max_visitors or self.is_out_of_files

    @property
    def is_out_of_files(self) -> bool:
        return len(self.visitors) + len(self.room_sockets) >= self.most_sockets

    def change_course(self, course: Course) -> None:
        """Serve this course from now on: tell the workers, and forget all that was made from the old one."""
        course.install()
        self.scheduler.change_course(course)
        self._builder.submit(shell.cache_clear)  # after any page that is being built from the old course
        self._shells.clear()

    async def shell(self, page: Page, set_name: str | None = None) -> Shell:
        if (key := (page, set_name)) not in self._shells:
            self._shells[key] = asyncio.wrap_future(self._builder.submit(shell, *key))
        return await self._shells[key]

    async def updates(self, page: Page, settings: Settings, seconds: float | None) -> dict[str, bytes]:
        """The page's outputs that are cached, or are quick and done in time. It asks for the rest on its socket."""
        updates: dict[str, bytes] = {}
        tickets: dict[str, Ticket] = {}
        all_answered = asyncio.Event()

        def tell(name: str, result: bytes | None = None, **content: Any) -> None:
            if result is not None:
                updates[name] = result
            if not any(ticket.job for ticket in tickets.values()):
                all_answered.set()

        for name, output in page.outputs.items():
            values = output.values_in(settings)
            if (result := self.scheduler.cached(output, values)) is not None:
                updates[name] = result
            elif not output.per_session and (seconds is None or not output.slow):
                tickets[name] = Ticket(partial(tell, name))
                self.scheduler.submit(tickets[name], page, output, values)
        if tickets:
            with suppress(TimeoutError):
                await asyncio.wait_for(all_answered.wait(), seconds)
        for ticket in tickets.values():
            self.scheduler.withdraw(ticket)
        return dict(sorted(updates.items()))  # in one order, so that equal pages are equal bytes

    async def prepare(self, page: Page) -> None:
        """Build the page, and cache all that it shows with no settings given."""
        await asyncio.gather(self.shell(page), self.updates(page, page.settings(), None))

    async def warm_up(self) -> None:
        """One page at a time, so that one which a visitor asks for is built next."""
        for page in PAGES.values():
            await self.prepare(page)
        gc.collect()
        gc.freeze()  # later collections skip all that is loaded by now
