"""/data on the server: its limits, its memory, and who can reach an upload."""

import gc
import logging
import threading
import weakref

import pytest
from data_visitor import Visitor, csv_of

from shrinkage_app.chapters.data import DataSettings, downloads, memory, page, source, workspace
from shrinkage_app.tables import MAX_BYTES


@pytest.fixture
def visitor():
    yield (visitor := Visitor())
    visitor.session.close()


def test_the_size_limit_holds_whatever_the_browser_declares(visitor):
    visitor.upload(csv_of())
    assert "50 MB" in visitor.ask("receive", b"x", upload="b", size=MAX_BYTES + 1, offset=0)["error"]
    assert "astray" in visitor.ask("receive", b"x" * 11, upload="b", size=10, offset=0)["error"]
    piece = bytes(4_000_000)
    replies = [visitor.ask("receive", piece, upload="b", size=MAX_BYTES, offset=at * len(piece)) for at in range(14)]
    assert replies[:13] == [None] * 13 and "astray" in replies[13]["error"]
    assert workspace.workspace(visitor.session).size < 10_000
    assert visitor.rows() == "40"


def test_a_full_server_refuses_uploads_until_someone_leaves(visitor, monkeypatch):
    other = Visitor()
    other.upload(csv_of(2000))
    monkeypatch.setattr(memory, "KEPT", workspace.held() + 20_000)
    assert visitor.upload(csv_of(1000)) == {"serial": 0, "error": workspace.FULL}
    assert "frames" in visitor.ask("fitted", data="wide", folds=0)
    other.session.close()
    visitor.ask("fitted", data="twins")
    visitor.upload(csv_of(1000))
    assert visitor.rows() == "1,000"


def test_room_is_booked_by_the_first_piece_and_small_tables_still_fit(visitor):
    crowd = [Visitor() for _ in range(25)]
    replies = [one.ask("receive", b"x", upload="a", size=49 << 20, offset=0) for one in crowd]
    assert replies[:4] == [None] * 4 and {reply["error"] for reply in replies[4:]} == {workspace.FULL}
    assert "columns" in visitor.upload(csv_of())
    crowd[0].ask("abandon", upload="a")
    assert crowd[-1].ask("receive", b"x", upload="a", size=49 << 20, offset=0) is None
    for one in crowd:
        one.session.close()


def test_work_waits_for_its_memory_and_can_be_cancelled_meanwhile():
    budget, waiting, order = memory.Budget(10), threading.Event(), []

    def second():
        with budget.take(99, lambda _: waiting.set()):  # more than all the room, so alone
            order.append("second")

    def cancel(_):
        raise InterruptedError

    with budget.take(6, cancel), budget.take(4, cancel):
        with pytest.raises(InterruptedError), budget.take(1, cancel):
            order.append("cancelled")
        (thread := threading.Thread(target=second)).start()
        assert waiting.wait(10)
        order.append("first")
    thread.join()
    assert order == ["first", "second"] and budget.taken == 0


def test_nobody_else_can_reach_an_upload_even_with_its_tokens(visitor):
    visitor.upload(csv_of())
    visitor.ask("prepare", kind="predictions", settings=visitor.settings)
    other = Visitor()
    other.settings = visitor.settings
    assert {other.ask(name)["error"] for name in page.outputs} == {source.NOT_HERE}
    assert other.ask("prepare", kind="path", settings=visitor.settings)["error"] == source.NOT_HERE
    assert "error" in other.ask("collect", offset=0)


def test_leaving_frees_everything_at_once_and_nothing_was_logged(visitor, caplog):
    caplog.set_level(logging.DEBUG)
    visitor.upload(csv_of(header="secret,age,colour,w,price"))
    assert "frames" in visitor.ask("fitted") and "tables" in visitor.ask("compared")
    space = workspace.workspace(visitor.session)
    held = [weakref.ref(thing) for thing in (space, space.table.value, space.model.value.design)]
    del space
    gc.disable()
    try:
        visitor.session.close()
        assert [thing() for thing in held] == [None] * 3
    finally:
        gc.enable()
    assert "secret" not in caplog.text


def test_a_download_comes_in_pieces_and_is_then_dropped(visitor, monkeypatch):
    monkeypatch.setattr(downloads, "PIECE", 500)
    visitor.upload(csv_of())
    assert visitor.download("predictions").count(b"\n") == 41
    assert "error" in visitor.ask("collect", offset=0)


def test_a_link_holds_no_upload():
    texts = {name for name, field in DataSettings.fields().items() if getattr(field, "regex", None)}
    assert texts - DataSettings.unlinked == {"embed", "present", "scene", "inputs", "categories", "lambdas"}
