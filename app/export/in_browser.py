"""What the web worker calls (assets/export/worker.js)."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..course import PAGES, in_use
from ..framework.operations import action
from ..framework.page import Page
from ..framework.qr import qr_svg
from ..framework.requests import respond
from ..framework.session import Session
from ..framework.settings import Settings

COURSE = Path(__file__).with_name("course.pickle")  # only in an export's archive


class Interrupted(BaseException):
    """The page wants something else done. This is no error, so no handler of errors may catch it."""


@action()
def read_link(page: str, query: str) -> dict[str, Any]:
    settings, notes = PAGES[page].settings.from_link(query)
    in_use().set_in(settings, notes)
    return {"settings": settings.to_browser(), "notes": notes}


@action()
def qr_code(link: str) -> str:
    return qr_svg(link).decode()


_pages = PAGES | {"export": Page("export", "", Settings, actions=[read_link, qr_code])}  # what the server's handlers do
_session = Session()


def start() -> None:
    pickle.loads(COURSE.read_bytes()).install()


def answer(request: str, send: Callable[[str], object], is_wanted: Callable[[], bool]) -> bool:
    """Whether it was answered. Slow work is given up at its next report of progress, once it is not wanted."""

    def pass_on(reply: bytes) -> None:
        if b'"progress"' in reply[:32] and not is_wanted():
            raise Interrupted
        send(reply.decode())

    try:
        respond(request, _pages, _session, pass_on)
    except Interrupted:
        return False
    return True
