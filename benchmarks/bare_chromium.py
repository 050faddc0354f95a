"""Chromium with nothing listening to its network. Playwright copies out every socket frame, which slows an upload."""

import asyncio
import contextlib
import json
import os
import subprocess
import tempfile

from harness import family, fetch, free_port, installed_browser, wait_until
from tornado.websocket import websocket_connect


class BarePage:
    def __init__(self, runner, address):
        async def connect():
            return await websocket_connect(address)

        self.runner, self.socket = runner, runner.run(connect())

    def call(self, method, **params):
        async def exchange():
            await self.socket.write_message(json.dumps({"id": 1, "method": method, "params": params}))
            while "id" not in (reply := json.loads(await self.socket.read_message())):
                pass
            assert "exceptionDetails" not in reply["result"], reply
            return reply["result"]

        return self.runner.run(asyncio.wait_for(exchange(), 60))

    def evaluate(self, script):
        return self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)["result"].get(
            "value"
        )

    def choose_file(self, selector, path):
        chooser = self.call("Runtime.evaluate", expression=f"document.querySelector({selector!r})")["result"]
        self.call("DOM.setFileInputFiles", files=[str(path)], objectId=chooser["objectId"])


@contextlib.contextmanager
def bare_chromium(url):
    port = free_port()
    flags = ["--headless", "--no-first-run", "--disable-background-networking", "--disable-component-update"]
    flags += ["--disable-sync", "--disable-quic", "--window-size=1366,900", f"--remote-debugging-port={port}"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, asyncio.Runner() as runner:
        browser = subprocess.Popen(
            [installed_browser(), *flags, f"--user-data-dir={profile}", url],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

        def loaded_tab():
            tabs = json.loads(fetch(f"http://127.0.0.1:{port}/json").body)
            return next((tab for tab in tabs if tab["url"].startswith(url) and tab["title"] not in url), None)

        try:
            yield BarePage(runner, wait_until(loaded_tab)["webSocketDebuggerUrl"])
        finally:
            for member in family(browser):  # the program may be a script that starts the browser
                member.kill()
            browser.wait()
