"""The service stays up, says what is wrong, recovers by itself, and loses nothing."""

import pytest

from tools.reaction_times import TRIALS, measure
from treasureboard.sim.faults import Faults
from treasureboard.testing import Scene

pytestmark = pytest.mark.pins

COINS = "B2 B3 C1 D4 E2 E5 F1"
WITHIN = 1.8  # With the time that switching a fault takes, two seconds.


def faults(scene):
    return [(fault["code"], *fault["squares"]) for fault in scene.board.faults]


def peeks(scene):
    return sum(player["peeks"] for player in scene.match.players)


@pytest.mark.parametrize(
    ("fault", "square", "reported"),
    [
        ("unplug_pico", None, ("pico_link",)),
        ("pico_stall", None, ("pico_link",)),
        ("pico_prompt", None, ("pico_link",)),
        ("pico_version", None, ("pico_link",)),
        ("line_noise", None, ("pico_link",)),
        ("flicker_reed", "C3", ("flaky_reed", "C3")),
        ("flicker_hall", "C3", ("flaky_hall", "C3")),
        ("flicker_hall", "B3", ("flaky_hall", "B3")),
        ("stuck_hall", "B3", ("flaky_hall", "B3")),
        ("hall_drift", "C3", ("hall_drift",)),
        ("hall_drift", None, ("hall_drift",)),
        ("break_reed_cable", None, ("reed_cable",)),
    ],
)
def test_a_fault_is_reported_and_got_over_within_two_seconds(rolled, fault, square, reported):
    match = rolled.match

    rolled.fault(fault, square)
    rolled.wait(WITHIN)
    assert faults(rolled) == [reported]
    assert [prompt["code"] for prompt in rolled.state["prompts"]] == [reported[0]]
    rolled.wait(8)

    rolled.fault(fault, on=False)
    rolled.wait(WITHIN)
    assert (rolled.prompt, rolled.board.link, rolled.match) == (None, "up", match)
    rolled.hands.dig("B3", take=True)
    assert rolled.view.carrying == [True, False]


@pytest.mark.parametrize("fault", ["rename_pico", "reboot_pico"])
def test_a_pico_that_comes_back_by_itself_gets_its_lights_again(rolled, fault):
    lit = set(rolled.world.lights)

    rolled.fault(fault)
    assert rolled.board.link == "down"
    rolled.wait(WITHIN)

    assert (rolled.board.link, set(rolled.world.lights)) == ("up", lit)


def test_a_jammed_flipper_is_reported_and_lands_once_it_is_freed(scene):
    scene.fault("jam_flipper")
    scene.next_roll("tails")

    scene.hands.hold("roll")
    assert (faults(scene), scene.board.flipper) == ([("flipper_jammed",)], "tails")

    scene.fault("jam_flipper", on=False)
    scene.wait(WITHIN)
    assert (faults(scene), scene.world.flipper) == ([], "tails")


def test_with_the_pico_gone_a_take_is_asked_about_and_never_guessed(rolled):
    rolled.fault("unplug_pico")

    rolled.hands.dig("B3", take=True)
    rolled.wait(1)
    assert rolled.prompt.startswith("Did Red take the coin from B3?")

    rolled.hands.press("ok")
    rolled.fault("unplug_pico", on=False)
    rolled.wait(3)
    assert (rolled.view.carrying, rolled.prompt) == ([True, False], None)


def test_a_take_during_a_stall_is_settled_by_fresh_scans_alone(rolled):
    rolled.hands.lift_lid("B3")
    rolled.fault("pico_stall")
    rolled.hands.take_coin("B3", ms=0)
    rolled.hands.shut_lid("B3")
    assert rolled.match.to_act == [0]

    rolled.fault("pico_stall", on=False)
    rolled.wait(WITHIN)

    assert (rolled.view.carrying, rolled.match.to_act) == ([True, False], [1])


def test_with_the_reed_cable_broken_a_turn_is_played_by_buttons(rolled):
    rolled.fault("break_reed_cable")
    rolled.hands.move_pawn("A3", "B3")
    rolled.hands.press("ok")
    assert rolled.prompt == "Red: press Next to dig at B3, or OK to end your turn."

    rolled.hands.press("next")
    rolled.hands.dig("B3", take=True)
    assert rolled.prompt == "Press OK once the lid is back on B3."
    rolled.hands.press("ok")

    assert (rolled.view.carrying, rolled.match.to_act) == ([True, False], [1])


def test_a_match_can_leave_a_failing_board_for_the_screens(rolled):
    rolled.fault("dead_reed", "E5")

    rolled.http.patch("/api/match", json={"play": "screens"})
    for action, fields in [("move", {"to": "B3"}), ("dig", {}), ("take", {}), ("end_turn", {})]:
        rolled.act(action, **fields)

    assert (rolled.match.play, rolled.view.carrying, rolled.prompt) == (
        "screens",
        [True, False],
        None,
    )


def test_a_dead_reed_is_set_aside_by_holding_ok_and_its_peek_withdrawn(rolled):
    rolled.fault("dead_reed", "E5")
    assert (rolled.prompt, peeks(rolled)) == ("Put the lid back on E5.", 1)

    rolled.hands.hold("ok")
    assert (rolled.prompt, peeks(rolled), faults(rolled)) == (None, 0, [("reed_aside", "E5")])

    rolled.restart()
    rolled.hands.dig("C3")
    assert (rolled.match.to_act, faults(rolled)) == ([1], [("reed_aside", "E5")])


def test_a_reed_that_starts_to_flicker_does_not_turn_a_dig_into_a_peek(rolled):
    rolled.hands.lift_lid("C3", ms=100)

    rolled.fault("flicker_reed", "E5")
    rolled.wait(1)

    assert (rolled.view.dug, peeks(rolled)) == ({"C3": "empty"}, 0)


def test_a_reed_that_has_stopped_flickering_is_believed_again_while_its_lid_is_in_use(rolled):
    rolled.fault("flicker_reed", "C3")
    rolled.wait(1)
    rolled.fault("flicker_reed", on=False)

    for _ in range(4):
        rolled.hands.dig("C3")

    assert (rolled.view.dug, faults(rolled)) == ({"C3": "empty"}, [])


def test_a_dig_that_a_stuck_reed_hides_is_noticed_and_entered_on_a_screen(rolled):
    rolled.fault("stuck_reed", "B3")

    rolled.hands.dig("B3", take=True)
    assert rolled.prompt.startswith("A coin is missing.")

    for action, fields in [("move", {"to": "B3"}), ("dig", {}), ("take", {}), ("end_turn", {})]:
        rolled.act(action, **fields)
    rolled.roll("W")
    assert (rolled.view.roll, rolled.prompt) == ("W", None)


def test_a_flickering_hall_is_named_alike_with_a_coin_or_without(tmp_path):
    def seen(coins):
        with Scene(tmp_path / coins[:2]) as scene:
            scene.start_treasure_hunt(coins=coins)
            scene.fault("flicker_hall", "E5")
            scene.wait(2)
            states = [scene.state]
            scene.hands.hold("ok")
            return [*states, scene.state, set(scene.world.lights)]

    assert seen("E5 A1 A2 B1 B2 C1 C2") == seen("E6 A1 A2 B1 B2 C1 C2")


def test_a_drifting_hall_is_named_only_once_the_match_is_over(rolled):
    rolled.fault("hall_drift", "C5")
    rolled.wait(WITHIN)
    assert "C5" not in str(rolled.state)
    assert "C5" not in rolled.world.lights

    rolled.http.delete("/api/match")

    assert faults(rolled) == [("hall_drift", "C5")]


def test_putting_a_coin_back_just_as_its_sensor_stops_drifting_is_no_peek(hunt):
    hunt.fault("hall_drift", "E5")
    hunt.wait(WITHIN)
    hunt.hands.dig("E5", take=True)
    hunt.hands.lift_lid("C5")
    hunt.hands.put_coin("C5")
    hunt.hands.shut_lid("C5")
    hunt.wait(WITHIN)
    peeks = hunt.match.players[0]["peeks"]

    hunt.fault("hall_drift", on=False)
    hunt.hands.lift_lid("E5")

    assert hunt.match.players[0]["peeks"] == peeks == 2


def test_a_coin_that_cannot_be_found_is_played_without_and_never_named(rolled):
    rolled.hands.do("bump", square="B3")

    rolled.hands.hold("ok")
    assert (rolled.prompt, faults(rolled)) == (None, [("hall_aside",)])
    assert rolled.board.coins_inside == 7

    rolled.hands.lift_lid("B3")
    assert rolled.prompt.startswith("Is there a coin in B3?")
    rolled.hands.press("back")
    rolled.hands.shut_lid("B3")
    assert (rolled.view.dug, rolled.match.to_act) == ({"B3": "empty"}, [1])


def test_a_shake_over_a_dead_hall_goes_ahead_once_that_is_set_aside(scene):
    scene.fault("stuck_hall", "B3")
    scene.start_treasure_hunt(coins=COINS)
    assert scene.prompt == "The coin sensor on B3 is faulty. Hold OK to play without it."

    scene.hands.hold("ok")
    scene.roll("S")
    scene.hands.lift_lid("B3")
    scene.hands.press("ok")
    scene.hands.take_coin("B3")
    scene.hands.shut_lid("B3")
    scene.hands.press("ok")

    assert (scene.view.carrying, scene.match.to_act) == ([True, False], [1])


def test_the_host_sets_a_sensor_aside_and_takes_it_back(hunt):
    hunt.http.post("/api/sensors", json={"square": "e5", "sensor": "hall"})
    assert (faults(hunt), hunt.board.coins_inside) == ([("hall_aside", "E5")], 7)

    hunt.http.delete("/api/sensors")
    hunt.wait(1)

    assert (faults(hunt), hunt.prompt) == ([], None)


def test_ok_held_for_a_fault_that_clears_meanwhile_confirms_no_move(rolled):
    rolled.hands.move_pawn("A3", "C3")
    rolled.fault("stuck_hall", "E6")
    rolled.fault("stuck_hall", on=False)

    rolled.hands.hold("ok")

    assert rolled.match.to_act == [0]


@pytest.mark.scene(settings={"table": {"baselines": {"c5": 1.5}}})
def test_a_sensor_is_read_against_its_own_baseline(scene):
    assert faults(scene) == [("hall_drift", "C5")]


def test_a_tray_shaken_with_the_pico_gone_has_its_wells_asked_about(rolled):
    rolled.fault("unplug_pico")
    rolled.hands.shake("C3 A2 A4 A5 A6 B1 B2")
    rolled.wait(1)

    rolled.hands.lift_lid("C3")
    assert rolled.prompt.startswith("Is there a coin in C3?")
    rolled.hands.press("ok")

    assert rolled.view.dug == {"C3": "coin"}


def test_buttons_play_a_match_that_resumes_with_the_reed_cable_broken(hunt, monkeypatch):
    monkeypatch.setattr(Faults, "__contains__", lambda _, fault: fault == "break_reed_cable")
    hunt.restart()

    hunt.roll("S")

    assert (hunt.board.tray, hunt.view.roll) == (None, "S")


def test_a_sound_reed_that_was_set_aside_is_used_again_after_the_match(rolled):
    rolled.fault("dead_reed", "A1")
    rolled.hands.hold("ok")
    rolled.hands.lift_lid("E5")
    rolled.hands.hold("ok")
    rolled.hands.shut_lid("E5")

    rolled.http.delete("/api/match")

    assert faults(rolled) == [("reed_aside", "A1")]


def test_a_request_that_comes_as_the_disk_recovers_strands_nothing(hunt):
    hunt.fault("disk_full")
    hunt.roll("S")
    hunt.http.delete("/api/sensors")

    hunt.hands.do("fault", name="disk_full", on=False, ms=0)
    hunt.http.post("/api/sensors", json={"square": "F6", "sensor": "hall"})
    hunt.wait(1)

    assert (hunt.view.roll, hunt.prompt) == ("S", None)


def test_a_peek_at_a_refused_shake_on_a_full_disk_is_only_a_peek(scene):
    scene.start_treasure_hunt(players=4, coins=COINS)
    scene.hands.shake("A3 C6 F4 D1 B2 B3 B4")
    scene.fault("disk_full")

    scene.hands.lift_lid("E3", ms=80)
    scene.hands.shut_lid("E3")
    scene.fault("disk_full", on=False)
    scene.wait(1)

    assert (peeks(scene), scene.prompt.startswith("Too many coins are out")) == (1, True)


def test_putting_a_coin_back_over_a_drifted_sensor_is_no_second_peek(rolled):
    rolled.fault("hall_drift", "E5")
    rolled.wait(2)
    rolled.hands.dig("E5", take=True)
    rolled.hands.lift_lid("D6")
    rolled.hands.put_coin("D6")
    rolled.hands.shut_lid("D6")

    rolled.hands.lift_lid("E5")

    assert peeks(rolled) == 2


def test_a_tray_changed_while_the_reed_cable_is_broken_is_noticed_once_it_is_mended(scene):
    scene.start_treasure_hunt()
    scene.fault("break_reed_cable")
    scene.hands.shake(COINS, side=7)

    scene.fault("break_reed_cable", on=False)
    scene.wait(WITHIN)

    assert (scene.view.side, scene.prompt) == (7, None)


@pytest.mark.long
@pytest.mark.parametrize("name", TRIALS)
def test_the_manuals_timing_trials_each_time_something(name):
    times = measure(TRIALS[name], count=3)

    assert times
    assert all(0 < min(seconds) < 2 for seconds in times.values())
