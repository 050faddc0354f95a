"""A relay on loopback that behaves like a slow network, and can be cut."""

import asyncio
import contextlib
import socket
import threading
import time
from urllib.parse import urlsplit


class SlowLink:
    """While `cut` is set, whatever is sent vanishes and nothing is closed, as when Wi-Fi drops."""

    def __init__(self, url, round_trip=0.05, bits_per_second=None):
        self.port, self.delay, self.rate = urlsplit(url).port, round_trip / 2, bits_per_second
        self.cut, self.bytes_down, self.bytes_up, self._relays = False, 0, 0, []
        self._line_free_at = 0
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{self.port}", f":{self._listener.getsockname()[1]}")

    def __enter__(self):
        self._stop = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stop.set()
        self._thread.join()

    async def _run(self):
        with contextlib.closing(await asyncio.start_server(self._relay, sock=self._listener)):
            await asyncio.to_thread(self._stop.wait)

    async def _relay(self, from_browser, to_browser):
        self._relays.append(asyncio.current_task())  # or one that is cut off would be collected as garbage
        to_browser.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with contextlib.suppress(OSError, asyncio.CancelledError), contextlib.closing(to_browser):
            await asyncio.sleep(2 * self.delay)  # TCP's handshake
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
            with contextlib.closing(to_server):
                broken = []
                await asyncio.gather(
                    self._pipe(from_browser, to_server, broken, down=False),
                    self._pipe(from_server, to_browser, broken, down=True),
                )

    async def _pipe(self, reader, writer, broken, down):
        queue = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await queue.get()
                await asyncio.sleep(due - time.monotonic())
                if not data:
                    return writer.close()
                writer.write(data)

        delivery, data = asyncio.create_task(deliver()), True
        while data:
            data = await reader.read(16_384)
            sent = time.monotonic()
            if down and self.rate:
                sent = self._line_free_at = max(sent, self._line_free_at) + 8 * len(data) / self.rate
            self.bytes_down += len(data) * down
            self.bytes_up += len(data) * (not down)
            if self.cut:
                broken.append(True)
            if not broken:
                queue.put_nowait((sent + self.delay, data))
        await delivery
