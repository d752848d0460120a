"""A table's first match of a game explains each step, once."""

import pytest
from msgspec.structs import replace

from treasureboard.board.text import translator
from treasureboard.games.words import listed
from treasureboard_games.treasure_hunt import GAME

tr = translator(__name__)
COINS = "B2 B3 C1 D4 E2 E5 F1"


@pytest.fixture(autouse=True)
def a_lesson_for_each_phase(monkeypatch):
    guide = GAME.at_table.guide

    def guide_and_teach(gesture, situation):
        hunt = situation.state
        name = listed(situation.players[seat].name for seat in GAME.rules.to_act(hunt))
        lessons = {
            "ROLL": tr("Lesson on rolling, {name}.", name=name),
            "MOVE": "Lesson on moving.",
        }
        return replace(guide(gesture, situation), lesson=lessons.get(hunt.phase.name, ""))

    monkeypatch.setattr(GAME.at_table, "guide", guide_and_teach)


def test_each_step_is_taught_as_it_comes_and_only_once(hunt):
    assert "Lesson on rolling, Red." in hunt.said
    assert "moving" not in hunt.said

    hunt.roll("S")
    assert "Lesson on moving." in hunt.said

    hunt.hands.dig("C3")
    assert hunt.match.to_act == [1]
    assert "Lesson" not in hunt.said
    assert "To hear me again" in hunt.said


def test_what_was_taught_is_not_taught_again_after_a_restart(rolled):
    rolled.hands.dig("C3")

    rolled.restart()
    assert "Lesson" not in rolled.said

    rolled.roll("N")
    assert "Lesson" not in rolled.said


def test_an_abandoned_match_leaves_the_rest_for_the_next(hunt):
    hunt.hands.hold("back+next")
    hunt.hands.press("ok")

    hunt.start_treasure_hunt(coins=COINS)
    assert "Lesson" not in hunt.said

    hunt.roll("S")
    assert "Lesson on moving." in hunt.said


def test_a_first_peek_is_explained(hunt):
    for is_first in (True, False):
        hunt.hands.lift_lid("E5")
        hunt.hands.shut_lid("E5")
        assert ("I can feel what you lift" in hunt.said) is is_first
        hunt.wait(2)


@pytest.mark.long
def test_nothing_is_taught_once_a_match_of_the_game_has_been_finished(scene):
    scene.start_treasure_hunt(coins=COINS)
    scene.play_out()
    scene.restart()
    scene.start_treasure_hunt(coins=COINS)

    scene.hands.lift_lid("E5")
    scene.hands.shut_lid("E5")

    assert "No peeking!" in scene.said
    assert "I can feel" not in scene.said


def test_a_match_on_screens_teaches_nothing(scene):
    scene.start_treasure_hunt(play="screens")

    assert "hear me again" not in scene.said
    assert not scene._service.client.latest.board_state.lessons_heard


def test_the_rows_words_are_explained_with_the_first_square(hunt):
    assert "When I say Bravo 4, I mean row B, square 4. Set out the homes" in hunt.said

    hunt.roll("S")
    assert "When I say" not in hunt.said


def test_no_tip_comes_in_front_of_a_question(rolled):
    rolled.hands.press("next")

    assert rolled.said.startswith("Stop on")
