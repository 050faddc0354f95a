"""Visitors who load a page as a browser does. A general HTTP client would take more of the cores than the server."""

import asyncio
import gzip
import json
import re
from urllib.parse import parse_qsl, urlsplit

from harness import SocketClient
from tornado.websocket import websocket_connect

from shrinkage_app.course import PAGES

CONNECTIONS = 6  # that a browser opens to one host, and keeps
PIECE = 4_000_000  # bytes of an upload in one request


class Connection:
    def __init__(self, root):
        self.host, self.writer = urlsplit(root), None

    async def get(self, target):
        if self.writer:
            try:
                return await self._ask(target)
            except (asyncio.IncompleteReadError, ConnectionError):  # a browser too tries again on a new connection
                self.close()
        self.reader, self.writer = await asyncio.open_connection(self.host.hostname, self.host.port)
        return await self._ask(target)

    async def _ask(self, target):
        request = f"GET /{target} HTTP/1.1\r\nHost: {self.host.netloc}\r\nAccept-Encoding: gzip\r\n\r\n"
        self.writer.write(request.encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        assert head.startswith(b"http/1.1 200"), head
        return await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))

    def close(self):
        if self.writer:
            self.writer.close()


class Visitor:
    def __init__(self, root):
        self.root, self.connections, self.client = root, [Connection(root) for _ in range(CONNECTIONS)], None

    async def open(self, link="", cached=lambda file: False):
        """Ready means that it has the page, its files, the socket, and every output. Raises `Closed` if told busy."""
        html = gzip.decompress(await self.connections[0].get(link)).decode()
        files = [it for it in set(re.findall(r'"(static/[^"]+)"', html)) if not cached(it)]

        async def load(connection):
            while files:
                await connection.get(files.pop())

        await asyncio.gather(*map(load, self.connections))
        self.client = await SocketClient.connect(self.root)
        page = next(it for it in PAGES.values() if it.path == urlsplit(link).path)
        included, _ = json.JSONDecoder().raw_decode(html, html.rindex('"updates":{') + len('"updates":'))
        await self.ask(page.name, page.outputs.keys() - included.keys(), **dict(parse_qsl(urlsplit(link).query)))
        return self

    async def ask(self, page, names, **settings):
        serials = {self.client.send(page, name, settings) for name in names}
        while serials:
            reply = await self.client.reply()
            assert "result" in reply, reply
            serials.discard(reply["serial"])

    async def upload(self, content):
        """Returns whether the server took it."""
        for offset in range(0, len(content), PIECE):
            values = {"upload": "mine", "size": len(content), "offset": offset}
            name, more = ("open_upload", {"reading": {}}) if offset + PIECE >= len(content) else ("receive", {})
            reply = await self.client.ask("data", name, content[offset : offset + PIECE], **values, **more)
            if "error" in reply:
                assert "room" in reply["error"], reply
                return False
        return True

    def leave(self):
        for it in filter(None, [self.client, *self.connections]):
            it.close()


async def visit_baseline(url):
    """A page of `panel serve`, and its document. Its scripts are left out."""
    page = await (connection := Connection(url)).get(urlsplit(url).path[1:])
    token = re.search(rb'"token":"([^"]+)"', gzip.decompress(page) if page.startswith(b"\x1f\x8b") else page)[1]
    socket = await websocket_connect(url.replace("http", "ws", 1) + "/ws", subprotocols=["bokeh", token.decode()])
    for fragment in ('{"msgid": "1", "msgtype": "PULL-DOC-REQ"}', "{}", "{}"):
        socket.write_message(fragment)
    for _ in range(6):  # the greeting and the document have three fragments each
        assert await socket.read_message() is not None
    return connection, socket
