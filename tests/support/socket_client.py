"""Speaks to a visitor's session as the page does, with no browser."""

import json

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect


class Closed(Exception):
    pass


class SocketClient:
    @classmethod
    async def connect(cls, root, token="unused", **headers):
        """Opens the socket and fetches its document."""
        self = cls()
        request = HTTPRequest(root.replace("http", "ws", 1).rstrip("/") + "/ws", headers=headers, request_timeout=90)
        self.socket, self.serial = await websocket_connect(request, subprotocols=["bokeh", token]), 0
        await self.message()
        self.send("PULL-DOC-REQ", {})
        self.document = (await self.message("PULL-DOC-REPLY"))["doc"]
        return self

    def send(self, kind, content):
        for fragment in ({"msgid": "1", "msgtype": kind}, {}, content):
            self.socket.write_message(json.dumps(fragment))

    async def message(self, kind=None):
        """The content of the next message of this kind."""

        async def fragment():
            if (text := await self.socket.read_message()) is None:
                raise Closed(self.socket.close_code)
            return text

        while True:
            header, _, content = [json.loads(await fragment()) for _ in range(3)]
            for _ in range(2 * header.get("num_buffers", 0)):
                await fragment()
            if kind in (None, header["msgtype"]):
                return content

    async def request(self, text):
        """Sends any text as a request, and returns the first reply that is not progress."""
        line = {"id": self.document["roots"][0]["id"]}
        self.send("PATCH-DOC", {"events": [{"kind": "ModelChanged", "model": line, "attr": "request", "new": text}]})
        while True:
            for event in (await self.message("PATCH-DOC"))["events"]:
                if event.get("attr") == "reply" and "progress" not in (reply := json.loads(event["new"])):
                    return reply

    async def ask(self, page, task, **values):
        self.serial += 1
        return await self.request(json.dumps({"serial": self.serial, "page": page, "task": task, "values": values}))

    def close(self):
        self.socket.close()
