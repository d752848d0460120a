"""What the voice says in Treasure Hunt. On the kit, Red lives on A3 and Blue on F4."""

import pytest

from tests.referee.listening import heard_during
from tests.referee.setting_out import put_aside, resume

WEEKEND = pytest.mark.scene(settings={"board": {"build": "weekend"}}, seed=1)
COINS = "B2 B3 C1 D4 E2 E5 F1"


@pytest.fixture
def hunt(scene):
    scene.start_treasure_hunt(players=2, coins=COINS)
    return scene


def test_the_first_turn_tells_the_goal_and_the_homes(hunt):
    assert "carry them to your home" in hunt.said
    assert "Set out the homes: Red on Alpha 3 and Blue on Forest 4." in hunt.said
    assert hunt.said.endswith("Red, press Roll.")


def test_a_turn_names_the_roll_the_squares_and_the_find(hunt):
    hunt.roll("S")
    assert hunt.said.startswith("Red rolls south.")
    assert hunt.said.endswith("Dig at Bravo 3 or Charlie 3.")

    hunt.hands.lift_lid("B3")

    assert "Red finds a coin!" in hunt.said
    assert hunt.said.endswith("Take the coin, and put the lid back.")


@pytest.mark.parametrize("from_memory", [False, True])
def test_dug_sand_is_left_out_unless_the_players_must_remember_it(scene, from_memory):
    scene.start_treasure_hunt(players=2, coins=COINS, from_memory=from_memory)
    scene.roll("S")
    scene.hands.dig("C3")
    scene.roll("S")
    scene.hands.press("ok", "ok")

    scene.roll("S")

    assert ("Charlie 3" in scene.said) == from_memory
    assert scene.said.endswith("Delta 3 or Echo 3.")


def test_a_long_list_of_squares_is_cut_short(hunt):
    hunt.roll("S")
    hunt.hands.dig("C3")
    hunt.roll("S")
    hunt.hands.press("ok", "ok")

    hunt.roll("1")

    assert hunt.said.endswith("Dig at Bravo 3 or Charlie 2, or in other sand next to your pawn.")


@WEEKEND
def test_the_homes_are_set_out_before_a_bot_that_goes_first_is_moved(scene):
    scene.start("treasure-hunt", bots=[0])

    heard = [it.text for it in heard_during(scene, 8).values()]

    homes = [it for it in heard if "Set out the homes" in it]
    assert homes == [next(it for it in heard if "Move Red's pawn" in it)]
    assert homes[0].index("Pawns start at home") < homes[0].index("Move Red's pawn")
    assert sum("A bot has no hands" in it for it in heard) == 1
    assert heard[-1].endswith("Blue, press Roll.")


@WEEKEND
def test_whoever_could_bring_a_coin_home_is_told_so_before_stopping_short(scene):
    scene.start("treasure-hunt", coins="B4 C3 C4 D4 E2 E5 F4", target=2, coins_buried=7)
    scene.roll("S")
    scene.hands.lift_lid("B4")
    scene.hands.shut_lid("B4")
    scene.wait(1)
    scene.roll("S")
    scene.hands.press("ok")
    scene.wait(2)
    scene.roll("N")

    scene.hands.press("ok")
    assert scene.said == "To get home, press Next. Or stop on Bravo 4 with OK."
    scene.hands.press("next")
    assert scene.said == "Alpha 4 is your home! Press OK."
    scene.hands.press("ok")
    assert scene.view.banked == [1, 0]


def test_the_score_tells_a_carried_coin_from_one_at_home(hunt):
    hunt.roll("S")
    hunt.hands.dig("B3", take=True)

    hunt.hands.hold("roll+next")

    assert hunt.said == (
        "Red has no coins at home. Red carries a coin. Blue has no coins at home. "
        "To win, bring 4 coins home."
    )


def test_a_dig_that_a_new_shake_has_swept_away_is_not_offered_again(hunt):
    hunt.roll("S")
    hunt.hands.dig("B3")

    hunt.hands.shake("B2 B4 C1 D4 E2 E5 F1")

    assert hunt.match.actions == [{"type": "end_turn"}]
    assert hunt.state["hint"] == "Red: press OK to end your turn on B3."
    assert hunt.said.endswith("Press OK to stop on Bravo 3.")


def test_a_match_that_is_taken_up_again_has_its_homes_named(hunt):
    hunt.roll("S")
    hunt.hands.dig("C3")
    put_aside(hunt)

    resume(hunt)

    assert "Set out the homes: Red on A3 and Blue on F4. Stand Red's pawn on C3" in hunt.prompt
