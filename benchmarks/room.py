"""A class in one live room, on loopback, with the server's default limits. Each phone holds the page's socket too.

python benchmarks/room.py [--scale 0.1] [--replicas]

About a minute; Linux. --replicas spreads the class over two servers, and needs redis-server. The exit status is 1 if a
target is missed. The targets are for two cores at full scale. No browser draws here: a redraw is a batch of answers.
"""

import argparse
import asyncio
import contextlib
import gc
import random
import sys
import time

import numpy as np
from harness import SocketClient, cpu_seconds, fetch, print_setting, print_table, running_server
from room_client import Host, join
from serving import free_port, running_redis

from shrinkage_app.course import PAGES
from shrinkage_app.server.listener import raise_file_limit

VIEW = "x" * 400  # about the size of a scene's link and settings
PATIENCE = 20  # seconds, after which whatever has not come is lost
DRAG_SECONDS, STEPS = 5, 10


class Projector(Host):
    def __init__(self):
        super().__init__()
        self.batches_at, self.round = [], 0

    def receive(self, message):
        super().receive(message)
        if "answers" in message:
            self.batches_at.append(time.monotonic())

    async def ask(self, phones):
        """Returns how long each phone waited for the question."""
        self.round += 1
        self.values.clear()
        self.batches_at.clear()
        asked_at = time.monotonic()
        self.publish({"poll": "plane", "round": self.round, "open": True, "view": VIEW})
        await all_of(phones, self.has_reached)
        return [it.state_at - asked_at if self.has_reached(it) else PATIENCE for it in phones]

    def has_reached(self, phone):
        return phone.state["round"] == self.round

    def lost(self, phones):
        return sum(self.values.get(it.member) != it.latest["value"] or not it.is_received for it in phones)


async def all_of(phones, condition):
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            for phone in phones:
                await phone.until(lambda phone=phone: condition(phone))


def dot():
    return [round(random.uniform(-4, 4), 3) for _ in range(2)]


@contextlib.asynccontextmanager
async def class_of(count, roots):
    projector = await Projector().connect(roots[0])
    await projector.ask([])

    async def arrive(root):
        await asyncio.sleep(random.uniform(0, count / 200))
        return await SocketClient.connect(root), await join(root, projector.code)

    arrivals = (arrive(roots[at % len(roots)]) for at in range(count))
    pages, phones = zip(*await asyncio.wait_for(asyncio.gather(*arrivals), 3 * PATIENCE), strict=True)
    await all_of(phones, lambda phone: phone.is_received)
    gc.collect()
    gc.freeze()  # the phones' own pauses are not the server's
    yield projector, phones
    projector.send({"end": True})
    for client in (*pages, *phones):
        client.close()


async def vote(projector, phones, seconds):
    """Returns the answers lost, and the time from when the last was due until the projector had them all."""
    await projector.ask(phones)
    loop, delays = asyncio.get_running_loop(), [random.uniform(0, seconds) for _ in phones]
    last_due = time.monotonic() + max(delays)
    for phone, delay in zip(phones, delays, strict=True):
        loop.call_later(delay, phone.answer, dot())
    await asyncio.sleep(max(delays) + 0.001)
    await all_of(phones, lambda phone: phone.is_received)
    return projector.lost(phones), max(projector.batches_at, default=np.inf) - last_due


async def drag(projector, phones, draggers):
    """Returns the last positions lost, and the fewest frames of any second in which the projector had news."""
    await projector.ask(phones)
    began = time.monotonic()

    async def move(phone):
        await asyncio.sleep(random.uniform(0, 0.1))
        while time.monotonic() < began + DRAG_SECONDS:
            phone.answer(dot())
            await asyncio.sleep(0.05)  # a finger is quicker, but a phone sends only every 0.1 s

    await asyncio.gather(*map(move, draggers))
    await all_of(draggers, lambda phone: phone.is_received)
    frames = np.unique(np.floor((np.array(projector.batches_at) - began) * 60))  # batches in one frame are drawn once
    return projector.lost(draggers), min(np.histogram(frames / 60, np.arange(DRAG_SECONDS + 1))[0])


async def bytes_for_each_phone(projector, phones):
    before = sum(it.bytes for it in (projector, *phones))
    await vote(projector, phones, 1)
    return (sum(it.bytes for it in (projector, *phones)) - before) / len(phones)


async def measure(roots, count, dragging):
    async with class_of(max(count // 10, 5), roots) as room:
        few = await bytes_for_each_phone(*room)
    async with class_of(count, roots) as (projector, phones):
        yield f"Joined, of {count}", len(projector.members), "all", len(projector.members) == count
        for how, seconds, limit in [("within 2 s", 2, 0.5), ("in one instant", 0, 2)]:
            lost, lag = await vote(projector, phones, seconds)
            yield f"{count} vote {how}: lost", lost, 0, lost == 0
            yield "The projector has them all, after the last", f"{lag:.2f} s", f"{limit} s", lag <= limit
        lost, redraws = await drag(projector, phones, phones[:dragging])
        yield f"{dragging} drag: redraws in the worst second", redraws, 10, redraws >= 10
        yield "Last positions lost", lost, 0, lost == 0
        waits = []
        for _ in range(STEPS):
            await asyncio.sleep(0.5)
            waits.append(np.percentile(await projector.ask(phones), 95))
        yield f"A step reaches 95%, the worst of {STEPS}", f"{1000 * max(waits):.0f} ms", "200 ms", max(waits) <= 0.2
        many = await bytes_for_each_phone(projector, phones)
        label = "Bytes a phone for a question and its vote"
        yield label, f"{many:.0f}", f"as in a tenth of the class: {few:.0f}", many <= 1.2 * few


async def collect(rows):
    return [row async for row in rows]


def wait_for_warm_up(server):
    for page in PAGES.values():
        fetch(server.url + page.path)
    used = -1
    while cpu_seconds(server) - used > 0.05:
        used = cpu_seconds(server)
        time.sleep(1)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--replicas", action="store_true")
    args = parser.parse_args()
    count, dragging = (max(round(it * args.scale), 5) for it in (1000, 300))
    raise_file_limit(3 * count + 100)
    print_setting()
    with contextlib.ExitStack() as stack:
        options = ["--redis", stack.enter_context(running_redis(free_port())).url] if args.replicas else []
        servers = [stack.enter_context(running_server(*options)) for _ in range(1 + args.replicas)]
        for server in servers:
            wait_for_warm_up(server)
        rows = asyncio.run(collect(measure([it.url for it in servers], count, dragging)))
    print_table(["", "Measured", "Target", ""], [[*row, "met" if is_met else "MISSED"] for *row, is_met in rows])
    return int(not all(row[-1] for row in rows))


if __name__ == "__main__":
    sys.exit(main())
