import pytest

from the_plank import GAME
from treasureboard.games.rules import AgainstTheRulesError
from treasureboard.testing import GameSuite, Scripted


class TestSuite(GameSuite):
    game = GAME


def test_pl1_tails_takes_back_the_steps_and_ends_the_turn():
    plank = Scripted.of(GAME, players=2).do("toss", "heads").do("toss", "tails")

    assert (plank.view.places, plank.view.seat) == ((0, 0), 1)


def test_pl2_nobody_stops_before_a_step():
    with pytest.raises(AgainstTheRulesError, match="PL-2"):
        Scripted.of(GAME, players=2).do("stop")


def test_pl2_the_first_to_stop_at_the_end_wins_on_the_board(scene):
    scene.start_the_plank(length=2)
    scene.roll("heads")
    scene.roll("heads")

    scene.hands.press("next", "ok")

    assert scene.log[-2:] == ["Red stops on step 2.", "Red wins."]


def test_simulated_people_play_it_on_the_board_against_a_bot(scene):
    scene.start_the_plank(players=3, bots=[1])

    scene.play_out()

    assert len(scene.match.winners) == 1


@pytest.mark.scene(settings={"table": {"language": "de"}})
def test_a_german_table_hears_german(scene):
    scene.start_the_plank()

    scene.roll("tails")

    assert scene.said.startswith("Rot wirft Zahl.")
    assert scene.said.endswith("Blau: Drück Roll, um zu werfen.")
