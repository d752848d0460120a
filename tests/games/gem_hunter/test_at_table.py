"""Gem Hunter with hands on the board."""

import pytest

from tests.games.at_the_board import cues, hidden, peeks
from treasureboard.games.hints import HEAT_LIGHTS, HEAT_TUNES, heat
from treasureboard.referee.requests import LeaveBoard, SetAside
from treasureboard_games.gem_hunter import floor
from treasureboard_games.gem_hunter.at_table import LOOKS, SOUNDS


def start(scene, **how):
    """Red wins the roll for the start. Unless another is asked for, the 6x6 tray is docked."""
    scene.next_roll("4", "1")
    scene.start_gem_hunter(**how)
    scene.wait(1)
    return scene


@pytest.fixture
def tomb(scene):
    return start(scene)


def lying(scene, tile):
    tiles = hidden(scene).tiles
    return [square for square in tiles if tiles[square] == tile]


def glowing(scene):
    return {square for square, light in cues(scene).lights.items() if light.pattern == "glow"}


@pytest.fixture
def entered(tomb):
    """Both pawns stand on empty tiles, and Red is to roll."""
    for square in lying(tomb, "empty")[:2]:
        tomb.hands.dig(square)
    return tomb


@pytest.mark.pins
def test_the_docked_tray_is_the_grid_until_the_first_tile_is_turned(tomb):
    assert (tomb.view.rows, tomb.view.hidden, len(tomb.world.lights)) == (6, 14, 36)

    tomb.hands.shake(side=10)
    assert (tomb.view.rows, tomb.view.hidden, tomb.match.to_act) == (10, 40, [0])

    tomb.hands.dig("J10")
    tomb.hands.shake(side=6)
    assert tomb.prompt == "This match needs a tray of 10x10 or more. Dock one, or play on screens."


@pytest.mark.pins
def test_a_chosen_grid_lies_in_the_north_west_and_coins_do_not_matter(scene):
    start(scene, rows=5, columns=7, tray=8, coins="A1 C3 H8")
    assert (scene.prompt, set(scene.world.lights)) == (None, set(floor.grid(5, 7)))

    scene.hands.dig("A1", take=True)
    scene.hands.dig("F1")

    assert (scene.prompt, scene.match.to_act, len(peeks(scene))) == (None, [1], 1)


@pytest.mark.scene(settings={"board": {"modules": 1}})
def test_the_starter_board_plays_five_by_five_and_offers_screens_for_more(scene):
    with pytest.raises(AssertionError, match=r"7x7 squares or more.*has 5x5.*play on screens"):
        scene.start_gem_hunter(rows=7)
    scene.start_gem_hunter(players=3)

    scene.play_out()

    assert (scene.view.rows, scene.view.hidden, peeks(scene)) == (5, 0, [])


def test_with_no_tray_docked_the_match_waits_or_goes_on_screens_at_full_size(scene):
    scene.hands.do("lift_tray")
    scene.start_gem_hunter()
    assert (scene.match.to_act, scene.view.phase) == ([], "measure")

    scene._service.client.ask(LeaveBoard())

    assert (scene.view.rows, scene.view.phase) == (10, "enter")


def test_every_tile_has_a_look_and_a_sound_of_its_own():
    assert len(set(LOOKS.values())) == len(set(SOUNDS.values())) == 7


def test_gh18_a_trap_shows_while_its_lid_is_off_and_never_again(tomb):
    for trap in floor.TRAPS:
        square = lying(tomb, trap)[0]
        tomb.hands.lift_lid(square)
        assert (cues(tomb).lights, cues(tomb).tune) == ({square: LOOKS[trap]}, SOUNDS[trap])

        tomb.hands.shut_lid(square)
        assert len(set(cues(tomb).lights.values())) == 1


def test_a_found_gem_stays_lit_when_the_pawn_has_gone(tomb):
    gem = lying(tomb, "gem")[0]
    tomb.hands.dig(gem)
    tomb.hands.dig(lying(tomb, "empty")[-1])
    tomb.roll("2")

    tomb.hands.dig(tomb.view.reach[0])

    assert cues(tomb).lights[gem] == LOOKS["gem"]


@pytest.mark.pins
def test_a_turn_is_one_press_and_one_lid(entered):
    entered.roll("3")
    assert (entered.world.die, glowing(entered) >= set(entered.view.reach)) == ("3", True)
    square = entered.view.reach[-1]

    entered.hands.dig(square)

    assert (entered.view.pawns[0], entered.match.to_act, entered.prompt) == (square, [1], None)


def test_a_lid_beside_a_rival_within_reach_is_a_sidestep(scene):
    start(scene, rows=5, columns=5, chalk_marks=True)
    empty = lying(scene, "empty")
    red, blue = next((a, b) for a in empty for b in empty if b in floor.reach(5, 5, a, 2, False))
    scene.hands.dig(red)
    scene.hands.dig(blue)
    scene.roll("2")
    beside = min(set(floor.reach(5, 5, blue, 1, False)) - set(scene.view.reach))
    assert beside in glowing(scene)
    assert blue not in glowing(scene)

    scene.hands.dig(beside)

    assert (scene.view.pawns, peeks(scene)) == ([beside, blue], [])


def test_a_lid_lifted_before_the_roll_is_a_peek_that_shows_nothing(entered):
    pit = lying(entered, "pit")[0]

    entered.hands.lift_lid(pit)

    assert (entered.prompt, len(peeks(entered))) == (f"Put the lid back on {pit}.", 1)
    assert entered.view.turned["square"] != pit


def test_roll_waits_for_the_lid_that_is_still_off(tomb):
    first, second = lying(tomb, "empty")[:2]
    tomb.hands.dig(first)
    tomb.hands.lift_lid(second)

    tomb.hands.press("roll")

    assert (tomb.view.roll, tomb.prompt) == (None, f"Put the lid back on {second}.")
    assert peeks(tomb) == []


def test_a_lid_whose_reed_is_set_aside_is_chosen_first_by_the_buttons(tomb):
    gem = lying(tomb, "gem")[-1]
    tomb._service.client.ask(SetAside(gem, "reed"))

    tomb.hands.press("next", "ok")

    assert (tomb.view.gems, cues(tomb).lights[gem]) == ([1, 0], LOOKS["gem"])
    tomb.wait(3)
    assert tomb.prompt == f"Put the lid back on {gem}, then press OK."
    tomb.hands.press("ok")
    assert (tomb.prompt, len(glowing(tomb))) == (None, 35)


def test_a_reed_that_dies_with_its_lid_off_does_not_block_the_match(tomb):
    tomb.hands.lift_lid("C3")
    tomb.fault("dead_reed", "C3")
    tomb.hands.shut_lid("C3")

    tomb.hands.press("ok")
    tomb.hands.hold("ok")
    tomb.hands.dig("D4")

    assert tomb.view.turned["square"] == "D4"


def test_a_move_from_a_screen_asks_for_the_lid_and_then_the_pawn(tomb):
    square = lying(tomb, "empty")[0]

    tomb.act("enter", to=square)
    assert tomb.prompt == f"Red chooses {square}. Lift its lid."
    tomb.hands.dig(square)
    assert tomb.prompt == f"Move Red's pawn onto {square}. Press OK if it is already there."
    tomb.hands.press("ok")

    assert (tomb.prompt, peeks(tomb)) == (None, [])


def test_gh18_a_lid_that_nobody_lifted_is_not_pointed_at_once_the_next_player_acts(tomb):
    pit, empty = lying(tomb, "pit")[0], lying(tomb, "empty")[0]
    tomb.hands.dig(empty)
    tomb.act("enter", to=pit)
    tomb.next_roll("1")

    tomb.act("roll")
    tomb.wait(0.6)

    assert (tomb.prompt, glowing(tomb)) == (None, set(tomb.view.reach))


def test_a_tile_is_not_shown_before_it_is_stored(tomb):
    pit = lying(tomb, "pit")[0]
    tomb.fault("disk_full")

    tomb.hands.lift_lid(pit)
    assert cues(tomb).lights.get(pit) is None

    tomb.fault("disk_full", on=False)
    tomb.wait(0.5)
    assert cues(tomb).lights[pit] == LOOKS["pit"]


def test_a_restart_with_the_lid_off_is_no_peek(tomb):
    tomb.hands.lift_lid("C3")

    tomb.restart()
    tomb.hands.shut_lid("C3")

    assert (tomb.prompt, peeks(tomb), tomb.match.to_act) == (None, [], [1])


def test_simulated_hands_lift_lids_and_move_pawns_for_bots(scene):
    start(scene, rows=5, columns=5, bots=[0, 1])

    scene.wait(20)
    while scene.prompt or scene.world.open_lids:
        scene.wait(0.1)

    assert scene.view.round > 2
    assert (scene.world.pawns, peeks(scene)) == (scene.view.pawns, [])


@pytest.mark.parametrize(
    "board",
    [
        "kit",
        pytest.param("weekend", marks=pytest.mark.scene(settings={"board": {"build": "weekend"}})),
    ],
)
def test_a_hint_is_lit_and_sounded(scene, board):
    start(scene, hints=True, chalk_marks=True)
    square = lying(scene, "empty")[0]

    scene.hands.lift_lid(square)

    hint = scene.view.hints[square]
    assert hint == heat(square, lying(scene, "gem"))
    assert cues(scene).lights[square] == HEAT_LIGHTS[hint]
    assert cues(scene).tune == SOUNDS["empty"] + HEAT_TUNES[hint]
