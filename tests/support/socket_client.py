"""Speaks to the server's socket as the page does, with no browser."""

import json

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect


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
        return json.loads(text)

    async def request(self, text):
        """Sends any text as a request, and returns the first result or error."""
        self.socket.write_message(text)
        while not {"result", "error"} & (reply := await self.message()).keys():
            pass
        return reply

    async def ask(self, page, name, /, **values):
        self.serial += 1
        return await self.request(json.dumps({"serial": self.serial, "page": page, "name": name, "values": values}))

    def close(self):
        self.socket.close()
