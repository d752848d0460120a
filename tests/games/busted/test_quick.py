"""Busted's Quick preset, and the turn in which there is nothing to do."""

from statistics import median

import pytest

from tests.games.busted.test_rules import RED, Table, cards
from tools.pace import match_lengths
from treasureboard.board.readings import Press, Readings
from treasureboard.board.samples import Button
from treasureboard.games.at_table import Situation
from treasureboard.games.moves import Act
from treasureboard.games.presets import preset_options
from treasureboard_games.busted import GAME
from treasureboard_games.busted.state import Pass


def test_bu25_fewer_cards_win_even_if_one_of_the_set_is_lost():
    table = Table(red="jjjj", centre="j", cards_to_win=5).do("collect", card="jade")

    assert table.match.winners == (RED,)
    assert "Red puts five jade on display." in table.log
    assert not Table(red="jjjj").do("collect", card="jade").match.over


def test_bu25_more_than_enough_also_wins_but_any_other_card_is_in_the_way():
    assert Table(red="jjjjjjc", cards_to_win=4).do("discard", cards=["copper"]).match.over
    assert not Table(red="jjjjc", cards_to_win=5).do("collect", card="jade").match.over


def ok_at(table):
    situation = Situation(table.match.state, table.match.players, Readings(now=0))
    _, moves = GAME.at_table.follow(None, situation, Press(Button.OK))
    return moves, GAME.at_table.guide(None, situation).hint


def test_ok_on_the_board_passes_a_turn_that_has_nothing_else_in_it():
    table = Table(red="", blue="ii").arrange(discards=(), is_busted=True)
    assert ok_at(table) == ((Act(RED, Pass()),), "Red: press OK to pass.")

    table.arrange(discards=cards("j"))
    assert ok_at(table) == ((), "Red: play on your phone.")


@pytest.mark.parametrize("players", [4, 5, 6])
def test_forgetful_players_finish_in_under_forty_turns_and_sooner_than_in_standard(players):
    quick, standard = (
        median(match_lengths(GAME.id, preset, players, matches=30))
        for preset in ("quick", "standard")
    )
    assert quick < min(standard, 40)


def test_simulated_people_and_a_bot_play_it_to_the_end(scene):
    scene.start_busted(5, bots=[2], **preset_options(GAME.presets, "quick"))
    scene.play_out()
    assert scene.match.winners
