"""A host and a phone that speak to a room as host.js and member.js do, with no browser."""

import asyncio
import json
import secrets
import time
from contextlib import suppress

import orjson
from tornado.httpclient import HTTPRequest
from tornado.websocket import WebSocketClosedError, websocket_connect

ANSWER_INTERVAL, REPEAT_AFTER = 0.1, 1.5


class RoomClient:
    """It connects only when told to. `status` is the last that the server sent, or "closed"."""

    def __init__(self):
        self.socket, self.status, self.heard, self.bytes = None, None, [], 0
        self.changed = asyncio.Event()

    async def connect(self, root, greeting=None, **headers):
        self.status, self.is_closed = None, False
        request = HTTPRequest(root.replace("http", "ws", 1) + "ws/room", headers=headers, request_timeout=90)
        self.socket = await websocket_connect(request, on_message_callback=self._on_message)
        self.send(self.greeting() if greeting is None else greeting)
        return await self.until(lambda: self.status)

    def _on_message(self, text):
        if text is None:
            self.status, self.is_closed = "closed" if self.status in (None, "online") else self.status, True
        else:
            self.bytes += len(text)
            self.heard.append(message := orjson.loads(text))
            self.status = message.get("status", self.status)
            self.receive(message)
        self.changed.set()

    def send(self, message):
        self.bytes += len(text := json.dumps(message))
        with suppress(WebSocketClosedError):
            self.socket.write_message(text).add_done_callback(lambda sent: sent.cancelled() or sent.exception())

    async def until(self, condition):
        while not condition():
            self.changed.clear()
            await self.changed.wait()
        return self

    def close(self):
        self.socket.close()


class Host(RoomClient):
    def __init__(self):
        super().__init__()
        self.secret, self.code, self.state, self.version = secrets.token_hex(32), None, None, 0
        self.members, self.values = set(), {}

    def greeting(self):
        return {"secret": self.secret, "isNew": not self.code}

    def publish(self, state):
        self.state, self.version = state, self.version + 1
        self.send({"version": self.version, "state": json.dumps(state)})

    def receive(self, message):
        if "code" in message:
            self.code, self.status = message["code"], "online"
            self.publish(self.state)
        if "answers" in message:
            receipts = {}
            for member, answer in message["answers"].items():
                self.members.add(member)
                if answer := orjson.loads(answer):
                    self.values[member] = answer["value"]
                receipts[member] = json.dumps({"serial": answer["serial"]} if answer else {})
            self.send({"receipts": receipts})


class Phone(RoomClient):
    def __init__(self, code):
        super().__init__()
        self.code, self.member, self.room, self.state = code, secrets.token_hex(8), "", None
        self.latest, self.is_received, self.state_at = None, False, 0
        self._timer, self._is_awaited, self._sent_at = None, False, 0

    def greeting(self):
        return {"code": self.code, "member": self.member, "room": self.room}

    def answer(self, value):
        serial = max(int(time.time() * 1000), self.latest["serial"] + 1 if self.latest else 0)
        self.latest = {"poll": self.state["poll"], "round": self.state["round"], "serial": serial, "value": value}
        self.is_received = False
        if not self._is_awaited:
            self._send_soon()

    def _send_soon(self):
        if self._timer:
            self._timer.cancel()
        self._is_awaited = False
        if self.is_received or self.is_closed:
            return
        if (wait := self._sent_at + ANSWER_INTERVAL - time.monotonic()) <= 0:
            self.send({"answer": json.dumps(self.latest)})
            self._sent_at, self._is_awaited, wait = time.monotonic(), True, REPEAT_AFTER
        self._timer = asyncio.get_running_loop().call_later(wait, self._send_soon)

    def receive(self, message):
        if "room" in message:
            self.room, self.status = message["room"], "online"
            self.state, self.state_at = orjson.loads(message["state"]), time.monotonic()
            self._send_soon()
        if "receipt" in message:
            self.is_received = orjson.loads(message["receipt"]).get("serial") == (self.latest or {}).get("serial")
            self._send_soon()


async def open_room(root, poll="q"):
    host = await Host().connect(root)
    host.publish({"poll": poll, "round": 1, "open": True})
    return host


async def join(root, code):
    """Returns once it has the question. Another replica may take a moment to hear of a new room."""
    phone = Phone(code)
    while (await phone.connect(root)).status != "online":
        await asyncio.sleep(0.1)
    return await phone.until(lambda: phone.state)
