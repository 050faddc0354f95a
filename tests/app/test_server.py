"""The server, from outside: addresses, caching, the socket's guards, and starting and stopping."""

import asyncio
import gzip
import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlsplit

import psutil
import pytest
from serving import fetch, wait_until
from socket_client import SocketClient
from tornado.httpclient import HTTPClientError

from shrinkage_app.commands.main import main
from shrinkage_app.server import network

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="workers need fork")


def run(coroutine):
    """In a thread, because Playwright keeps an event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()


def command(*arguments):
    words = [sys.executable, "-m", "shrinkage_app", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, timeout=120)


def test_by_default_only_this_machine_can_connect(server):
    listening = [it.laddr.ip for it in psutil.Process(server.pid).net_connections() if it.status == "LISTEN"]
    assert listening == ["127.0.0.1"] and fetch(server.url + "healthz").body == b"ok"


def test_a_taken_port_gets_a_clear_message(server):
    port = urlsplit(server.url).port
    result = command("--port", port, "--no-browser")
    assert result.returncode == 1 and f"port {port} is taken" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    "words", [["--port", "x"], ["--workers", "0"], ["--prefix", "a b"], ["--allow-origin", "http://a"]]
)
def test_a_bad_option_is_named(words, capsys):
    with pytest.raises(SystemExit):
        main(["serve", *words])
    assert f"argument {words[0]}" in capsys.readouterr().err


def test_static_files_are_compressed_and_cached(server):
    page = fetch(server.url, **{"Accept-Encoding": "gzip"})
    script = re.search(r"static/\w+/bokeh\.min\.js", gzip.decompress(page.body).decode())[0]
    packed, plain = fetch(server.url + script, **{"Accept-Encoding": "gzip"}), fetch(server.url + script)
    assert gzip.decompress(packed.body) == plain.body and "immutable" in packed.headers["Cache-Control"]


@pytest.mark.parametrize(
    "path", ["nowhere", "line", "line/ws", "static/x/../__init__.py", "static/x/chapters/main/scenes.toml"]
)
def test_nothing_else_is_served(server, path):
    with pytest.raises(HTTPError, match="404"):
        fetch(server.url + path)


def test_settings_come_from_the_environment(start_server):
    settings = {"SHRINKAGE_LAB_PREFIX": "courses/lab/", "SHRINKAGE_LAB_ALLOW_ORIGIN": "a.example, b.example:8443"}
    url = start_server(env=os.environ | settings).url
    assert url.endswith("/courses/lab/") and fetch(url[:-1] + "?lam=1").url == url + "?lam=1"
    for origin in ("https://a.example", "https://b.example:8443"):
        assert run(SocketClient.connect(url, Origin=origin)).socket


def test_a_page_of_the_same_origin_may_connect_and_a_foreign_one_may_not(server):
    for host in ("lab.example:8080", "lab.example"):
        assert run(SocketClient.connect(server.url, Host=host, Origin=f"http://{host}")).socket
    for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(HTTPClientError, match="403"):
            run(SocketClient.connect(server.url, Origin=origin))


def test_malformed_and_out_of_range_requests_are_refused(server):
    async def talk():
        client = await SocketClient.connect(server.url)
        for text in ("{", "[]", '{"serial": 1}', '{"serial": 2, "page": "main", "name": "outlines", "values": 3}'):
            assert "error" in await client.request(text)
            assert "error" in await client.ask("main", "nothing")
        assert "error" in await client.ask("nowhere", "outlines")
        assert "rho must be" in (await client.ask("main", "plane_forms", rho=1, l1=0.5))["error"]
        assert (await client.ask("main", "plane_forms", rho=0.25, l1=0.5))["result"]["details"]["gram"][0] == [1, 0.25]

    run(talk())


@needs_fork
def test_stopping_the_server_stops_its_workers(start_server):
    server = start_server("--workers", 2)
    workers = wait_until(lambda: len(found := psutil.Process(server.pid).children()) == 2 and found)
    server.terminate()
    assert server.wait(10) == 0
    wait_until(lambda: not any(it.is_running() and it.status() != "zombie" for it in workers), 10)


def test_sharing_prints_the_address_and_a_qr_code(start_server):
    server = start_server("--share", "--host", "127.0.0.1")
    assert server.url in server.stdout.readline() and "█" in server.stdout.readline()


def test_the_room_gets_the_real_network_before_virtual_ones(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "down0": "10.0.0.2",
        "eth0": "169.254.1.1",
        "wlan0": "192.0.2.7",
    }
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "down0") for name in cards})
    assert network.network_addresses() == ["192.0.2.7", "172.17.0.1"]
