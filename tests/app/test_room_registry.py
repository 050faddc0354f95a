"""Codes, limits and expiry, with no sockets."""

import asyncio
import itertools
import json
from dataclasses import replace

import pytest
from socket_client import run

from shrinkage_app.server.options import ServerOptions
from shrinkage_app.server.rooms import limits, registry
from shrinkage_app.server.rooms.codes import ALPHABET, code_of
from shrinkage_app.server.rooms.registry import Refusal, Rooms
from shrinkage_app.server.rooms.room import Record, Room


class Peer:
    is_behind, status = False, None

    def __init__(self):
        self.heard = []

    def put(self, kind, message):
        self.heard.append(json.loads(message))

    def dismiss(self, status):
        self.status = status


def in_loop(test):
    return lambda: run(test())


def test_codes_are_fixed_by_the_fingerprint_and_have_no_look_alikes():
    first, again, other = map(code_of, ["a" * 64, "a" * 64, "b" * 64])
    assert first == again != other and len(first) == 6 and set(first + other) <= set(ALPHABET)
    assert all(len(set(alike) & set(ALPHABET)) <= 1 for alike in ["0OQD", "1IL", "2Z", "5S", "8B", "6G", "UV"])


def test_a_rush_of_new_hosts_builds_no_long_queue(monkeypatch):
    monkeypatch.setattr(registry, "code_of", lambda fingerprint: "CODE")

    async def rush():
        rooms = Rooms()
        hosts = (rooms.identify(str(it)) for it in range(limits.MOST_ROOMS + 3))
        refusals = [it.args for it in await asyncio.gather(*hosts, return_exceptions=True) if isinstance(it, Refusal)]
        return refusals, (await rooms.identify("later"))[1]

    assert run(rush()) == ([("busy",)] * 3, "CODE")


@in_loop
async def test_two_rooms_with_one_code_stay_apart():
    rooms = Rooms()
    rooms.find("CODE", "second").join("member", Peer())  # a phone that waits gives its room no claim
    first = rooms.host("first", "CODE", False, Peer())
    with pytest.raises(Refusal, match="taken"):
        rooms.host("new", "CODE", True, Peer())
    second = rooms.host("second", "CODE", False, Peer())
    assert rooms.find("code", "") is first and rooms.find("code", "second") is second
    second.answer("member", "hidden")
    await asyncio.sleep(2 * limits.BATCH_INTERVAL)
    assert second.host.heard[-1] == {"answers": {"member": "hidden"}} and first.host.heard == [{"code": "CODE"}]


@in_loop
async def test_past_the_most_rooms_only_a_new_one_is_refused():
    rooms = Rooms()
    opened = [rooms.host(str(it), str(it), True, Peer()) for it in range(limits.MOST_ROOMS)]
    with pytest.raises(Refusal, match="full"):
        rooms.host("more", "MORE", True, Peer())
    assert rooms.host("1", "1", False, Peer()) is opened[1]
    opened[0].merge(Record(has_ended=True))
    assert rooms.host("more", "MORE", True, Peer())


@in_loop
async def test_a_full_room_takes_a_second_tab_and_its_answers_wait_for_a_slow_host():
    room = Rooms().host("room", "CODE", True, host := Peer())
    host.is_behind = True
    for member, answer in itertools.product(map(str, range(limits.MOST_MEMBERS)), ["old", "new"]):
        room.join(member, Peer())
        room.answer(member, answer)
    room.join("0", tab := Peer())
    room.join("more", late := Peer())
    assert (tab.status, late.status) == (None, "full")
    assert 1000 < limits.MOST_MEMBERS < ServerOptions.max_visitors

    await asyncio.sleep(2 * limits.BATCH_INTERVAL)
    host.is_behind = False
    await asyncio.sleep(2 * limits.BATCH_INTERVAL)
    batches = [list(message["answers"].values()) for message in host.heard[1:]]
    assert max(map(len, batches)) == limits.ANSWERS_IN_A_BATCH
    assert list(itertools.chain(*batches)) == ["new"] * limits.MOST_MEMBERS


@in_loop
async def test_rooms_expire_and_the_forgotten_are_the_oldest():
    rooms = Rooms()
    old, left, kept = (rooms.host(name, name, True, Peer()) for name in ("OLD", "LEFT", "KEPT"))
    left.leave("", left.host)
    left.join("member", phone := Peer())
    old.record.opened_at -= limits.LIFETIME + 1
    for room in (left, kept):
        room.record.hosted_at -= limits.LONGEST_ABSENCE + 1
    for number in range(limits.MOST_REMEMBERED + 1):
        (room := rooms.find("", str(number))).merge(Record(str(number), has_ended=True))
        room.record.hosted_at -= number == 7
    rooms.sweep()
    assert (old.host.status, phone.status, kept.host.status) == ("ended", "ended", None)
    assert rooms.rooms.keys() == {"KEPT", *map(str, range(limits.MOST_REMEMBERED + 1))} - {"7"}


@in_loop
async def test_replicas_agree_whatever_the_order_of_their_news():
    first = Record("CODE", 10, 2e9, 1, "first")
    news = [first, replace(first, opened_at=5, version=3, state="third"), replace(first, hosted_at=3e9, version=2)]
    for order in itertools.permutations(news):
        room = Room("room", lambda event: None)
        for record in order:
            room.merge(record)
        assert room.record == Record("CODE", 5, 3e9, 3, "third")
