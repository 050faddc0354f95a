"""A browser's requests and their replies, whatever carries them.

A request is {serial, page, name, values}; null values cancel the operation of that name. A reply has the request's
serial, and one of: `progress` (a fraction), `waiting` (how many are ahead), `result`, or `error` (text for the user).
An export's carrier may also reply `superseded`.
"""

import logging
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_origin, get_type_hints

import orjson

from .errors import UserError
from .operations import Action, Operation, Output
from .page import Page
from .session import Session
from .wire import to_json

log = logging.getLogger(__name__)

MALFORMED = "The server could not understand the page’s request."
OUR_FAULT = "Something went wrong on the server. Your settings are as you left them; try another change, or reload."


@dataclass(frozen=True)
class Request:
    serial: int
    page: Page
    operation: Operation[..., Any]
    values: dict[str, Any] | None  # checked


class BadRequest(UserError):
    def __init__(self, serial: int | None, message: str = MALFORMED) -> None:
        super().__init__(message)
        self.reply = reply(serial, error=message)


def _action_values(action: Action[..., Any], values: dict[str, Any]) -> dict[str, Any]:
    types = get_type_hints(action.function)
    if set(values) != set(action.fields):
        raise UserError(MALFORMED)
    for name, value in values.items():
        expected = (int, float) if types[name] is float else get_origin(types[name]) or types[name]
        if not isinstance(value, expected):
            raise UserError(MALFORMED)
    return values


def read_request(message: str, pages: Mapping[str, Page]) -> Request:
    try:
        content = orjson.loads(message)
    except orjson.JSONDecodeError:
        raise BadRequest(None) from None
    match content:
        case {"serial": int(serial), "page": str(page_name), "name": str(name), "values": dict() | None as values}:
            page = pages.get(page_name)
        case _:
            raise BadRequest(None)
    if page is None or (operation := page.outputs.get(name) or page.actions.get(name)) is None:
        raise BadRequest(serial)
    try:
        if values is not None and isinstance(operation, Output):
            values = operation.values_in(page.settings.from_browser(values))
        elif values is not None and isinstance(operation, Action):
            values = _action_values(operation, values)
    except UserError as error:
        raise BadRequest(serial, str(error)) from None
    return Request(serial, page, operation, values)


def reply(serial: int | None, *, result: bytes | None = None, **content: Any) -> bytes:
    """`result` is JSON already."""
    if result is None:
        return to_json({"serial": serial, **content})
    return b'{"serial":%b,"result":%b}' % (to_json(serial), result)


def explain(error: BaseException, operation: Operation[..., Any]) -> str:
    """What to tell the user of an error. One of ours is logged without its message, which could quote their data."""
    if isinstance(error, UserError):
        return str(error)
    log.error("%s in %s\n%s", type(error).__name__, operation.name, "".join(traceback.format_tb(error.__traceback__)))
    return OUR_FAULT


def respond(
    message: str, pages: Mapping[str, Page], session: Session, send: Callable[[bytes], object], payload: bytes = b""
) -> None:
    """Answer a request here and now, for a carrier that has no workers to hand it to."""
    try:
        request = read_request(message, pages)
    except BadRequest as bad:
        send(bad.reply)
        return
    if request.values is None:
        return

    def progress(fraction: float) -> None:
        send(reply(request.serial, progress=float(fraction)))

    try:
        send(reply(request.serial, result=to_json(request.operation.run(request.values, session, progress, payload))))
    except Exception as error:
        send(reply(request.serial, error=explain(error, request.operation)))
