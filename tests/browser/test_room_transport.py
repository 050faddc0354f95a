"""What a lecturer's browser and a phone hold between them, through reloads, second tabs and restarts."""

import pytest
from playwright.sync_api import Error
from serving import free_port

pytestmark = pytest.mark.server


@pytest.fixture
def lecturer(room_page, server):
    return room_page(server.url).host().until("status === 'online'")


def test_a_reload_and_a_second_tab_count_once_and_catch_up(lecturer, room_page, server):
    code = lecturer.ask("q").view["code"]
    phone = room_page(server.url).join(f" {code[:3].lower()} {code[3:]}").vote("a").until_received()
    room_page(server.url).join(code).vote("a").until_received()
    assert phone.join(code).until("state").view["answer"]["value"] == "a"
    phone.tab().join(code).vote("b").until_received()
    phone.until("answer.value === 'b'")
    assert (lecturer.values("q"), lecturer.view["members"]) == (["a", "b"], 2)

    lecturer.do("keep({step: 3})")
    view = lecturer.host("resume()").view
    assert (view["code"], view["members"], view["notes"], lecturer.values("q")) == (code, 2, {"step": 3}, ["a", "b"])
    lecturer.ask("q", round=2)
    phone.until("state.round === 2 && answer === null")
    phone.page.evaluate("for (let at = 0; at <= 500; at++) room.answer(at)")  # a drag
    phone.until_received()
    assert (lecturer.values("q", 1), lecturer.values("q", 2)) == (["a", "b"], [500])
    assert lecturer.do("votes()") == [{"poll": "q", "round": 1}, {"poll": "q", "round": 2}]


def test_an_answer_after_the_close_is_refused_and_the_earlier_one_stands(lecturer, room_page, server):
    phone = room_page(server.url).join(lecturer.ask("q").view["code"]).vote("a").until_received()
    lecturer.page.goto(server.url + "healthz")  # she is between two chapters
    assert phone.vote("b").view["answer"]["status"] == "sending"
    lecturer.host("resume(); room.publish({poll: 'q', round: 1, open: false})")
    assert phone.until("answer.status === 'refused'").view["answer"]["value"] == "a"
    assert phone.until("!state.open").do("answer('c')") is False
    assert lecturer.values("q") == ["a"]


def test_a_phone_follows_long_states_and_a_longer_one_is_refused(lecturer, room_page, server):
    phone = room_page(server.url).join(lecturer.view["code"]).until("status === 'online'")
    for step in range(10):  # enough for the server to wait for the browser's word that it has caught up
        lecturer.do(f"publish({{step: {step}, view: 'λ'.repeat(8000)}})")
        phone.until(f"state?.step === {step}")
    with pytest.raises(Error, match="A room takes 8192 characters"):
        lecturer.do("publish({view: 'x'.repeat(9000)})")


def test_the_newest_page_steers_and_an_ended_room_says_so(lecturer, room_page, server):
    code = lecturer.view["code"]
    phone = room_page(server.url).join(code).until("status === 'online'")
    carried = lecturer.tab().host("resume()").ask("new")
    lecturer.until("status === 'elsewhere'").ask("old")
    phone.vote("a").until_received()
    assert carried.values("new") == ["a"]

    carried.do("end()")
    phone.until("status === 'ended'")
    room_page(server.url).join(code).until("status === 'ended'")
    phone.join("WRONG1").until("status === 'unknown'")
    assert (carried.host("resume()").view["status"], carried.values("new")) == ("ended", ["a"])
    assert carried.host().until("status === 'online'").view["code"] != code
    assert carried.do("votes()") == []


def test_the_code_and_the_counts_outlast_the_server(room_page, start_server):
    port = free_port()
    server = start_server("--port", port)
    lecturer = room_page(server.url).host().until("status === 'online'").ask("q")
    code = lecturer.view["code"]
    early = room_page(server.url).join(code).vote("a").until_received()
    late = room_page(server.url).join(code).until("state")
    lecturer.page.goto("about:blank")
    server.kill()
    server.wait()
    late.until("status === 'offline'").vote("b")

    start_server("--port", port)
    early.join(code).until("status === 'waiting'")
    newcomer = room_page(server.url).join(code).until("status === 'unknown'")
    assert lecturer.host("resume()").until("status === 'online'").view["code"] == code
    late.until_received()
    newcomer.vote("c").until_received()
    assert early.until("state").view["answer"]["status"] == "received"
    assert (lecturer.values("q"), lecturer.view["members"]) == (["a", "b", "c"], 3)
