"""Starting and stopping the server."""

import gc
import logging
import os
import re
import signal
import sys
import webbrowser
from threading import Thread
from typing import Any

import segno
from panel.io.server import get_server
from threadpoolctl import threadpool_limits
from tornado.process import task_id

from shrinkage_core.datasets import TEACHING_SETS

from ..course import PAGES, shell
from ..framework.cache import key_of
from ..framework.wire import to_json
from ..tables import read_table
from . import handlers
from .connection import SocketHandler, cache
from .options import ServerOptions

LARGEST_MESSAGE = 4 << 20  # bytes; uploads come in smaller pieces


def _routes(options: ServerOptions) -> list[Any]:
    home = options.prefix + "/"
    root, shared_at = re.escape(home), next(iter(options.shared_at), None)
    return [
        *((root + page.path, handlers.PageHandler, {"page": page, "shared_at": shared_at}) for page in PAGES.values()),
        *((f"{root}{page.path}/", handlers.RedirectHandler, {"to": home + page.path}) for page in PAGES.values()),
        (root + r"static/(\w+)/(.+)", handlers.StaticHandler),
        (root + "qr", handlers.QrHandler),
        (root + "ws", SocketHandler, {"options": options, "visitors": set()}),
        (f"(?:{root}|/)healthz", handlers.HealthHandler),
        (f"(?:/|{re.escape(options.prefix)})", handlers.RedirectHandler, {"to": home}),
        (".*", handlers.MissingHandler, {"home": home}),
    ]


def warm_up() -> None:
    """Build each page before the first visitor comes, and before workers fork, so that they share the memory."""
    for page in PAGES.values():
        shell(page)
        for output in page.outputs.values():
            if key := key_of(output, values := output.values_in(page.settings())):
                cache.put(key, to_json(output.run(values)))
    for make in TEACHING_SETS.values():  # these bring in scikit-learn and pandas, which would cost a visitor a second
        make()
    read_table("x,y\n1,2\n3,5\n")
    gc.collect()
    gc.freeze()  # later collections then skip all of this


def _stop_now(*_: Any) -> None:
    """Nothing needs saving, and pages reconnect by themselves; waiting for running fits would only delay a restart."""
    sys.stdout.flush()
    os._exit(0)


def _stop_with_parent(read_end: int, write_end: int) -> None:
    """In a worker: the pipe closes when the first process ends, however it ends."""
    os.close(write_end)
    Thread(target=lambda: _stop_now(os.read(read_end, 1)), daemon=True).start()


def _announce(options: ServerOptions, port: int | None) -> None:
    def address(host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{port}{options.prefix}/"

    own = address("127.0.0.1" if options.host == "0.0.0.0" else options.host)
    print(f"Shrinkage Lab is at {own} (Ctrl+C stops it)")
    if options.shared_at:
        best, *others = map(address, options.shared_at)
        print(f"Anyone on your network can open it at {best}")
        segno.make_qr(best).terminal(compact=True)
        if others:
            print(f"If they cannot, this machine is also at {', '.join(others)}; choose one with --host")
    sys.stdout.flush()
    if options.browser:
        Thread(target=webbrowser.open, args=[own], daemon=True).start()


def serve(options: ServerOptions) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _stop_now)
    sys.setswitchinterval(0.001)  # a thread that is fitting hands over to the event loop sooner
    warm_up()
    threadpool_limits(1)  # the cores are for other visitors

    pipe = os.pipe()
    server = get_server(
        {},
        extra_patterns=_routes(options),
        address=options.host,
        port=options.port,
        num_procs=options.workers,
        num_procs_mode="shared",  # any worker can take any socket
        location=False,
        compress_response=True,
        websocket_max_message_size=LARGEST_MESSAGE,
        keep_alive_milliseconds=0,
        websocket_ping_interval=25,  # Tornado's pings, unlike Bokeh's, drop a visitor who has vanished
        unused_session_lifetime_milliseconds=1000,
        check_unused_sessions_milliseconds=2000,
        log_function=lambda handler: None,
    )
    if options.workers > 1:
        _stop_with_parent(*pipe)
    server.start()
    if not task_id():
        _announce(options, server.port)
    server.io_loop.start()
