"""Live rooms in real browsers: across replicas with real Redis and nginx, and on a laptop that is shared."""

import contextlib
import os
import re
import signal
import subprocess

import pytest
import redis
from driver import installed_browser
from room_client import join, open_room
from room_pages import RoomPage
from serving import SERVE, free_port, running_redis, wait_until
from socket_client import run


@pytest.fixture
def start_redis(tmp_path):
    (folder := tmp_path / "redis").mkdir()
    port = free_port()
    with contextlib.ExitStack() as stack:
        yield lambda: stack.enter_context(running_redis(port, cwd=folder))
    assert list(folder.iterdir()) == []


def test_a_vote_outlasts_a_replica_and_then_redis(behind_nginx, start_redis, start_server, room_page, capfd):
    relay = start_redis()
    url, replicas = behind_nginx(env=os.environ | {"SHRINKAGE_LAB_REDIS": relay.url})
    lecturer = room_page(url).host().until("status === 'online'").ask("q")
    code = lecturer.view["code"]
    # Whichever replica nginx gives the lecturer, one of the last two phones is on the other.
    phones = [room_page(root).join(code) for root in (url, url, *(it.url for it in replicas))]

    def vote(value):
        for phone in phones:
            phone.vote(value)

    def check(value):
        for phone in phones:
            phone.until_received()
        assert (lecturer.values("q"), lecturer.view["members"], lecturer.view["code"]) == ([value] * 4, 4, code)

    vote("a")
    check("a")
    for replica in replicas:  # the lecturer's own dies at least once
        vote("b")
        replica.kill()
        replica.wait()
        vote(replica.url)
        port = re.search(r":(\d+)/", replica.url)[1]
        start_server("--prefix", "/courses/lab", "--port", port, "--redis", relay.url)
        check(replica.url)

    vote("c")
    relay.kill()
    relay.wait()
    vote("d")
    lecturer.until("isCutOff")
    lecturer.page.evaluate("room.publish({...room.store.state.state, step: 2})")
    assert {phone.view["answer"]["status"] for phone in phones[2:]} != {"received"}
    relay = start_redis()
    check("d")
    lecturer.until("!isCutOff")
    for phone in phones:
        phone.until("state.step === 2")

    secret = lecturer.page.evaluate("Object.values(localStorage).map(JSON.parse).find((it) => it.secret).secret")
    with redis.from_url(relay.url) as client, client.pubsub() as listener:
        listener.psubscribe("*")
        lecturer.host("resume()").until("status === 'online'").do("end()")
        for phone in phones:
            phone.until("status === 'ended'")
        overheard = str(list(iter(lambda: listener.get_message(timeout=0.2), None)))
        assert code in overheard and secret not in overheard and client.keys() == []
    log = capfd.readouterr().err
    assert "Redis is out of reach" in log and secret not in log and "Traceback" not in log


def test_replicas_start_without_redis_and_notice_when_it_hangs(start_redis, start_server, tmp_path):
    (relay := start_redis()).send_signal(signal.SIGSTOP)
    with (log := tmp_path / "log").open("w") as errors:
        first, second = (start_server("--redis", relay.url, stderr=errors).url for _ in range(2))

    def warnings():
        return log.read_text().count("Redis is out of reach")

    async def vote():
        host = await open_room(first)
        (phone := await join(second, host.code)).answer("a")
        await phone.until(lambda: phone.is_received)
        return list(host.values.values())

    for outages in (1, 2):
        relay.send_signal(signal.SIGSTOP)
        wait_until(lambda outages=outages: warnings() == 2 * outages)
        relay.send_signal(signal.SIGCONT)
        assert run(vote()) == ["a"]
    assert warnings() == 4


@pytest.fixture
def two_machines():
    """Two network namespaces with one cable between them, and no other way out. Gives a command prefix for each."""
    names = [f"shrinkage-{os.getpid()}-{it}" for it in ("laptop", "phone")]

    def ip(words):
        subprocess.run(["ip", *words.split()], check=True)

    with contextlib.ExitStack() as stack:
        for name in names:
            ip(f"netns add {name}")
            stack.callback(ip, f"netns delete {name}")
        ip(f"-n {names[0]} link add name wlan0 type veth peer name wlan0 netns {names[1]}")
        for number, name in enumerate(names, 1):
            ip(f"-n {name} address add 192.168.77.{number}/24 dev wlan0")
            ip(f"-n {name} link set dev wlan0 up")
            ip(f"-n {name} link set dev lo up")
        yield [["ip", "netns", "exec", name] for name in names]


def test_a_phone_on_the_network_votes_in_a_shared_laptops_room(two_machines, start_server, playwright, tmp_path):
    server = start_server("--share", command=[*two_machines[0], *SERVE])
    shared = re.search(r"http://\S+", server.stdout.readline())[0]
    assert shared.startswith("http://192.168.77.1:")
    with contextlib.ExitStack() as stack:

        def browser_on(machine, root):
            (script := tmp_path / machine[-1]).write_text(
                f'#!/bin/sh\nexec {" ".join(machine)} {installed_browser() or playwright.chromium.executable_path} "$@"'
            )
            script.chmod(0o755)
            browser = playwright.chromium.launch(executable_path=script, args=["--no-proxy-server"])
            return RoomPage(stack.enter_context(browser).new_context(), root)

        lecturer = browser_on(two_machines[0], server.url).host().until("status === 'online'").ask("q")
        phone = browser_on(two_machines[1], shared).join(lecturer.view["code"].lower()).vote("a").until_received()
        assert phone.page.evaluate("isSecureContext") is False  # so it has none of the browser's cryptography
        assert lecturer.values("q") == ["a"]
