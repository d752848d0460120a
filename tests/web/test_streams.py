"""Streams on sockets that a server has handed over."""

import socket
from itertools import islice

import pytest

from treasureboard.referee.requests import PauseMatch
from treasureboard_web.caller import Caller
from treasureboard_web.stream_bodies import SocketBody
from treasureboard_web.streams import Stream, Streams

pytestmark = pytest.mark.scene(board=False)

PATIENCE_S = 30
ONLOOKER = Caller(is_on_this_machine=False, token_hashes=())


@pytest.fixture
def table(scene):
    scene.start_treasure_hunt(play="screens")
    table = scene.http.application.extensions["treasureboard"].referee
    yield table
    table.snapshots.close()


@pytest.fixture
def connection():
    """A body, and the far end of its socket."""
    near, far = socket.socketpair()
    far.settimeout(PATIENCE_S)
    body = SocketBody(lambda receiver: receiver(near), is_chunked=False)
    with near, far, far.makefile("rb") as client:
        list(body)
        yield body, client


def test_a_client_that_falls_behind_is_told_only_the_latest_state(scene, table, connection):
    body, client = connection
    Streams(table.snapshots).open(body, ONLOOKER)
    body.send(b":" + b"." * 2**22 + b"\n")

    scene.act("roll")
    table.ask(PauseMatch(paused=True))

    states = (text for text in client if text.startswith(b'data: {"'))
    assert b'"step":0,"players"' in next(states)
    assert b'"paused":true' in next(states)


def test_a_state_that_cannot_be_built_ends_its_stream(
    scene, table, connection, monkeypatch, caplog
):
    body, client = connection
    Streams(table.snapshots).open(body, ONLOOKER)
    monkeypatch.setattr(Stream, "tell", lambda *_: 1 / 0)

    scene.act("roll")

    assert client.read().count(b"event: state") == 1
    assert "could not be built" in caplog.text


@pytest.mark.scene(board=True)
def test_a_change_that_only_another_seat_can_see_sends_a_spectator_no_event(scene, phone):
    scene.start_gold_bug(players=3, tray=10, coins=0)
    red = {"Authorization": f"Bearer {scene.http.post('/api/seats/0').json['token']}"}
    scene.wait(5)
    with phone().get("/api/events") as spectator, phone().get("/api/events", headers=red) as seat:
        scene.hands.move_tile("box", "rack:0:0", code=0)

        assert any(b'"rack":["bug"' in event for event in islice(seat.iter_encoded(), 20))
        scene.http.application.extensions["treasureboard"].referee.snapshots.close()
        assert spectator.data.count(b"event: state") == 1
