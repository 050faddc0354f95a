"""Real workers behind a real socket: cancelling, sharing, dying, and the socket's limits."""

import asyncio
import gzip
import json
import os
import socket
import sys
import time
from urllib.parse import urlsplit

import psutil
import pytest
from serving import FAULTY, fetch, running_server, wait_until
from socket_client import Closed, SocketClient, run


@pytest.fixture(scope="module")
def lab():
    with running_server(command=FAULTY) as process:
        yield process


async def start_fit(lab, until, client=None):
    client = client or await SocketClient.connect(lab.url)
    serial = client.send("main", "long_fit", {"until": str(until)})
    while (await client.reply("progress"))["serial"] != serial:
        pass
    return client


async def ended(until):
    return await asyncio.to_thread(wait_until, until.with_suffix(".ended").exists)


def test_workers_need_no_fork_and_load_neither_panel_nor_bokeh(lab):
    async def talk():
        return (await (await SocketClient.connect(lab.url)).ask("main", "describe_worker"))["result"]

    worker = run(talk())
    assert worker["pid"] != lab.pid and "numpy" in worker["modules"]
    assert not {"panel", "bokeh", "tornado"} & set(worker["modules"])


def test_a_newer_fit_replaces_an_older_one_and_cancelling_or_leaving_stops_it(lab, tmp_path):
    async def talk():
        client = await start_fit(lab, tmp_path / "a")
        await start_fit(lab, tmp_path / "b", client)
        assert await ended(tmp_path / "a")
        client.send("main", "long_fit", None)
        assert await ended(tmp_path / "b")
        serial = client.send("main", "long_fit", {"until": str(tmp_path)})
        assert await client.reply() == {"serial": serial, "result": str(tmp_path)}
        (await start_fit(lab, tmp_path / "c")).close()
        assert await ended(tmp_path / "c")

    run(talk())


def test_endless_fits_hold_up_neither_the_main_page_nor_a_short_fit(lab, tmp_path):
    async def talk():
        fitters = [await start_fit(lab, tmp_path / "go") for _ in range(3)]
        assert (await fitters[1].reply("waiting"))["waiting"] >= 1
        client = await SocketClient.connect(lab.url)
        assert "result" in await client.ask("main", "plane_forms", rho=0.123, l1=0.5)
        assert "result" in await client.ask("main", "long_fit", until=str(tmp_path))
        (tmp_path / "go").touch()
        assert all(["result" in await it.reply() for it in fitters])

    run(talk())


def test_when_a_worker_dies_shared_requests_go_on_and_its_sessions_are_told(lab, tmp_path):
    async def talk():
        owner, other = await start_fit(lab, tmp_path / "never"), await SocketClient.connect(lab.url)
        [worker] = psutil.Process(lab.pid).children()
        worker.suspend()
        other.send("main", "plane_forms", {"rho": 0.321, "l1": 0.5})
        page = await asyncio.to_thread(fetch, lab.url + "?rho=0.456", **{"Accept-Encoding": "gzip"})
        assert gzip.decompress(page.body).rstrip().endswith(b"</html>")  # it did not wait for the worker
        worker.kill()
        with pytest.raises(Closed, match="1012"):
            await owner.reply()
        assert (await other.reply())["result"]["details"]["gram"][0] == [1, 0.321]

    run(talk())


@pytest.mark.parametrize("messages", [["x" * (2 << 20)], [bytes(1 << 19)] * 9], ids=["text", "bytes"])
def test_too_much_at_once_closes_that_socket_alone(lab, messages):
    async def talk():
        client, other = await SocketClient.connect(lab.url), await SocketClient.connect(lab.url)
        await asyncio.gather(
            *(client.socket.write_message(it, binary=isinstance(it, bytes)) for it in messages), return_exceptions=True
        )
        with pytest.raises(Closed):
            await client.reply()
        assert "result" in await other.ask("main", "outlines")

    run(talk())


def test_each_piece_is_acknowledged_and_stray_bytes_do_no_harm(lab):
    async def talk():
        client = await SocketClient.connect(lab.url)
        client.send("main", "outlines", {}, os.urandom(70_000))
        assert [await client.message() for _ in range(3)] == [{}] * 3 and "result" in await client.message()

    run(talk())


def test_a_visitor_who_reads_nothing_is_dropped(lab):
    async def talk():
        client, count = await SocketClient.connect(lab.url), 2000  # replies of 29 kB
        request = {"serial": 1, "page": "main", "name": "path_forms", "values": {"l1": 0.5}}
        await client.request(json.dumps(request))
        for _ in range(count):
            client.socket.write_message(json.dumps(request))
        await asyncio.sleep(0)
        time.sleep(2)  # with the event loop stopped, so that nothing is read
        with pytest.raises(Closed):
            for _ in range(count):
                await client.reply()

    run(talk())


def test_an_idle_connection_is_dropped_and_an_idle_socket_is_not(lab):
    async def talk():
        client = await SocketClient.connect(lab.url)
        with socket.create_connection(("127.0.0.1", urlsplit(lab.url).port), timeout=30) as idle:
            assert idle.recv(1) == b""
        assert "result" in await client.ask("main", "outlines")

    run(talk())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_sigterm_lets_work_finish_and_sends_visitors_elsewhere(start_server, tmp_path):
    lab = start_server(command=FAULTY)

    async def talk():
        working, idle = await start_fit(lab, tmp_path / "go"), await SocketClient.connect(lab.url)
        lab.terminate()
        with pytest.raises(Closed, match="1012"):
            await idle.message()
        with pytest.raises(ConnectionRefusedError):
            await SocketClient.connect(lab.url)
        (tmp_path / "go").touch()
        assert "result" in await working.reply()
        with pytest.raises(Closed, match="1012"):
            await working.message()

    run(talk())
    assert lab.wait(20) == 0
