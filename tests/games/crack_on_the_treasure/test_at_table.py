"""Crack on the Treasure with the board's buttons, flipper and buzzer."""

import pytest

from tests.games.at_the_board import cues, heard
from treasureboard.board import tunes
from treasureboard.board.seats import colour_of
from treasureboard_games.crack_on_the_treasure import at_table


@pytest.fixture
def sea(scene):
    """Red and Blue are on the start with 4 crew and 1 timber each, and it is Red's turn."""
    scene.start_crack_on_the_treasure(quick_chart=True)
    for seat in (0, 1):
        scene.act("build", seat=seat, crew=4, timber=1)
    return scene


def step_to(scene, words):
    for _ in scene.match.actions:
        scene.hands.press("next")
        if words in scene.state["hint"]:
            return
    pytest.fail(f"Next never came to {words!r}.")


def crews(scene):
    return [ship["crew"] for ship in scene.view.ships]


def test_a_stray_roll_or_ok_costs_no_turn(sea):
    step = sea.match.step
    sea.hands.press("roll", "ok")
    assert (sea.match.step, heard(sea)) == (step, tunes.REFUSED)


@pytest.mark.pins
def test_roll_throws_the_chosen_toss_and_the_flipper_shows_it(sea):
    step_to(sea, "Red: press Roll to cultivate.")
    sea.hands.press("ok")
    assert sea.view.tossed is None

    sea.roll("tails")

    assert (sea.world.flipper, sea.log[-1]) == ("tails", "Red cultivates: tails, and nobody comes.")


def test_roll_alone_keeps_a_fight_going(sea):
    step_to(sea, "press OK to fight Blue")
    sea.hands.press("ok")
    assert heard(sea) == at_table.TO_ARMS

    for side in ("heads", "tails", "heads"):
        sea.roll(side)
    assert crews(sea) == [4, 2]

    step_to(sea, "Blue: press Roll to retreat")
    sea.roll("heads")
    assert (sea.view.turn, sea.view.is_free_turn) == (1, True)


@pytest.mark.pins
def test_until_the_coin_lands_roll_does_nothing_and_the_buzzer_tells_nothing(sea):
    sea.act("fight", rival=1)
    sea.next_roll("tails", "heads")
    sea.act("attack")
    sea.wait(0.05)
    assert (sea.board.flipper, heard(sea)) == (None, tunes.TICK)

    sea.hands.press("roll")

    assert (sea.view.turn, crews(sea), heard(sea)) == (1, [4, 4], at_table.TAILS)


@pytest.mark.pins
def test_until_the_coin_lands_the_lights_do_not_tell_who_is_next(sea):
    sea.act("fight", rival=1)
    reds_turn = cues(sea).lights
    sea.next_roll("tails")

    sea.act("retreat")
    sea.wait(0.05)
    assert (sea.board.flipper, cues(sea).lights) == (None, reds_turn)

    sea.wait(5)
    assert {light.colour for light in cues(sea).lights.values()} == {colour_of(1)}


@pytest.mark.pins
def test_a_jammed_flipper_holds_up_no_fight(sea):
    sea.act("fight", rival=1)
    sea.fault("jam_flipper")
    sea.roll("heads")
    sea.roll("heads")
    assert crews(sea) == [3, 3]


def test_the_buttons_sail_to_the_hex_that_the_screens_point_at_and_back_undoes(sea):
    sea.hands.press("back")
    to = sea.board.proposed
    assert f"press OK to sail to {to} for 1" in sea.state["hint"]

    sea.hands.press("ok")
    assert to in sea.view.wake

    sea.hands.hold("back")
    assert (sea.view.ships[0]["at"], sea.view.turn, sea.board.proposed) == ("I6", 0, None)


@pytest.mark.pins
def test_the_lights_show_whose_turn_it_is_and_lids_mean_nothing(sea):
    def colours():
        sea.wait(0.3)
        return {(colour[1:3] > "00", colour[5:] > "00") for colour in sea.world.lights.values()}

    assert colours() == {(True, False)}
    sea.hands.lift_lid("C3")
    sea.act("end_turn")
    assert (colours(), sea.prompt) == ({(False, True)}, None)


def test_the_buttons_choose_no_build_in_front_of_everyone(scene):
    scene.start_crack_on_the_treasure(quick_chart=True, bots=[1])
    scene.wait(1)
    scene.hands.press("next", "ok")
    assert scene.view.built == [False, True]
    assert scene.state["hint"] == "Red: choose a ship on a screen."


def test_simulated_people_and_a_bot_play_to_the_end(scene):
    scene.start_crack_on_the_treasure(3, bots=[2], quick_chart=True, fast_wave=True)
    scene.play_out()
    assert scene.match.over
    assert any("digs for the treasure: heads" in line for line in scene.log)


def test_a_fight_can_be_followed_by_ear(sea):
    step_to(sea, "press OK to fight Blue")
    assert sea.said == "Red: press OK to fight Blue."
    sea.hands.press("ok")
    sea.roll("tails")

    sea.roll("heads")

    assert sea.said == "Heads! Blue hits Red. Red: press Roll to attack."


@pytest.mark.scene(settings={"table": {"language": "es"}})
def test_the_builds_are_told_only_when_all_are_in_and_one_crewmate_is_singular(scene):
    scene.start_crack_on_the_treasure(quick_chart=True)
    scene.wait(2)
    scene.act("build", seat=0, crew=1, timber=4)
    assert scene.said.startswith("Rojo ha construido un barco.")
    assert "tripulante" not in scene.said

    scene.act("build", seat=1, crew=4, timber=1)

    assert "Rojo tiene un tripulante y 4 maderas." in scene.said
    assert "Azul tiene 4 tripulantes y una madera." in scene.said
