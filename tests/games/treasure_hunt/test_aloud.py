"""What the voice says in Treasure Hunt. On the kit, Red lives on A3 and Blue on F4."""

import pytest

from tests.referee.setting_out import put_aside, resume

COINS = "B2 B3 C1 D4 E2 E5 F1"


@pytest.fixture
def hunt(scene):
    scene.start_treasure_hunt(players=2, coins=COINS)
    return scene


def test_the_first_turn_tells_the_goal_and_the_homes(hunt):
    assert "carry them to your home" in hunt.said
    assert "Set out the homes: Red on Alpha 3 and Blue on Foxtrot 4." in hunt.said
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

    scene.roll("1")

    assert ("Charlie 3" in scene.said) == from_memory
    assert "Dig at Bravo 3 or Charlie 2" in scene.said


def test_the_score_counts_only_coins_at_home(hunt):
    hunt.roll("S")
    hunt.hands.dig("B3", take=True)

    hunt.hands.hold("roll+next")

    assert "Red has no coins at home. Blue has no coins at home. 4 coins at home win." in hunt.said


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
