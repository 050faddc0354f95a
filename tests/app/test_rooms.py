"""The relay, through its socket."""

import asyncio
import json
import re
import subprocess

import pytest
from room_client import Host, Phone, join, open_room
from serving import SERVE, free_port
from socket_client import run
from tornado.httpclient import HTTPClientError
from tornado.websocket import websocket_connect

from shrinkage_app.framework.resources import ASSETS
from shrinkage_app.server.rooms import limits


async def vote(phones, value):
    for phone in phones:
        phone.answer(value)
    for phone in phones:
        await phone.until(lambda phone=phone: phone.is_received)


def test_answers_reach_their_own_host_alone_and_in_batches(server):
    async def check():
        host, other = await open_room(server.url), await open_room(server.url, "other")
        phones = await asyncio.gather(*(join(server.url, host.code.lower()) for _ in range(60)))
        stranger = await join(server.url, other.code)
        await vote(phones[1:], "hidden")
        await vote([phones[0], stranger], "mine")
        assert sorted(host.values.values()) == ["hidden"] * 59 + ["mine"]
        assert other.values == {stranger.member: "mine"}
        assert sum("answers" in message for message in host.heard) < 60
        for overheard in (json.dumps(it.heard) for it in (phones[0], stranger, other)):
            assert not any(it in overheard for it in ("hidden", host.secret, phones[1].member))

        host.send({"end": True})
        await phones[0].until(lambda: phones[0].status == "ended")
        assert (await Phone(host.code).connect(server.url)).status == "ended"
        assert (await host.connect(server.url)).status == "ended"
        await vote([stranger], "still open")

    run(check())


@pytest.mark.parametrize(
    "message",
    [
        {"version": 10**15, "state": "null"},
        {"end": True},
        {"receipts": {}},
        {"answer": "x" * (limits.LONGEST_ANSWER + 1)},
        {"answer": "1", "more": "x" * 5000},
        {"answer": 1},
        [],
    ],
)
def test_a_member_can_only_answer(server, message):
    async def check():
        host = await open_room(server.url)
        phone = await join(server.url, host.code)
        phone.send(message)
        await phone.until(lambda: phone.is_closed)
        assert phone.socket.close_code == 1008
        assert (await join(server.url, host.code)).state == host.state

    run(check())


def test_wrong_greetings_and_other_origins_are_turned_away(server):
    async def check():
        for code in ("", "AAAAAA", "λ"):
            assert (await Phone(code).connect(server.url)).status == "unknown"
        for greeting in ({}, 7, {"secret": "short", "isNew": True}, {"code": "A", "member": "", "room": ""}):
            assert (await Host().connect(server.url, greeting)).status == "closed"
        with pytest.raises(HTTPClientError, match="403"):
            await Host().connect(server.url, Origin="http://elsewhere.example")

    run(check())


def test_a_flood_or_a_long_state_closes_that_socket_alone(server):
    async def check():
        host = await open_room(server.url)
        loud, quiet = await join(server.url, host.code), await join(server.url, host.code)
        for _ in range(50 * limits.MEMBER_RATE):
            loud.send({"answer": "null"})
        await loud.until(lambda: loud.is_closed)
        await vote([quiet], "a")
        host.publish("x" * limits.LONGEST_STATE)
        await host.until(lambda: host.is_closed)
        assert quiet.state["poll"] == "q" and not quiet.is_closed

    run(check())


def test_a_slow_phone_skips_to_the_newest_state(server):
    async def check():
        host = await open_room(server.url)
        quick = await join(server.url, host.code)
        slow = await websocket_connect(server.url.replace("http", "ws", 1) + "ws/room")  # it reads only when told to
        slow.write_message(json.dumps(Phone(host.code).greeting()))
        for step in range(20):
            host.publish({"step": step, "view": "x" * 8000})
            await quick.until(lambda step=step: quick.state.get("step") == step)
        steps = []
        while 19 not in steps:
            steps.append(json.loads(json.loads(await slow.read_message()).get("state", "{}")).get("step"))
        assert len(steps) < 10

    run(check())


def test_after_a_restart_the_code_alone_opens_nothing(start_server, capfd):
    port = free_port()

    async def check():
        server = await asyncio.to_thread(start_server, "--port", port)
        host = await open_room(server.url)
        phone, code = await join(server.url, host.code), host.code
        server.terminate()
        await phone.until(lambda: phone.is_closed)
        assert phone.socket.close_code == 1012
        await asyncio.to_thread(server.wait)
        await asyncio.to_thread(start_server, "--port", port)

        assert (await phone.connect(server.url)).status == "waiting"
        student = await Host().connect(server.url, {"secret": phone.room, "isNew": False, "code": code})
        assert student.code != code and phone.status == "waiting"
        assert (await host.connect(server.url)).code == code
        await phone.until(lambda: phone.status == "online" and phone.state)
        await vote([phone], "a")
        assert (host.values, student.values) == ({phone.member: "a"}, {})

    run(check())
    assert capfd.readouterr().err == ""


def test_a_server_full_of_phones_still_admits_their_host(start_server):
    async def check():
        host = await open_room(url)
        phones = [await join(url, host.code) for _ in range(3)]
        late = await Phone(host.code).connect(url)
        assert late.socket.close_code == 1013
        await host.connect(url)
        await vote(phones, "a")

    url = start_server("--max-visitors", 2).url
    run(check())


def test_a_wrong_redis_address_is_refused_without_repeating_it():
    done = subprocess.run([*SERVE, "serve", "--redis", "me:password@127.0.0.1"], capture_output=True, text=True)
    assert done.returncode == 2 and "redis://HOST" in done.stderr and "password" not in done.stderr


def test_browsers_have_the_same_limits():
    found = re.findall(r"export const ([A-Z_]+) = (\d+)(?: \* (\d+))?;", (ASSETS / "js/rooms/limits.js").read_text())
    found = [limit for limit in found if limit[0] != "MOST_SAMPLES"]  # the server knows nothing of samples
    assert len(found) == 4
    for name, number, factor in found:
        assert getattr(limits, name) == int(number) * int(factor or 1)
