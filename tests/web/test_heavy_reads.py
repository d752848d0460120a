"""The real service, whose replays and spreadsheets are made by its worker."""

import gzip
import json
import os
import signal
import socket
import sqlite3
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.browser.service import LOOPBACK, PATIENCE_S, Service
from tests.web.conftest import error
from tests.web.processes import children_of, is_running, wait_until
from treasureboard.app import Plan
from treasureboard.app import Service as ServiceHere
from treasureboard.match.refusals import NotStoredError
from treasureboard.scheduler import SimulatedTime
from treasureboard_web.history_answers import HistoryAnswers
from treasureboard_web.history_reader import HistoryReader
from treasureboard_web.lanes import QUEUED_AT
from treasureboard_web.worker import Worker

HEAVY = [
    "/api/matches/1",
    "/api/matches/1?lang=de",
    "/api/matches/1/steps/0?lang=es",
    "/api/matches/1/log.csv?lang=de",
    "/api/matches.csv",
    "/api/people.csv",
    "/api/person?name=Ann",
    "/api/matches/9?lang=de",
    "/api/matches/1/steps/999",
]


@pytest.fixture
def service(tmp_path, packages):
    """It has one finished match, of a game from another package."""
    packages.add_the_example()
    service = Service(tmp_path, "--no-board")
    service.start()
    service.start_match("screens", "the-plank", names=["Ann", "Bo"])
    service.act(service.match["actions"][0])
    service.ask("DELETE", "/api/match")
    yield service
    service.stop()


def send(service, path, method="GET", body=None):
    connection = HTTPConnection(service.url.removeprefix("http://"), timeout=PATIENCE_S)
    connection.request(method, path, body)
    return connection


def answer_on(connection):
    with closing(connection), connection.getresponse() as response:
        return response.status, response.read()


def fetch(service, path, method="GET", body=None):
    return answer_on(send(service, path, method, body))


def worker_of(service):
    assert fetch(service, "/api/matches/1/steps/0")[0] == 200
    (worker,) = children_of(service.pid)
    return worker


def test_play_goes_on_while_the_worker_is_stuck_and_what_it_then_reads_is_fresh(service):
    service.ask("GET", "/api/matches")
    assert children_of(service.pid) == []
    os.kill(worker := worker_of(service), signal.SIGSTOP)

    with ExitStack() as stack:
        waiting = [
            stack.enter_context(closing(send(service, path)))
            for path in ["/api/matches/1/steps/1", "/api/person?name=Bo"] * 20
        ]
        service.start_match("screens")
        step = service.match["step"]
        assert service.act(service.match["actions"][0])["step"] > step
        assert fetch(service, "/join")[0] == 200
        with closing(send(service, "/api/events")) as stream, stream.getresponse() as events:
            assert events.readline() == b"event: state\n"
        service.ask("PATCH", "/api/person?name=Ann", name="Anna")
        assert b"Anna" in fetch(service, "/api/people")[1]
        service.ask("DELETE", "/api/matches/1")
        os.kill(worker, signal.SIGCONT)

        assert {answer_on(it)[0] for it in waiting} == {404}


@pytest.mark.long
def test_the_worker_reads_an_added_game_and_sees_a_rename_a_repair_and_a_restore(service, tmp_path):
    first = worker_of(service)
    _, backup = fetch(service, "/api/backup")
    assert "Ann" in json.dumps(service.ask("GET", "/api/matches/1/steps/1?lang=de")["log"])
    assert b"the-plank" in gzip.decompress(fetch(service, "/api/matches/1/recording")[1])

    service.ask("PATCH", "/api/person?name=Ann", name="Anna")
    assert b"Anna" in fetch(service, "/api/matches.csv")[1]

    (tmp_path / "data" / "treasureboard.db").unlink()
    wait_until(lambda: b"rebuilt" in fetch(service, "/api/state")[1])
    wait_until(lambda: b"Anna" in fetch(service, "/api/matches.csv")[1])

    assert fetch(service, "/api/backup", "POST", backup)[0] == 202
    wait_until(lambda: not is_running(first))
    wait_until(lambda: is_listening(service))
    assert b",Ann," in fetch(service, "/api/matches.csv")[1]

    second = worker_of(service)
    service.stop()
    assert not is_running(second)


def is_listening(service):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, int(service.url.rpartition(":")[2]))) == 0


@pytest.fixture
def here(tmp_path):
    """A service on a fake clock with a finished match, and a reader of it that has a worker."""
    time = SimulatedTime()
    with ServiceHere(Plan(board="none", folder=tmp_path), time) as service:
        http = service.web_app().test_client()
        seats = [{"name": "Ann"}, {"name": "Bo"}]
        http.post("/api/match", json={"game": "treasure-hunt", "play": "screens", "players": seats})
        http.delete("/api/match")
        with closing(HistoryReader(service._journal, has_a_worker=True)) as reader:
            yield service, http, reader, time


def test_the_worker_answers_and_refuses_just_as_a_scene_does(here):
    _, http, reader, _ = here
    expected = [(it.status, it.content_type, it.data) for it in map(http.get, HEAVY)]

    http.application.extensions["treasureboard"].history.read = reader.read

    assert [(it.status, it.content_type, it.data) for it in map(http.get, HEAVY)] == expected
    assert [status[:3] for status, *_ in expected] == ["200"] * 7 + ["404"] * 2


def test_damage_that_only_the_worker_meets_is_repaired(here):
    service, _, reader, time = here
    with service._journal.connection as database:
        database.execute("UPDATE endings SET crc = crc + 1")
    # The journal takes it for a write of its own.
    service._journal._compare_files(has_written=True)

    with pytest.raises(NotStoredError, match="being rebuilt"):
        reader.read(HistoryAnswers.record, "1", "en")
    time.sleep(1)

    assert json.loads(reader.read(HistoryAnswers.record, "1", "en").json)["abandoned"]


@pytest.mark.parametrize("seconds_to_repair", [0, 1])
def test_a_read_that_a_lost_database_overtakes_is_refused(here, monkeypatch, seconds_to_repair):
    service, _, reader, time = here

    def overtaken(*_):
        service._journal.path.unlink()
        if seconds_to_repair:
            time.sleep(seconds_to_repair)
        raise sqlite3.DatabaseError("database disk image is malformed")

    monkeypatch.setattr(Worker, "run", overtaken)
    with pytest.raises(NotStoredError):
        reader.read(HistoryAnswers.matches_csv)

    assert service._journal.damage == (None if seconds_to_repair else "deleted")


def test_a_worker_that_cannot_start_is_a_refusal_with_a_next_step(here, monkeypatch):
    _, http, reader, _ = here
    http.application.extensions["treasureboard"].history.read = reader.read
    monkeypatch.setattr("treasureboard_web.worker._COMMAND", ["false"])

    response = http.get("/api/matches.csv")

    assert error(response) == (503, "not_stored")
    assert response.json["error"]["message"].endswith("Try again.")


def test_a_heavy_read_that_has_waited_too_long_is_refused_and_nothing_else_is(scene):
    long_ago = {QUEUED_AT: time.monotonic() - 16}

    refused = scene.http.get("/api/matches.csv", environ_overrides=long_ago)

    assert error(refused) == (429, "too_many")
    assert refused.headers["Retry-After"] == "5"
    assert scene.http.get("/api/state", environ_overrides=long_ago).status_code == 200
