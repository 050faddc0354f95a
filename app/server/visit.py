"""One visitor's Panel session: requests come in on one parameter, and replies go out on another."""

import logging
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Event
from typing import Any, get_origin, get_type_hints

import orjson
import panel as pn
import param
from bokeh.document import Document
from panel.io.datamodel import create_linked_datamodel

from ..answers import answer, pool_for, remembered, to_json
from ..page import Task
from ..pages import PAGES
from ..refusal import Refusal

log = logging.getLogger(__name__)

PROGRESS_EVERY = 0.1  # seconds
MALFORMED = "The server could not understand the page’s request."
OUR_FAULT = "Something went wrong on the server. Your settings are as you left them; try another change, or reload."


class Line(param.Parameterized):
    """All that the session's document holds. Both are JSON."""

    request = param.String()
    reply = param.String()


class Unwanted(Exception):
    """Raised inside a task that was cancelled or replaced."""


def _action_arguments(task: Task, values: dict[str, Any]) -> dict[str, Any]:
    types = get_type_hints(task.function)
    if set(values) != set(task.fields):
        raise Refusal(MALFORMED)
    for name, value in values.items():
        expected = (int, float) if types[name] is float else get_origin(types[name]) or types[name]
        if not isinstance(value, expected):
            raise Refusal(MALFORMED)
    return values


class Visit:
    """Runs at most one request for each task; a newer one replaces it."""

    def __init__(self, send: Callable[[str], None], on_loop: Callable[[Callable[[], None]], Any]) -> None:
        self._send, self._on_loop = send, on_loop
        self.payload = b""  # for the next action that takes one
        self._desk: dict[str, Any] = {}
        self._running: dict[Task, tuple[Future[bytes], Event]] = {}

    def receive(self, message: str) -> None:
        serial: Any = None
        try:
            match orjson.loads(message):
                case {"serial": int(serial), "page": str(page), "task": str(name), "values": dict() | None as values}:
                    self._start(serial, page, name, values)
                case _:
                    raise Refusal(MALFORMED)
        except orjson.JSONDecodeError:
            self._reply(serial, refusal=MALFORMED)
        except Refusal as refusal:
            self._reply(serial, refusal=str(refusal))

    def end(self) -> None:
        for task in list(self._running):
            self._stop(task)
        self._desk.clear()
        self.payload = b""

    def _reply(self, serial: int | None, **content: Any) -> None:
        self._send(to_json({"serial": serial, **content}).decode())

    def _stop(self, task: Task) -> None:
        if running := self._running.pop(task, None):
            future, unwanted = running
            unwanted.set()
            future.cancel()

    def _start(self, serial: int, page_name: str, name: str, values: dict[str, Any] | None) -> None:
        """No values means: cancel."""
        page = PAGES.get(page_name)
        task = page and (page.parts.get(name) or page.actions.get(name))
        if not page or not task:
            raise Refusal(MALFORMED)
        self._stop(task)
        if values is None:
            return
        is_part = name in page.parts
        if is_part:
            values = task.values_in(page.view.from_browser(values))
            if result := remembered(task, values):
                return self._reply(serial, result=orjson.Fragment(result))
        else:
            if "payload" in task.fields:
                values, self.payload = {**values, "payload": self.payload}, b""
            values = _action_arguments(task, values)

        unwanted = Event()
        progress = self._progress(serial, unwanted)
        future = pool_for(task).submit(answer, task, values, remember=is_part, desk=self._desk, progress=progress)
        self._running[task] = future, unwanted
        future.add_done_callback(
            lambda _: unwanted.is_set() or self._on_loop(partial(self._finish, serial, task, future))
        )

    def _progress(self, serial: int, unwanted: Event) -> Callable[[float], None]:
        last_sent = time.monotonic()

        def report(fraction: float) -> None:
            nonlocal last_sent
            if unwanted.is_set():
                raise Unwanted
            if time.monotonic() - last_sent > PROGRESS_EVERY:
                last_sent = time.monotonic()
                self._on_loop(partial(self._reply, serial, progress=float(fraction)))

        return report

    def _finish(self, serial: int, task: Task, future: Future[bytes]) -> None:
        if task not in self._running or self._running[task][0] is not future:
            return
        del self._running[task]
        match future.exception():
            case None:
                self._reply(serial, result=orjson.Fragment(future.result()))
            case Refusal() as refusal:
                self._reply(serial, refusal=str(refusal))
            case error:
                # Where it happened, but not its message, which could quote a visitor's data.
                place = "".join(traceback.format_tb(error.__traceback__))
                log.error("%s in %s\n%s", type(error).__name__, task.function.__name__, place)
                self._reply(serial, refusal=OUR_FAULT)


VISITS: dict[Document, Visit] = {}


def open_visit() -> None:
    """The Panel app. Panel calls it once for each socket."""
    document, line = pn.state.curdoc, Line()
    assert isinstance(document, Document)
    visit = VISITS[document] = Visit(partial(setattr, line, "reply"), document.add_next_tick_callback)
    line.param.watch(lambda event: visit.receive(event.new), "request")
    document.add_root(create_linked_datamodel(line))
    document.on_session_destroyed(lambda context: VISITS.pop(document).end())
