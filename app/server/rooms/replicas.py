"""The other replicas, through one channel of Redis. No key is ever set, so Redis has nothing to lose or to save."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import orjson

from .limits import HEARTBEAT

if TYPE_CHECKING:
    from redis.asyncio import Redis
    from redis.asyncio.client import PubSub

log = logging.getLogger(__name__)

CHANNEL = "shrinkage-lab:rooms:1"  # the number is the version of the events
PATIENCE = 4 * HEARTBEAT  # seconds
RETRY_AFTER = 0.5
MOST_UNSENT = 5000


class Replicas:
    """With no address there are none, and it does nothing. An event may be lost, but whatever matters is repeated."""

    def __init__(self, url: str, on_event: Callable[[dict[str, Any]], None], on_connect: Callable[[], None]) -> None:
        self._url, self._on_event, self._on_connect = url, on_event, on_connect
        self._name = secrets.token_hex(8).encode()  # starts each message, as Redis sends a replica its own too
        self._unsent: asyncio.Queue[bytes] | None = None

    @property
    def are_out_of_reach(self) -> bool:
        return bool(self._url) and self._unsent is None

    def publish(self, event: dict[str, Any]) -> None:
        if self._unsent is not None:
            with suppress(asyncio.QueueFull):
                self._unsent.put_nowait(self._name + orjson.dumps(event))

    async def run(self) -> None:
        has_warned = False
        while self._url:
            try:
                await self._stay_connected()
            except* Exception as faults:
                if self._unsent is not None or not has_warned:  # the fault's text might hold the address's password
                    fault = type(faults.exceptions[0]).__name__
                    log.warning("Redis is out of reach (%s). Until it is back, rooms do not span replicas", fault)
                self._unsent, has_warned = None, True
            await asyncio.sleep(RETRY_AFTER)

    async def _stay_connected(self) -> None:
        from redis.asyncio import Redis  # one server has no need of it
        from redis.asyncio.retry import Retry
        from redis.backoff import NoBackoff

        # The client must not reconnect by itself, or nobody would ask for what was missed.
        client = Redis.from_url(self._url, socket_connect_timeout=HEARTBEAT, retry=Retry(NoBackoff(), 0))
        async with client, client.pubsub() as channel, asyncio.TaskGroup() as tasks:
            async with asyncio.timeout(PATIENCE):
                await channel.subscribe(CHANNEL)
                await channel.get_message(timeout=None)  # the confirmation
            self._unsent = asyncio.Queue(MOST_UNSENT)
            self._on_connect()
            tasks.create_task(self._send(client, self._unsent))
            tasks.create_task(self._listen(channel))
            while True:
                await asyncio.sleep(HEARTBEAT)
                self.publish({})  # so that silence means a fault

    async def _send(self, client: "Redis", unsent: asyncio.Queue[bytes]) -> None:
        while True:
            pipeline: Any = client.pipeline(transaction=False)
            pipeline.publish(CHANNEL, await unsent.get())
            while not unsent.empty():
                pipeline.publish(CHANNEL, unsent.get_nowait())
            await pipeline.execute()

    async def _listen(self, channel: "PubSub") -> None:
        while message := await channel.get_message(timeout=PATIENCE):
            if message["type"] == "message" and not message["data"].startswith(self._name):
                self._on_event(orjson.loads(message["data"][len(self._name) :]))
        raise TimeoutError
