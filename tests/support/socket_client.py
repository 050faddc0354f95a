"""Speaks to the server's socket as the page does, with no browser."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import orjson
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

PIECE = 32_768


def run(coroutine):
    """In a thread, because Playwright keeps an event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(coroutine, 120)).result()


class Closed(Exception):
    pass


class SocketClient:
    @classmethod
    async def connect(cls, root, **headers):
        self = cls()
        request = HTTPRequest(root.replace("http", "ws", 1).rstrip("/") + "/ws", headers=headers, request_timeout=90)
        self.socket, self.serial = await websocket_connect(request), 0
        await self.message()
        return self

    async def message(self):
        if (text := await self.socket.read_message()) is None:
            raise Closed(self.socket.close_code)
        return orjson.loads(text)

    async def reply(self, *kinds):
        """The next reply of one of these kinds; by default, a result or an error."""
        while not set(kinds or ["result", "error"]) & (reply := await self.message()).keys():
            pass
        return reply

    async def request(self, text):
        """Sends any text as a request, and returns the first result or error."""
        self.socket.write_message(text)
        return await self.reply()

    def send(self, page, name, values, payload=b""):
        """Returns the request's serial. Values of None cancel."""
        for at in range(0, len(payload), PIECE):
            self.socket.write_message(payload[at : at + PIECE], binary=True)
        self.serial += 1
        self.socket.write_message(json.dumps({"serial": self.serial, "page": page, "name": name, "values": values}))
        return self.serial

    async def ask(self, page, name, payload=b"", /, **values):
        serial = self.send(page, name, values, payload)
        while (reply := await self.reply())["serial"] != serial:
            pass
        return reply

    def close(self):
        self.socket.close()
