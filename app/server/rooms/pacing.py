"""How fast messages may come in, and go out."""

import asyncio
import time
from collections.abc import Callable

from .limits import BATCH_INTERVAL, BURST_SECONDS


class Throttle:
    """Calls `act` soon after it is asked to, but at most once in each BATCH_INTERVAL."""

    def __init__(self, act: Callable[[], None]) -> None:
        self._act, self._acted_at, self._is_due = act, 0.0, False

    def ask(self) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(self._acted_at + BATCH_INTERVAL - time.monotonic(), self._run)

    def _run(self) -> None:
        self._acted_at, self._is_due = time.monotonic(), False
        self._act()


class RateLimit:
    """A token bucket."""

    def __init__(self, per_second: float) -> None:
        self._rate, self._tokens, self._filled_at = per_second, per_second * BURST_SECONDS, time.monotonic()

    def allows(self) -> bool:
        now = time.monotonic()
        self._tokens = min(self._tokens + (now - self._filled_at) * self._rate, self._rate * BURST_SECONDS) - 1
        self._filled_at = now
        return self._tokens >= 0
