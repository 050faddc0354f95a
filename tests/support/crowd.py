"""Simulated phones for a test that drives a browser, on an event loop of their own."""

import asyncio
import threading

from room_client import join


class Crowd:
    def __init__(self, root, code, size):
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.phones = self._all(join(root, code) for _ in range(size))

    def _all(self, coroutines):
        async def together():
            return await asyncio.gather(*coroutines)

        return asyncio.run_coroutine_threadsafe(together(), self._loop).result(90)

    def answer(self, poll, values, round=1):
        """One value for each phone, once it has been asked. Returns when all are received."""

        async def one(phone, value):
            await phone.until(
                lambda: phone.state["open"] and (phone.state["poll"], phone.state["round"]) == (poll, round)
            )
            phone.answer(value)
            await phone.until(lambda: phone.is_received)

        self._all(one(*pair) for pair in zip(self.phones, values, strict=False))

    def drag(self, seconds, place):
        """Every phone moves thirty times a second. `place(index, elapsed)` gives its value."""

        async def one(index, phone):
            began = self._loop.time()
            while (elapsed := self._loop.time() - began) < seconds:
                phone.answer(place(index, elapsed))
                await asyncio.sleep(1 / 30)

        self._all(one(*pair) for pair in enumerate(self.phones))

    def close(self):
        async def one(phone):
            phone.close()

        self._all(map(one, self.phones))
        self._loop.call_soon_threadsafe(self._loop.stop)
