"""Who is served when. The workers are stand-ins that finish when told, so only the order of events matters."""

import asyncio
import json
import random
from types import SimpleNamespace

import pytest

from shrinkage_app.framework.operations import action, output
from shrinkage_app.framework.requests import OUR_FAULT, Request
from shrinkage_app.server import scheduler as scheduling
from shrinkage_app.server.client import MOST_REQUESTS, TOO_MANY, Client
from shrinkage_app.server.messages import Control, EndSession, Finished, Progressed, Ready, Run


@output()
def light(x): ...


@output()
def heavy(x): ...


@output(slow=True)
def shared_fit(progress, /, x): ...


@output(per_session=True, slow=True)
def own_fit(session, progress, /, x): ...


@action(per_session=True)
def piece(session, /, x): ...


@action(per_session=True, slow=True)
def upload(session, progress, /, x): ...


class StandIn:
    def __init__(self, receive):
        self.receive, self.told, self.runs, self.states = receive, [], {}, {}

    def send(self, message):
        self.told.append(message)
        if isinstance(message, Run):
            self.runs[message.job], self.states[message.job] = message, "running"
        elif isinstance(message, Control) and self.states[message.job] != "cancelled":
            self.states[message.job] = message.state

    def jobs(self, state="running"):
        return [(run.name, run.values["x"]) for job, run in self.runs.items() if self.states[job] == state]

    def number(self, x):
        return next(job for job, run in self.runs.items() if run.values["x"] == x)

    def finish(self, x):
        run = self.runs.pop(self.number(x))
        result = None if self.states[run.job] == "cancelled" else json.dumps(x).encode()
        self.receive(Finished(run.job, 0.1 if run.name == "heavy" else 0.005, result))


class Visitor:
    def __init__(self, scheduler):
        self.replies, self.serial, self.lost = [], 0, False
        self.client = Client(scheduler, lambda it: self.replies.append(json.loads(it)), self.lose)

    def lose(self):
        self.lost = True

    def ask(self, operation, x, payload=b""):
        self.serial += 1
        values = None if x is None else {"x": x}
        self.client.ask(Request(self.serial, SimpleNamespace(name="page"), operation, values), payload)
        return self

    def got(self, kind="result"):
        return [reply[kind] for reply in self.replies if kind in reply]


class Server:
    """With a clock of its own."""

    def __init__(self, monkeypatch, workers):
        self.now, self.timers, self.workers = 1.0, [], []
        monkeypatch.setattr(scheduling, "time", SimpleNamespace(monotonic=lambda: self.now))
        monkeypatch.setattr(asyncio, "get_event_loop", lambda: self)
        self.scheduler = scheduling.Scheduler(workers, "the course", self.spawn)
        for worker in self.workers:
            worker.receive(Ready())

    def spawn(self, receive):
        self.workers.append(StandIn(receive))
        return self.workers[-1]

    def call_later(self, _, function, *arguments):
        self.timers.append((function, arguments))

    def wait(self, seconds):
        for _ in range(round(seconds / scheduling.TICK)):
            self.now += scheduling.TICK
            timers, self.timers = self.timers, []
            for function, arguments in timers:
                function(*arguments)

    def ask(self, *request):
        self.now += 1e-6
        return Visitor(self.scheduler).ask(*request)

    def replace(self, worker):
        worker.receive(None)
        self.wait(0.05)
        self.workers[-1].receive(Ready())
        return self.workers[-1]


@pytest.fixture
def lab(monkeypatch):
    return Server(monkeypatch, 1)


@pytest.fixture
def worker(lab):
    return lab.workers[0]


def test_equal_requests_are_computed_once_and_all_see_the_progress(lab, worker):
    students = [lab.ask(shared_fit, 1) for _ in range(100)]
    assert worker.jobs() == [("shared_fit", 1)]
    worker.receive(Progressed(worker.number(1), 0.5))
    worker.finish(1)
    assert all(it.got("progress") == [0.5] and it.got() == [1] for it in students)
    assert lab.ask(shared_fit, 1).got() == [1] and worker.jobs() == []


def test_a_merged_job_is_cancelled_only_when_nobody_waits(lab, worker):
    first, second = lab.ask(shared_fit, 1), lab.ask(shared_fit, 1)
    first.ask(shared_fit, None)
    second.ask(shared_fit, 1)
    assert worker.jobs() == [("shared_fit", 1)]
    second.client.close()
    assert worker.jobs("cancelled") == [("shared_fit", 1)]
    late = lab.ask(shared_fit, 1)
    worker.finish(1)
    worker.finish(1)
    assert late.got() == [1] and first.replies == second.replies == []


def test_sessions_share_nothing_and_each_stays_on_its_worker(monkeypatch):
    lab = Server(monkeypatch, 2)
    first, second = lab.ask(own_fit, 1), lab.ask(own_fit, 1)
    assert [worker.jobs() for worker in lab.workers] == [[("own_fit", 1)]] * 2
    lab.workers[0].finish(1)
    second.ask(piece, 2)
    assert lab.workers[0].jobs() == [] and (first.got(), second.got()) == ([1], [])
    second.client.close()
    assert isinstance(lab.workers[1].told[-1], EndSession)


def test_a_light_request_is_not_behind_a_hundred_heavy_ones(lab, worker):
    lab.ask(heavy, 0)
    worker.finish(0)
    crowd = [lab.ask(heavy, x) for x in range(1, 101)]
    lab.ask(light, -1)
    assert worker.jobs() == [("heavy", 1), ("light", -1)]
    lab.wait(1.5)
    assert crowd[0].replies == [] and [it.got("waiting")[-1] for it in crowd[1:]] == list(range(1, 100))


def test_nor_while_they_are_not_yet_known_to_be_heavy(lab, worker):
    for x in range(100):
        lab.ask(heavy, x)
    lab.ask(light, -1)
    lab.wait(0.15)
    assert worker.jobs() == [("heavy", 0), ("light", -1)]


def test_long_fits_make_way_for_an_upload_and_are_told(lab, worker):
    fitters = [lab.ask(own_fit, x) for x in (1, 2)]
    lab.wait(60)
    uploader = lab.ask(upload, 3)
    assert worker.jobs() == [("own_fit", 1), ("upload", 3)]
    lab.wait(1)
    assert fitters[1].got("waiting") and not fitters[0].replies
    worker.finish(3)
    assert uploader.got() == [3] and worker.jobs() == [("own_fit", 1), ("own_fit", 2)]


def test_jobs_that_wait_for_memory_keep_nobody_out(lab, worker):
    for x in range(30):
        lab.ask(upload, x)
        worker.receive(Progressed(worker.number(x), 0, blocked=x != 20))
        lab.wait(0.5)
    lab.ask(upload, "small")
    assert len(worker.jobs()) == 31


def test_a_drag_gets_the_running_answer_and_the_newest_and_keeps_its_place(lab, worker):
    dragger = lab.ask(light, 1).ask(light, 2)
    lab.ask(light, "later")
    for x in range(3, 9):
        lab.now += 1e-6
        dragger.ask(light, x)
    worker.finish(1)
    worker.finish(8)
    assert dragger.got() == [1, 8] and worker.jobs() == [("light", "later")]


def test_actions_run_one_at_a_time_in_the_order_sent(lab, worker):
    visitor = lab.ask(piece, 1).ask(piece, 2).ask(upload, 3)
    for x in (1, 2, 3):
        lab.wait(1)
        assert [it for _, it in worker.jobs()] == [x]
        worker.finish(x)
    assert visitor.got() == [1, 2, 3]


@pytest.mark.parametrize(("payload", "taken"), [(b"", MOST_REQUESTS), (bytes(4 << 20), 4)], ids=["count", "bytes"])
def test_one_connection_can_queue_only_so_much(lab, payload, taken):
    visitor = Visitor(lab.scheduler)
    for x in range(100):
        visitor.ask(piece, x, payload)
    assert visitor.got("error") == [TOO_MANY] * (100 - taken)


def test_a_dead_workers_shared_jobs_run_again_and_its_sessions_hear_of_it(lab, worker):
    sharer, owner = lab.ask(shared_fit, 1), lab.ask(piece, 2)
    replacement = lab.replace(worker)
    assert owner.lost and not sharer.lost and replacement.told[0] == "the course"
    assert replacement.jobs() == [("shared_fit", 1)]
    replacement.finish(1)
    assert sharer.got() == [1]


def test_a_job_that_kills_every_worker_is_given_up(lab, worker):
    visitor = lab.ask(light, 1)
    for _ in range(scheduling.MOST_CRASHES):
        worker = lab.replace(worker)
    assert visitor.got("error") == [OUR_FAULT] and worker.jobs() == []


def test_a_changed_course_reaches_the_workers_and_outdates_every_result(lab, worker):
    lab.ask(light, 1)
    worker.finish(1)
    early = lab.ask(shared_fit, 2)
    lab.scheduler.change_course("changed")
    assert worker.told[-1] == "changed"
    worker.finish(2)
    assert early.got() == [2] and lab.ask(light, 1).got() == lab.ask(shared_fit, 2).got() == []


@pytest.mark.parametrize("seed", range(20))
def test_whatever_happens_replies_go_forwards_and_the_newest_is_answered(monkeypatch, seed):
    chance, lab = random.Random(seed), Server(monkeypatch, 2)
    visitors, asked, newest = [Visitor(lab.scheduler) for _ in range(4)], {}, {}

    def finish_one():
        jobs = [(it, run.values["x"]) for it in lab.workers for run in it.runs.values()]
        if jobs:
            StandIn.finish(*chance.choice(jobs))
        return jobs

    for _ in range(300):
        if (draw := chance.random()) < 0.6:
            visitor, operation = chance.choice(visitors), chance.choice([light, heavy, shared_fit, own_fit, upload])
            visitor.ask(operation, x := None if draw < 0.05 else chance.randrange(60))
            asked[visitor, visitor.serial] = operation
            newest[visitor, operation] = None if x is None else {"serial": visitor.serial, "result": x}
        elif draw < 0.9:
            finish_one()
        else:
            lab.wait(0.2)
    while finish_one():
        pass
    for (visitor, operation), last in newest.items():
        answers = [it for it in visitor.replies if "result" in it and asked[visitor, it["serial"]] is operation]
        serials = [it["serial"] for it in answers]
        assert serials == sorted(set(serials)) and (last is None or answers[-1] == last)
        assert visitor.client.pending == [] and visitor.got("error") == []
