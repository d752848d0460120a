"""What takes effect without a restart, as the board's pins and the screens show it."""

import time

import pytest

from tests.overrides.changing import WEEKEND, change, form, on_screens
from tests.referee.test_recorder import replays_the_same
from tests.storage.evening import COINS
from treasureboard.board.layout import Pins
from treasureboard.referee.referee import Referee
from treasureboard.sim import faults

KIT = {"board": {"modules": 1}}
without_pins = pytest.mark.scene(through_pins=False)


@pytest.fixture
def set_the_clock(monkeypatch):
    """Ask for this before the scene. Local time is nine hours ahead of UTC."""
    now = [0.0]

    def set_to(hours_and_minutes):
        hours, minutes = map(int, hours_and_minutes.split(":"))
        now[0] = 1_800_000_000 // 86400 * 86400 + (hours - 9) * 3600 + minutes * 60

    monkeypatch.setattr(faults, "wall_clock", lambda _: now[0])
    with monkeypatch.context() as zone:
        zone.setenv("TZ", "JST-9")
        time.tzset()
        set_to("12:00")
        yield set_to
    time.tzset()


def loudest(scene):
    """Start a match, which plays a tune, and give the buzzer's highest duty."""
    scene.http.delete("/api/match")
    scene.wait(2)
    scene.start_treasure_hunt()
    pin, duties = scene._simulator.circuit.factory.pin(Pins().buzzer), []
    for _ in range(20):
        scene.wait(0.01)
        duties.append(pin.state)
    return max(duties)


def brightest(scene):
    levels = []
    for _ in range(25):
        scene.wait(0.1)
        levels += b"".join(bytes.fromhex(it[1:]) for it in scene.world.lights.values())
    return max(levels, default=0)


@pytest.mark.parametrize(
    "_",
    [pytest.param(it, marks=pytest.mark.scene(settings=it)) for it in (KIT, WEEKEND)],
    ids=["kit", "weekend"],
)
def test_volume_and_brightness_reach_the_pins(scene, _):
    assert loudest(scene) == 0.3
    before = brightest(scene)

    change(scene, board={"volume": 10, "brightness": 10})
    scene.wait(0.2)

    assert 0 < brightest(scene) <= 26 < before
    assert (loudest(scene), form(scene)["waiting"]) == (0.05, [])


@pytest.mark.scene(settings=WEEKEND)
def test_quiet_hours_cross_midnight_and_silence_the_buzzer_and_the_screens(set_the_clock, scene):
    def is_heard_at(time_of_day):
        set_the_clock(time_of_day)
        on_the_board, on_screen = loudest(scene) > 0, bool(scene.state["tune"]["notes"])
        assert on_the_board == on_screen
        return on_the_board

    assert is_heard_at("23:00")
    change(scene, quiet={"enabled": True})
    assert form(scene)["clock"] == "23:00 JST"

    times = ["20:59", "21:00", "00:00", "06:59", "07:00"]
    assert list(map(is_heard_at, times)) == [True, False, False, False, True]

    change(scene, quiet={"start": "13:00", "end": "15:00"})
    scene.restart()
    assert list(map(is_heard_at, ["12:59", "13:00", "15:00"])) == [True, False, True]


@pytest.mark.scene(
    settings=WEEKEND | {"quiet": {"enabled": True, "max_volume": 80, "max_brightness": 5}}
)
def test_quiet_hours_only_ever_turn_things_down(set_the_clock, scene):
    set_the_clock("23:00")

    assert loudest(scene) == 0.3
    assert 0 < brightest(scene) <= 13


@pytest.mark.scene(settings=WEEKEND | {"quiet": {"enabled": True}})
def test_the_doctor_is_heard_in_quiet_hours(set_the_clock, scene):
    set_the_clock("23:00")
    scene.wait(2)
    buzzer = scene._service._drivers._scans._buzzer

    assert scene.http.post("/api/doctor", json={"do": "examine"}).status_code == 200
    assert buzzer.volume == 60
    assert scene.http.post("/api/doctor", json={"do": "stop"}).status_code == 200
    assert buzzer.volume == 0


@on_screens
def test_a_bot_takes_up_a_new_pause_in_mid_match(scene):
    change(scene, table={"bot_pause": 60})
    scene.start_treasure_hunt(bots=[0, 1], play="screens")
    step = scene.match.step
    scene.wait(10)
    assert scene.match.step == step

    change(scene, table={"bot_pause": 0.5})
    scene.wait(3)

    assert scene.match.step >= step + 4
    replays_the_same(scene)


def dig_too_briefly_for_new_timings(scene):
    scene.start_treasure_hunt(coins=COINS)
    scene.roll("S")
    scene.hands.move_pawn("A3", "B3")
    change(scene, table={"timings": {"dig": 3}})
    scene.hands.dig("B3")


@without_pins
def test_new_timings_hold_in_mid_match_and_the_recording_replays(scene):
    dig_too_briefly_for_new_timings(scene)
    assert (scene.view.dug, scene.match.players[0]["peeks"]) == ({}, 1)

    change(scene, table={"timings": None})
    scene.wait(2)
    scene.hands.dig("B3")

    assert "B3" in scene.view.dug
    replays_the_same(scene)


@without_pins
def test_a_replay_that_ignored_the_change_would_differ(scene, monkeypatch):
    dig_too_briefly_for_new_timings(scene)
    monkeypatch.setattr(Referee, "_retime", lambda *_: None)

    with pytest.raises(AssertionError, match="the replay"):
        replays_the_same(scene)
