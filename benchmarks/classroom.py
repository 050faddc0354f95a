"""A class arrives, works and leaves, on loopback, with the server under macOS's limit of 256 open files.

python benchmarks/classroom.py [--scale 0.1] [arrival] [full] [same_link] [new_sample] [long_fits] [uploads] [baseline]

About six minutes; Linux. The exit status is 1 if a target is missed. The targets are for two cores at full scale.
"""

import argparse
import asyncio
import contextlib
import io
import random
import sys
import time

import numpy as np
from harness import fetch, megabytes, print_setting, running_baseline, running_server
from serving import SERVE, limited
from socket_client import Closed
from visitors import Visitor, visit_baseline

from shrinkage_app.course import PAGES
from shrinkage_app.server.listener import raise_file_limit

WORKERS = 2
DOCUMENTED_MB = 250 + 2000 * WORKERS  # docs/hosting.md
OWN_TABLE = {"data": "own", "upload": "mine"}


@contextlib.contextmanager
def serving(workers=WORKERS, hard=False):
    with running_server("--workers", workers, command=limited(SERVE, 256, hard)) as server:
        for page in PAGES.values():  # the server builds them in its first seconds
            fetch(server.url + page.path)
        yield server


async def timed(work, delay=0):
    """Seconds from when the work was due, so that a stalled benchmark cannot hide a stalled server."""
    due = time.monotonic() + delay
    await asyncio.sleep(delay)
    await asyncio.wait_for(work, 300)
    return time.monotonic() - due


async def arrive(visits, seconds):
    """How long those who got in waited, how many were told busy, and how many were lost."""
    outcomes = await asyncio.gather(*(timed(it, random.uniform(0, seconds)) for it in visits), return_exceptions=True)
    waits = [it for it in outcomes if isinstance(it, float)]
    busy = sum(isinstance(it, Closed) and it.args == (1013,) for it in outcomes)
    return waits, busy, len(outcomes) - len(waits) - busy


@contextlib.contextmanager
def class_of(count, server):
    students = [Visitor(server.url) for _ in range(count)]
    yield students
    for student in students:
        student.leave()


def own_link():
    return f"?b1={random.uniform(-3, 3):.2f}"


def change_correlation(student):
    """Typed to three places, so that few answers come from the cache."""
    return student.ask("main", ["plane_forms"], rho=round(random.uniform(-0.95, 0.95), 3))


def already_here(file):
    return True


def table(rows, columns):
    rng, text = np.random.default_rng(0), io.BytesIO()
    X = rng.standard_normal((rows, columns)) + 3 * rng.standard_normal((rows, 1))
    header = ",".join([*(f"x{it}" for it in range(columns)), "y"])
    cells = np.column_stack([X, X @ rng.standard_normal(columns) + rng.standard_normal(rows)])
    np.savetxt(text, cells, fmt="%.4f", delimiter=",", header=header, comments="")
    return text.getvalue()


async def arrival(scaled):
    count, seconds = scaled(1000), scaled(60)
    with serving() as server:
        idle = megabytes(server)
        with class_of(count, server) as students:
            waits, _, _ = await arrive([it.open(own_link()) for it in students], seconds)
            slow, lost = np.percentile(waits, 95), count - len(waits)
            result = f"95% ready in {slow:.2f} s; {lost} lost"
            yield f"{count:,} arrive in {seconds} s", result, "0.5 s; none", slow <= 0.5 and not lost
            yield "They stay", f"{(megabytes(server) - idle) / count:.2f} MB each, above {idle:.0f} MB idle", "", True

            async def keep_changing(student):
                began = time.monotonic() + random.random()
                dues = (began + second for second in range(scaled(20)))
                return [await timed(change_correlation(student), due - time.monotonic()) for due in dues]

            changing = [it for it in students if it.client][: scaled(100)]
            slow = 1e3 * np.percentile(await asyncio.gather(*map(keep_changing, changing)), 95)
            result = f"95% answered in {slow:.0f} ms"
            yield f"{len(changing)} change the correlation each second", result, "150 ms", slow <= 150
        memory = []
        for _ in range(6):
            for _ in range(scaled(50)):
                with class_of(10, server) as students:
                    await asyncio.gather(*(it.open(own_link(), already_here) for it in students))
            memory.append(megabytes(server))
        result, steady = ", ".join(f"{it:.0f}" for it in memory) + " MB", memory[-1] < memory[1] + 20
        yield f"Memory after each {10 * scaled(50)} visits that come and go", result, "steady", steady


async def full(scaled):
    with serving(hard=True) as server, class_of(300, server) as students:
        waits, busy, lost = await arrive([it.open(own_link()) for it in students], scaled(20))
        result = f"{len(waits)} are in, {busy} are told busy, {lost} lost"
        yield "300 arrive, and the limit on files cannot be raised", result, "none lost", not lost


async def same_link(scaled):
    """They come from another chapter, and so have the shared scripts."""
    times = []
    for count in (1, scaled(100)):
        with serving() as server, class_of(count, server) as students:
            visits = (it.open("tuning?data=wide", lambda file: "/tuning/" not in file) for it in students)
            times.append(await timed(asyncio.gather(*visits)))
    result = f"all have it in {times[1]:.1f} s; one alone in {times[0]:.1f} s"
    yield f"{count} follow `/tuning?data=wide` at once", result, "twice one's time", times[1] <= 2 * times[0]


async def new_sample(scaled):
    with serving() as server, class_of(scaled(100) + 1, server) as (dragger, *students):
        await asyncio.gather(dragger.open(), *(it.open("why", already_here) for it in students))
        presses = asyncio.gather(*(it.ask("why", ["samples", "contest"], seed=n) for n, it in enumerate(students, 1)))
        waits = []
        while not presses.done():
            waits.append(await timed(change_correlation(dragger), 0.05))
        await presses
    result = f"the main page answers in {1e3 * np.median(waits):.0f} ms, at worst {1e3 * max(waits):.0f} ms"
    yield f"{len(students)} press New sample on `/why`", result, "150 ms", max(waits) <= 0.15


async def long_fits(scaled):
    async def small_table(student):
        assert await student.upload(b"x,y\n1,2\n2,5\n3,5\n")
        await student.ask("data", ["fitted"], **OWN_TABLE, folds=0)

    with serving(workers=1) as server, class_of(3, server) as students:
        await asyncio.gather(*(it.open("data") for it in students))
        for student in students[:2]:
            assert await student.upload(table(1000, 800))
        fits = [asyncio.ensure_future(it.ask("data", ["fitted"], **OWN_TABLE, mc_reps=10)) for it in students[:2]]
        seconds = await timed(small_table(students[2]), 3)
        assert all(it.cancel() for it in fits), "the long fits were not long enough"
    yield "A three-row table, beside two long fits in one worker", f"fitted in {seconds:.2f} s", "2 s", seconds <= 2


async def uploads(scaled):
    async def upload_and_fit(student):
        if taken := await student.upload(content):
            await student.ask("data", ["fitted"], **OWN_TABLE)
        return taken

    content = table(140_000, 50)[: 49 << 20].rpartition(b"\n")[0]
    with serving() as server:
        idle = peak = megabytes(server)
        with class_of(scaled(25), server) as students:
            await asyncio.gather(*(it.open("data") for it in students))
            sending = asyncio.gather(*map(upload_and_fit, students))
            while not sending.done():
                peak = max(peak, await asyncio.to_thread(megabytes, server))
                await asyncio.sleep(0.1)
        await asyncio.sleep(5)
        kept = megabytes(server) - idle
    result = f"{sum(sending.result())} fitted, and the rest refused; {peak:,.0f} MB at the peak"
    yield f"{len(students)} upload 49 MB at once", result, f"{DOCUMENTED_MB:,} MB", peak <= DOCUMENTED_MB
    yield "They leave", f"{kept:.0f} MB above idle", "200 MB", kept <= 200


async def baseline(scaled):
    async def visit():
        staying.append(await visit_baseline(server.url))

    count, seconds, staying = scaled(300), scaled(40), []
    with running_baseline(f"--num-procs={WORKERS}") as server:
        waits, _, lost = await arrive([visit() for _ in range(count)], seconds)
    result = f"95% ready in {np.percentile(waits, 95):.2f} s; {lost} lost"
    yield f"The baseline, scripts aside: {count} arrive in {seconds} s", result, "", True


async def main():
    scenarios = {it.__name__: it for it in (arrival, full, same_link, new_sample, long_fits, uploads, baseline)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(scenarios))
    parser.add_argument("--scale", type=float, default=1)
    args = parser.parse_args()
    raise_file_limit(16_384)  # for the visitors' ends; the server gets a limit of its own
    random.seed(0)
    print_setting()
    print("| Test | Result | Target |\n| --- | --- | --- |")
    missed = False
    for name in args.names:
        async for test, result, target, met in scenarios[name](lambda it: max(1, round(it * args.scale))):
            print(f"| {test} | {result} | {target}{'' if met else ' (missed)'} |", flush=True)
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
