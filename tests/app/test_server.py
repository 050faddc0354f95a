"""The server, from outside: addresses, caching, the socket's guards, and starting and stopping."""

import gzip
import os
import re
import socket
import subprocess
import sys
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlsplit

import psutil
import pytest
from serving import fetch, wait_until
from socket_client import SocketClient, run
from tornado.httpclient import HTTPClientError

from shrinkage_app.commands.main import main
from shrinkage_app.server import network
from shrinkage_app.server.origins import is_allowed

QUESTION = """
[[question]]
id = "mine"
ask = "What is twice {{b}}?"
draw = { b = [1, 2] }
answer = "2 * b"
why = "Add it to itself."
"""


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


@pytest.mark.parametrize(
    ("origin", "host", "allowed", "expected"),
    [
        ("https://lab.example", "lab.example:443", [], True),
        ("https://lab.example", "inner:5006", ["Lab.example:443"], True),
        ("https://lab.example", "inner:5006", ["lab.example"], True),
        ("https://a.lab.example", "inner:5006", ["*.lab.example:443"], True),
        ("http://lab.example", "lab.example:80", [], True),
        ("http://[::1]:5006", "[::1]:5006", [], True),
        ("http://lab.example", "lab.example:443", ["lab.example:443"], False),
        ("https://lab.example:8443", "lab.example", ["lab.example", "lab.example:443"], False),
        ("https://lab.example.org", "lab.example", ["lab.example"], False),
    ],
)
def test_an_origin_matches_with_or_without_its_usual_port(origin, host, allowed, expected):
    assert is_allowed(origin, host, allowed) is expected


def test_a_refused_origin_is_logged_once(caplog):
    assert not any(is_allowed("https://refused.example", "lab.example", []) for _ in range(3))
    [line] = caplog.messages
    assert "https://refused.example" in line and "--allow-origin" in line


def test_a_page_is_the_same_compressed_and_comes_with_its_outputs(server):
    def page():
        plain = fetch(server.url + "?rho=0.375").body
        return b'"gram":[[1.0,0.375]' in plain and plain

    plain = wait_until(page)
    assert gzip.decompress(fetch(server.url + "?rho=0.375", **{"Accept-Encoding": "gzip"}).body) == plain


def test_a_lecturers_questions_reach_every_worker(start_server, tmp_path):
    (tmp_path / "quiz.toml").write_text(QUESTION)
    server = start_server("--quiz", tmp_path / "quiz.toml")
    (tmp_path / "quiz.toml").unlink()  # the worker that replaces a dead one needs no file

    async def talk():
        client = await SocketClient.connect(server.url)
        for _ in range(2):
            assert "result" in await client.ask("quiz", "pose", question="mine", last={}, afresh=False, shown_on="quiz")
            [worker] = psutil.Process(server.pid).children()
            worker.kill()

    run(talk())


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
