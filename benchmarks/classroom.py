"""A class arrives, stays, changes the correlation and leaves, on two workers on loopback. About four minutes; Linux.

python benchmarks/classroom.py [--no-baseline]
"""

import asyncio
import gzip
import random
import re
import resource
import sys
import time
from urllib.parse import urljoin, urlsplit

import numpy as np
from harness import SocketClient, megabytes, print_setting, print_table, running_baseline, running_server

ARRIVALS, ARRIVAL_SECONDS, STAYING, CHANGING, CHANGE_SECONDS, VISITS = 300, 40, 500, 100, 20, 2000


async def download(root, paths):
    """Over one connection. A general HTTP client would take more of the two cores than the server does."""
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(root).port)
    for path in paths:
        target = urljoin(root, path).split("/", 3)[3]
        writer.write(
            f"GET /{target} HTTP/1.1\r\nHost: {urlsplit(root).netloc}\r\nAccept-Encoding: gzip\r\n\r\n".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        assert head.startswith(b"http/1.1 200"), head
        body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
    writer.close()
    return gzip.decompress(body) if b"content-encoding: gzip" in head and len(paths) == 1 else body


async def visit(root, scripts=True):
    """Load the page (ours holds its figures), any scripts and styles, and the socket's document."""
    link = f"?b1={random.uniform(-3, 3):.2f}" if scripts else ""
    page = (await download(root, [link])).decode()
    if scripts:
        await download(root, sorted(set(re.findall(r'"(static/[^"]+)"', page))))
    token = re.search(r'"token":"([^"]+)"', page)
    return await SocketClient.connect(root, token[1] if token else "unused")


async def timed(delay, work):
    """Seconds from when the work was due, so that a stalled benchmark cannot hide a stalled server."""
    due = time.monotonic() + delay
    await asyncio.sleep(delay)
    result = await asyncio.wait_for(work, 90)
    return time.monotonic() - due, result


async def arrive(root, count, seconds, **options):
    visits = [timed(random.uniform(0, seconds), visit(root, **options)) for _ in range(count)]
    served = [it for it in await asyncio.gather(*visits, return_exceptions=True) if not isinstance(it, Exception)]
    waits, clients = zip(*served, strict=True)
    return np.percentile(waits, 95), count - len(served), list(clients)


async def change_correlation(client):
    """Typed values of three places, so that few answers come from the cache."""
    waits, began = [], time.monotonic() + random.random()
    for second in range(CHANGE_SECONDS):
        request = client.ask("main", "plane_forms", rho=round(random.uniform(-0.95, 0.95), 3), l1=0.5)
        wait, reply = await timed(began + second - time.monotonic(), request)
        assert "result" in reply
        waits.append(wait)
    return waits


async def come_and_go(root, count):
    async def several():
        for _ in range(count // 10):
            client = await visit(root, scripts=False)
            await client.ask("main", "plane_forms", rho=0.5, l1=0.5)
            client.close()

    await asyncio.gather(*(several() for _ in range(10)))
    await asyncio.sleep(8)  # for the sessions to be cleared away


async def main():
    print_setting()
    random.seed(0)
    rows = []
    with running_server("--workers", 2) as server:
        await asyncio.sleep(2)
        idle = megabytes(server)
        slowest, failed, clients = await arrive(server.url, ARRIVALS, ARRIVAL_SECONDS)
        rows.append([f"{ARRIVALS} arrive in {ARRIVAL_SECONDS} s", f"95% ready in {slowest:.2f} s; {failed} failed"])
        _, failed, more = await arrive(server.url, STAYING - ARRIVALS, 10)
        each = (megabytes(server) - idle) / len(clients := clients + more)
        rows.append([f"{len(clients)} stay", f"{each:.2f} MB each, above {idle:.0f} MB idle; {failed} failed"])
        waits = await asyncio.gather(*map(change_correlation, clients[:CHANGING]))
        rows.append(
            [
                f"{CHANGING} change the correlation each second",
                f"95% answered in {1e3 * np.percentile(waits, 95):.0f} ms",
            ]
        )
        for client in clients:
            client.close()
        memory = []
        for _ in range(6):
            await come_and_go(server.url, VISITS // 4)
            memory.append(f"{megabytes(server):.0f}")
        rows.append([f"Memory after each {VISITS // 4} visits that come and go", ", ".join(memory) + " MB"])
    if "--no-baseline" not in sys.argv:
        with running_baseline("--num-procs=2") as baseline:
            base, failed, _ = await arrive(baseline.url, ARRIVALS, ARRIVAL_SECONDS, scripts=False)
        rows.insert(
            1,
            [
                "The same on the baseline, scripts aside",
                f"{base:.2f} s ({base / slowest:.0f}× as long); {failed} failed",
            ],
        )
    print_table(["Test", "Result"], rows)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    asyncio.run(main())
