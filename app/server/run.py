"""Starting and stopping the server."""

import asyncio
import gc
import logging
import os
import signal
import sys
import webbrowser
from threading import Thread
from typing import NoReturn

import segno

from ..course import PAGES
from ..course.watching import Source
from .messages import LOG_FORMAT
from .options import ServerOptions
from .scheduler import Scheduler


def _announce(options: ServerOptions, port: int | None) -> None:
    def address(host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{port}{options.prefix}/"

    own = address("127.0.0.1" if options.host == "0.0.0.0" else options.host)
    print(f"Shrinkage Lab is at {own} (Ctrl+C stops it)")
    if options.shared_at:
        best, *others = map(address, options.shared_at)
        print(f"Anyone on your network can open it at {best}")
        # The compact code is drawn with Unicode's blocks, and the other with colours alone.
        segno.make_qr(best).terminal(sys.stdout, compact=sys.stdout.encoding.lower().startswith("utf"))
        if others:
            print(f"If they cannot, this machine is also at {', '.join(others)}; choose one with --host")
    sys.stdout.flush()
    if options.browser:
        Thread(target=webbrowser.open, args=[own], daemon=True).start()


def serve(options: ServerOptions, source: Source) -> NoReturn:
    """Ctrl+C stops it at once, as nothing needs saving. SIGTERM lets it drain first."""
    source.course.install()
    logging.basicConfig(level=logging.WARNING, format=LOG_FORMAT)
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    scheduler = Scheduler(options.workers, source.course)  # first, so that the workers load while this process does

    def stop(*_: object) -> NoReturn:
        scheduler.kill_workers()
        os._exit(0)

    async def run() -> None:
        from .front import Front  # with Panel and Bokeh

        front, terminated = Front(options, scheduler), asyncio.Event()
        signal.signal(signal.SIGINT, stop)  # Panel has just set a handler of its own
        await front.site.prepare(next(iter(PAGES.values())))
        gc.freeze()
        gc.enable()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(terminated.set))
        front.site.has_started.set()
        _announce(options, front.port)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(front.site.rooms.run())
            tasks.create_task(front.site.warm_up())
            tasks.create_task(source.watch(front.site.change_course))
            await terminated.wait()
            await front.drain()
            stop()

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    try:
        loop.run_until_complete(run())
    finally:
        scheduler.kill_workers()
    stop()
