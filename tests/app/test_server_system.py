"""The server as a process: the limit on open files, Ctrl+C, and its output."""

import asyncio
import os
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest
from serving import SERVE, limited, wait_until
from socket_client import Closed, SocketClient, run

from shrinkage_app.server.listener import raise_file_limit

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these use POSIX's limits and signals")


async def visit(url, kept):
    """As a browser does: six connections that stay open, then the socket. Returns it, or its close code."""

    async def load():
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        kept.append(writer)
        writer.write(b"GET /static/any/js/socket.js HTTP/1.1\r\nHost: lab\r\n\r\n")
        assert b"200" in await reader.readline()

    await asyncio.gather(*(load() for _ in range(6)))
    try:
        return await SocketClient.connect(url)
    except Closed as closed:
        return closed.args[0]


@pytest.mark.parametrize("hard", [False, True], ids=["soft limit", "hard limit"])
def test_with_256_files_everyone_gets_in_or_is_told_busy(start_server, hard):
    raise_file_limit(4096)  # for the visitors' own ends
    server = start_server(command=limited(SERVE, 256, hard), stderr=subprocess.PIPE)

    async def talk():
        kept, visitors = [], []
        for _ in range(4):
            visitors += await asyncio.gather(*(visit(server.url, kept) for _ in range(50)))
        inside = [it for it in visitors if it != 1013]
        assert "result" in await inside[0].ask("main", "plane_forms", rho=0.1, l1=0.5)
        for it in [*inside, *kept]:
            it.close()
        await asyncio.sleep(0.1)
        return len(inside)

    inside = run(talk())
    server.terminate()
    log = server.stderr.read().splitlines()
    if hard:
        assert 150 < inside < 200 and len(log) == 1 and f"room for {inside} visitors" in log[0]
    else:
        assert inside == 200 and log == []


@pytest.mark.parametrize("moment", ["starting", "serving"])
@pytest.mark.parametrize("send", ["kill", "killpg"])
def test_ctrl_c_prints_nothing_and_leaves_nothing(moment, send):
    words = [*SERVE, "--no-browser", "--port", "0", "--workers", "2"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as server:
        workers = wait_until(lambda: len(found := psutil.Process(server.pid).children()) == 2 and found)
        if moment == "serving":
            server.stdout.readline()
        getattr(os, send)(server.pid, signal.SIGINT)
        assert server.communicate(timeout=30)[1] == b"" and server.returncode == 0
    wait_until(lambda: not any(it.is_running() and it.status() != "zombie" for it in workers), 10)


def test_workers_end_quietly_when_the_front_is_killed(start_server):
    server = start_server(stderr=subprocess.PIPE)
    server.kill()
    assert server.communicate(timeout=30)[1] == ""  # which returns once no worker holds the pipe


@pytest.mark.parametrize(("encoding", "mark"), [("utf-8", "█"), ("cp1252", "\x1b[7m")])
def test_sharing_prints_the_address_and_a_qr_code(start_server, encoding, mark):
    server = start_server("--share", "--host", "127.0.0.1", env=os.environ | {"PYTHONIOENCODING": encoding})
    assert server.url in server.stdout.readline() and mark in server.stdout.readline()
    assert run(SocketClient.connect(server.url)).socket
