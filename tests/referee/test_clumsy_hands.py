"""Each slip leads to the right action or to one prompt, and never to a wrong record."""

import tomllib
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
COINS = "B2 B3 C1 D4 E2 E5 F1"


def peeks(scene):
    return [line["text"][-3:-1] for line in scene.match.log if line["kind"] == "peek"]


def glimpse(scene, square, ms):
    scene.hands.lift_lid(square, ms=ms)
    scene.hands.shut_lid(square)


def test_lifting_a_lid_out_of_reach_is_a_peek(rolled):
    rolled.hands.lift_lid("E5")

    assert rolled.prompt == "Put the lid back on E5."
    assert rolled.view.dug == {}
    assert (peeks(rolled), rolled.match.players[0]["peeks"]) == (["E5"], 1)


def test_an_open_lid_shows_before_it_is_judged(rolled):
    rolled.hands.lift_lid("E5", ms=45)

    assert (rolled.board.open_lids, rolled.prompt, peeks(rolled)) == (["E5"], None, [])


@pytest.mark.parametrize("phase_ms", range(10))
@pytest.mark.pins
def test_a_peek_of_sixty_milliseconds_is_caught_wherever_the_scans_fall(rolled, phase_ms):
    rolled.wait(phase_ms / 1000)

    glimpse(rolled, "E5", 60)

    assert (peeks(rolled), rolled.prompt) == (["E5"], None)
    assert "E5" in rolled.world.lights


def test_a_lid_that_only_rattles_is_no_peek(rolled):
    glimpse(rolled, "E5", 25)

    assert peeks(rolled) == []


def test_a_glance_under_a_legal_lid_is_a_peek_and_no_dig(rolled):
    glimpse(rolled, "B3", 300)

    assert (peeks(rolled), rolled.view.dug) == (["B3"], {})


def test_a_peek_sounds_and_shows_the_same_whatever_lay_beneath(rolled):
    def shown_for(square):
        rolled.hands.lift_lid(square)
        cues = rolled._service.referee.cues
        shown = cues.lights[square], cues.tune, rolled.log[-1].replace(square, "")
        rolled.hands.shut_lid(square)
        return shown

    assert shown_for("E5") == shown_for("E6")


def test_play_waits_for_a_lid_that_is_left_off_or_laid_on_another_square(hunt):
    hunt.hands.lift_lid("E5")
    hunt.hands.do("lay_lid", square="E5", on="D4")

    hunt.roll("S")
    assert (hunt.view.roll, len(hunt.state["prompts"])) == (None, 1)

    hunt.hands.shut_lid("E5")
    hunt.hands.press("roll")
    assert (hunt.view.roll, hunt.prompt) == ("S", None)


def test_two_lids_up_are_two_peeks_put_right_one_at_a_time(rolled):
    rolled.hands.lift_lid("B3", ms=200)
    rolled.hands.lift_lid("C3")
    assert (sorted(peeks(rolled)), rolled.prompt) == (["B3", "C3"], "Put the lid back on B3.")

    rolled.hands.shut_lid("B3")

    assert (rolled.prompt, rolled.view.dug) == ("Put the lid back on C3.", {})


def test_a_coin_taken_and_put_back_was_not_taken(rolled):
    rolled.hands.lift_lid("B3")
    rolled.hands.take_coin("B3")
    rolled.hands.put_coin("B3")
    rolled.hands.shut_lid("B3")
    rolled.hands.press("ok")

    assert (rolled.view.carrying, rolled.view.dug) == ([False, False], {"B3": "coin"})


def test_a_coin_put_back_askew_is_not_taken_for_gone(rolled):
    rolled.hands.lift_lid("B3")
    rolled.hands.take_coin("B3")
    rolled.hands.do("put_coin", square="B3", askew=True)
    assert rolled.prompt == "Seat the coin flat in B3."

    rolled.hands.shut_lid("B3")

    assert rolled.prompt.startswith("Did Red take the coin from B3?")
    assert rolled.view.carrying == [False, False]


def test_a_carrier_is_told_to_put_a_second_coin_back(rolled):
    rolled.hands.dig("B3", take=True)
    rolled.roll("S")
    rolled.hands.press("ok", "ok")
    rolled.roll("W")

    rolled.hands.dig("B2", take=True)
    assert rolled.prompt == "Red can carry only one coin. Put this one back in B2."

    rolled.hands.lift_lid("B2")
    rolled.hands.put_coin("B2")
    rolled.hands.shut_lid("B2")
    assert (rolled.match.to_act, rolled.board.coins_inside, peeks(rolled)) == ([1], 6, [])


def test_a_stir_in_the_well_does_not_end_a_turn_that_waits_for_its_coin(rolled):
    rolled.hands.dig("B3", take=True)
    rolled.roll("S")
    rolled.hands.press("ok", "ok")
    rolled.roll("W")
    rolled.hands.dig("B2", take=True)
    rolled.wait(2)

    rolled.hands.move_pawn("A3", "B2")

    assert (rolled.match.to_act, rolled.prompt.startswith("Red can carry only one")) == ([0], True)


@pytest.mark.pins
def test_a_pocketed_coin_is_missed_without_saying_where(rolled):
    rolled.hands.dig("E5", take=True)
    rolled.wait(2)

    assert rolled.prompt.startswith("A coin is missing.")
    assert (rolled.state["prompts"][0]["squares"], rolled.board.coins_inside) == ([], 7)
    assert "E5" not in rolled.world.lights

    rolled.hands.lift_lid("E5")
    rolled.hands.put_coin("E5")
    rolled.hands.shut_lid("E5")
    assert (rolled.prompt, peeks(rolled)) == (None, ["E5"])


def test_a_legal_lid_is_still_a_dig_while_a_coin_is_missing_elsewhere(rolled):
    rolled.hands.do("bump", square="E5")

    rolled.hands.dig("C3")

    assert (rolled.view.dug, peeks(rolled), rolled.match.to_act) == ({"C3": "empty"}, [], [0])
    assert rolled.prompt.startswith("A coin is missing.")


def test_a_dug_coin_dropped_into_another_well_is_one_too_many(rolled):
    rolled.hands.dig("B3", take=True)

    rolled.hands.lift_lid("D6")
    rolled.hands.put_coin("D6")
    rolled.hands.shut_lid("D6")
    assert rolled.prompt.startswith("There is a coin too many.")

    rolled.hands.dig("D6", take=True)
    assert (rolled.prompt, rolled.view.carrying) == (None, [True, False])


def test_a_pawn_slid_across_squares_proposes_only_the_last(rolled):
    rolled.hands.move_pawn("A3", "B3", ms=300)
    rolled.hands.move_pawn("B3", "C3", ms=300)
    rolled.hands.move_pawn("C3", "D3")
    assert (rolled.board.proposed, rolled.match.step) == (None, 2)

    rolled.hands.move_pawn("D3", "C3")
    assert rolled.board.proposed == "C3"


def test_a_pawn_left_on_the_wrong_square_is_shown_where_it_may_go(rolled):
    rolled.hands.move_pawn("A3", "D6")

    rolled.wait(3)

    assert rolled.state["prompts"][0]["squares"] == ["A3", "B3", "C3"]


def test_a_rivals_pawn_knocked_over_and_stood_up_proposes_nothing(hunt):
    hunt.roll("S")
    hunt.hands.move_pawn("A3", "C3")
    hunt.hands.press("ok")
    hunt.roll("N")
    hunt.hands.move_pawn("F4", "D4")
    hunt.hands.press("ok")
    hunt.roll("E")
    hunt.hands.move_pawn("C3", "C4")
    hunt.hands.press("ok")
    hunt.roll("N")
    hunt.hands.move_pawn("D4", "D6")

    hunt.hands.move_pawn("C4", "C4")

    assert hunt.board.proposed is None


def test_a_pawn_lifted_with_its_lid_is_just_a_dig(rolled):
    rolled.hands.move_pawn("A3", "C3")

    rolled.hands.dig("C3")
    rolled.wait(4)

    assert (rolled.match.to_act, rolled.prompt, rolled.board.proposed) == ([1], None, None)


def test_the_next_player_may_press_roll_as_the_lid_lands(rolled):
    rolled.hands.lift_lid("B3")
    rolled.hands.take_coin("B3")
    rolled.next_roll("W")

    rolled.hands.shut_lid("B3", ms=0)
    rolled.hands.do("press", button="roll", ms=40)

    assert (rolled.view.carrying, rolled.match.to_act, rolled.view.roll) == (
        [True, False],
        [1],
        "W",
    )


def test_roll_while_the_lid_is_still_off_only_asks_for_it(rolled):
    rolled.hands.lift_lid("C3")

    rolled.hands.press("roll")

    assert (rolled.prompt, rolled.match.to_act) == ("Put the lid back on C3.", [0])


def test_roll_before_the_mover_has_finished_costs_nobody_a_turn(rolled):
    rolled.hands.move_pawn("A3", "C3")

    rolled.hands.press("roll")

    assert (rolled.match.step, rolled.view.roll) == (2, "S")
    assert rolled.prompt.startswith("Red: lift the lid on C3")


def double_press(scene, button):
    hands = scene._simulator.hands

    def twice():
        for _ in range(2):
            yield from hands.press(button)
            yield 0.1

    scene._simulator.scripts.play(twice())
    scene.wait(1.5)


def test_a_double_press_of_ok_is_one_press(rolled):
    # After a restart, it takes one OK to propose staying and another to confirm it.
    rolled.restart()
    rolled.wait(1)

    double_press(rolled, "ok")

    assert (rolled.board.proposed, rolled.match.to_act) == ("A3", [0])


@pytest.mark.pins
def test_a_double_press_of_roll_throws_the_die_once(scene):
    scene.next_roll("N", "W")

    double_press(scene, "roll")

    assert scene.world.die == "N"


def test_a_held_roll_rolls_once(hunt):
    hunt.hands.do("press", button="roll", ms=5000)

    assert [line["kind"] for line in hunt.match.log].count("roll") == 1


def test_bumping_the_table_shows_nothing(rolled):
    state = rolled.state

    for _ in range(50):
        rolled.hands.do("bump")
        assert rolled.state == state


@pytest.mark.parametrize("edge", [None, "north", "east", "south", "west"])
def test_lifting_the_tray_holds_play_and_is_no_peek(rolled, edge):
    rolled.hands.do("lift_tray", edge=edge)
    rolled.hands.press("ok", "ok")
    assert (rolled.prompt, rolled.board.tray) == (
        "Dock the tray on its pins, with every lid on.",
        None,
    )

    rolled.hands.do("dock_tray")

    assert (rolled.prompt, peeks(rolled), rolled.match.step) == (None, [], 2)


def test_opening_the_cover_holds_play(hunt):
    hunt.hands.do("open_cover")
    hunt.hands.press("roll")
    assert (hunt.prompt, hunt.board.cover, hunt.view.roll) == (
        "Shut the tray's cover.",
        "open",
        None,
    )

    hunt.hands.do("shut_cover")

    assert hunt.prompt is None


def test_displaced_coins_are_shaken_in_again_and_the_marks_are_cleared(rolled):
    rolled.hands.dig("B3", take=True)
    rolled.hands.do("bump", square="E5")
    assert rolled.prompt.startswith("A coin is missing.")

    rolled.hands.shake(COINS)
    assert rolled.prompt.startswith("There are 7 coins in the tray, and this match needs 6.")
    rolled.hands.shake("A1 A2 E4 E6 F5 F6")
    assert (rolled.prompt, rolled.view.dug, rolled.view.carrying) == (None, {}, [True, False])

    rolled.roll("N")
    rolled.hands.dig("E4", take=True)
    assert rolled.view.carrying == [True, True]


def test_a_pawn_moved_while_a_coin_is_being_asked_for_is_not_asked_for_again(rolled):
    for action, fields in [("move", {"to": "B3"}), ("dig", {}), ("take", {}), ("end_turn", {})]:
        rolled.act(action, **fields)
    rolled.wait(1)

    rolled.hands.move_pawn("A3", "B3")
    rolled.hands.dig("B3", take=True)

    assert rolled.prompt is None


def test_holding_back_undoes_a_move_and_asks_for_the_pawn(rolled):
    rolled.hands.move_pawn("A3", "C3")
    rolled.hands.press("ok")
    step = rolled.match.step

    rolled.hands.hold("back")

    assert (rolled.view.pawns[0], rolled.view.roll, rolled.match.step) == ("A3", "S", step + 1)
    assert rolled.prompt.startswith("Move Red's pawn from C3 to A3.")


def test_an_undone_take_is_not_made_again_by_itself(rolled):
    rolled.hands.dig("B3", take=True)

    rolled.hands.hold("back")
    rolled.wait(2)
    assert rolled.view.carrying == [False, False]
    assert rolled.prompt.startswith("Did Red take the coin from B3?")

    rolled.hands.lift_lid("B3")
    rolled.hands.put_coin("B3")
    rolled.hands.shut_lid("B3")
    rolled.hands.press("ok")
    assert (rolled.view.dug, rolled.match.to_act, peeks(rolled)) == ({"B3": "coin"}, [1], [])


def test_undo_stops_at_a_dig_and_at_a_roll(rolled):
    rolled.hands.hold("back")
    assert rolled.view.roll == "S"

    rolled.hands.dig("C3")
    rolled.hands.hold("back")
    rolled.hands.hold("back")

    assert (rolled.view.dug, rolled.prompt) == ({"C3": "empty"}, "Press OK to end Red's turn.")


def test_holding_next_pauses_and_a_lid_is_then_a_peek(rolled):
    rolled.hands.hold("next")
    rolled.hands.dig("C3")
    assert (rolled.match.paused, rolled.view.dug, peeks(rolled)) == (True, {}, ["C3"])

    rolled.hands.press("ok")

    assert (rolled.match.paused, rolled.prompt) == (False, None)


@pytest.mark.parametrize(("button", "goes_on"), [("ok", False), ("back", True)])
def test_back_and_next_together_offer_to_abandon(rolled, button, goes_on):
    rolled.hands.hold("back+next")
    assert rolled.prompt.startswith("Press OK to abandon")

    rolled.hands.press(button)

    assert (rolled.match is not None, rolled.prompt) == (goes_on, None)


@pytest.mark.pins
def test_what_changed_while_the_service_was_off_is_prompted_and_not_recorded(rolled):
    with rolled.switched_off():
        rolled.hands.lift_lid("B3")
        rolled.hands.take_coin("B3")
    rolled.wait(1)
    assert (rolled.prompt, rolled.world.die) == ("Put the lid back on B3.", "S")

    rolled.hands.shut_lid("B3")

    assert rolled.prompt.startswith("A coin is missing.")
    assert (rolled.view.dug, peeks(rolled)) == ({}, [])


def test_a_dig_that_a_restart_interrupts_goes_on(rolled):
    rolled.hands.lift_lid("B3")
    rolled.restart()

    rolled.hands.take_coin("B3")
    rolled.hands.shut_lid("B3")

    assert (rolled.view.carrying, rolled.match.to_act) == ([True, False], [1])


def test_a_take_made_while_the_service_was_off_is_asked_about(rolled):
    rolled.hands.lift_lid("B3")
    with rolled.switched_off():
        rolled.hands.take_coin("B3")
        rolled.hands.shut_lid("B3")
    assert rolled.prompt.startswith("Did Red take the coin from B3?")

    rolled.hands.press("ok")

    assert (rolled.view.carrying, rolled.match.to_act) == ([True, False], [1])


@pytest.mark.pins
def test_the_lights_do_not_tell_of_a_roll_while_the_die_tumbles(hunt):
    hunt.next_roll("S")
    hunt.act("roll")
    hunt.wait(0.3)
    assert (hunt.log[-1], hunt.board.die) == ("Red rolls south.", None)
    assert "C3" not in hunt.world.lights

    hunt.wait(0.6)

    assert "C3" in hunt.world.lights


@pytest.mark.parametrize(("down_ms", "up_ms"), [(300, 100), (500, 400), (1200, 800)])
def test_setting_the_dug_lid_straight_is_no_peek(rolled, down_ms, up_ms):
    rolled.hands.lift_lid("C3")
    rolled.hands.shut_lid("C3", ms=down_ms)

    rolled.hands.lift_lid("C3", ms=up_ms)
    assert rolled.match.finishing == 0
    rolled.hands.shut_lid("C3")

    assert (peeks(rolled), rolled.match.finishing, rolled.match.to_act) == ([], None, [1])


def test_lifting_it_again_later_is_a_peek(rolled):
    rolled.hands.dig("C3")
    rolled.wait(2)

    glimpse(rolled, "C3", 100)

    assert peeks(rolled) == ["C3"]


def test_setting_a_lid_straight_is_not_the_next_players_move(scene):
    scene.start_gem_hunter(tray=6)
    scene.hands.lift_lid("C3")
    assert (scene.match.to_act, scene.match.finishing) == ([1], 0)
    scene.hands.shut_lid("C3", ms=500)
    step = scene.match.step

    glimpse(scene, "C3", 600)

    assert (scene.match.step, peeks(scene)) == (step, [])


@pytest.mark.parametrize("in_the_air", [0.0, 0.2, 0.5])
def test_ok_waits_for_a_pawn_that_was_moved_again(rolled, in_the_air):
    rolled.hands.move_pawn("A3", "B3")
    hands = rolled._simulator.hands

    def think_again():
        yield from hands.move_pawn(0, "C3", in_the_air)
        yield from hands.press("ok")

    rolled._simulator.scripts.play(think_again())
    rolled.wait(2)

    assert (rolled.view.pawns[0], rolled.match.to_act) == ("C3", [1])


@pytest.mark.parametrize("seed", range(4))
def test_a_coin_dropped_askew_into_another_well_is_one_too_many(rolled, seed):
    rolled._simulator.hands.rng.seed(seed)
    rolled.hands.lift_lid("B3")
    rolled.hands.lift_lid("E4")
    rolled.hands.take_coin("B3")
    rolled.hands.do("put_coin", square="E4", askew=True)
    rolled.hands.shut_lid("E4")
    rolled.hands.shut_lid("B3")
    rolled.wait(5)
    assert rolled.prompt.startswith("There is a coin too many.")

    rolled.hands.dig("E4", take=True)

    assert (rolled.prompt, rolled.view.carrying) == (None, [True, False])


@pytest.mark.parametrize(("lids", "blamed"), [("D4 D5 D6", 3), ("D4 D5 D6 E4 E6 F6", 0)])
def test_a_coin_moved_under_several_lids_is_no_new_shake(hunt, lids, blamed):
    for square in lids.split():
        hunt.hands.lift_lid(square, ms=20)
    hunt.hands.take_coin("D4")
    hunt.hands.put_coin("D5")
    for square in lids.split():
        hunt.hands.shut_lid(square, ms=20)
    hunt.wait(2)

    assert len(peeks(hunt)) == blamed
    assert hunt.prompt.startswith("A coin has moved.")


def glowing(scene):
    lights = scene._service.referee.cues.lights
    return sorted(square for square, light in lights.items() if light.pattern == "glow")


def test_a_home_in_reach_does_not_glow_like_a_lid_to_lift(rolled):
    assert glowing(rolled) == ["B3", "C3"]

    rolled.hands.press("roll")

    assert (rolled.state["prompts"][0]["squares"], glowing(rolled)) == (
        ["A3", "B3", "C3"],
        ["B3", "C3"],
    )


def test_no_lid_glows_in_a_pause(rolled):
    rolled.hands.hold("next")

    assert not {"B3", "C3"}.intersection(glowing(rolled))


@pytest.mark.parametrize("presses", [["roll"], ["ok", "roll"]])
def test_a_steal_is_offered_with_the_roll_since_a_pawn_beside_another_is_not_felt(hunt, presses):
    hunt.roll("S")
    hunt.hands.move_pawn("A3", "B3")
    hunt.hands.dig("B3", take=True)
    for face, start, to in [("N", "F4", "D4"), ("E", "B3", "B4")]:
        hunt.roll(face)
        hunt.hands.move_pawn(start, to)
        hunt.hands.press("ok")
    hunt.roll("N")
    assert hunt.prompt.startswith("Blue could steal on B4.")

    hunt.hands.move_pawn("D4", "B4")
    hunt.next_roll("1")
    hunt.hands.press(*presses)

    assert hunt.view.carrying == [False, True]


@pytest.mark.scene(settings=tomllib.loads((EXAMPLES / "digital-wells.toml").read_text()))
def test_sensors_that_cannot_see_an_askew_coin_have_the_table_look_for_it(scene):
    scene.start_treasure_hunt(coins="B2 B4 C1 D4 E2 E5 F1")
    scene.roll("S")
    scene.hands.lift_lid("B4")
    scene.hands.take_coin("B4")
    scene.hands.lift_lid("E4")
    scene.hands.do("put_coin", square="E4", askew=True)
    scene.hands.shut_lid("E4")
    scene.hands.shut_lid("B4")
    assert scene.prompt == "Did the coin fall into E4? If so, take it out. Then press OK."

    scene.wait(2)
    scene.hands.dig("E4", take=True)
    scene.hands.press("ok")

    assert (scene.prompt, peeks(scene), scene.view.carrying) == (None, ["E4"], [True, False])
