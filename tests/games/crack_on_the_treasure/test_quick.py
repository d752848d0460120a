"""Crack on the Treasure's Quick preset, and the turn in which there is nothing to do."""

from statistics import median

import pytest

from tests.games.crack_on_the_treasure.test_rules import RED, Sea, at_sea
from tests.games.playing import refused
from tools.pace import crack_on_the_treasure as pace
from tools.pace import match_lengths
from treasureboard.board.readings import Press, Readings
from treasureboard.board.samples import Button
from treasureboard.games.at_table import Situation
from treasureboard.games.moves import Act
from treasureboard.games.presets import preset_options
from treasureboard_games.crack_on_the_treasure import GAME
from treasureboard_games.crack_on_the_treasure.state import Cultivate, EndTurn, Phase

# Every hex round F5 lies beside one of these rocks, and so costs two.
SHALLOWS = "D5 G4 G7"


def test_ct31_a_tailwind_adds_to_every_ships_speed_and_not_to_its_timber():
    sea = Sea(tailwind=2).launch().wait()

    assert (sea.speed, sea.ships[1].timber) == (5, 3)
    assert "D6" in sea.routes
    assert "C6" not in sea.routes


def test_ct32_with_safe_passage_ships_fight_for_the_island_but_not_under_the_wave():
    sea = Sea(safe_passage=True).launch({"at": "B6"}, {"at": "A6"}).arrange(carrier=1)
    assert "fight" in sea.may

    sea.wait().sail("B6")

    with refused("CT-32"):
        sea.do("fight", rival=RED)


def pressing(sea, button):
    situation = Situation(sea.match.state, sea.match.players, Readings(now=0))
    return GAME.at_table.follow(None, situation, Press(button))[1]


def test_a_ship_with_nowhere_to_go_cultivates_at_one_press_of_roll():
    sea = at_sea({"at": "F5", "timber": 1}, rock=SHALLOWS)
    assert not sea.routes
    assert (pressing(sea, Button.ROLL), pressing(sea, Button.OK)) == ((Act(RED, Cultivate()),), ())


def test_if_it_cannot_cultivate_either_one_press_of_ok_ends_its_turn():
    full = at_sea({"at": "F5", "timber": 1, "crew": 6}, rock=SHALLOWS)
    under_way = at_sea({"at": "F5", "timber": 1}, rock=SHALLOWS).arrange(phase=Phase.UNDER_WAY)
    for sea in (full, under_way):
        assert (pressing(sea, Button.OK), pressing(sea, Button.ROLL)) == (
            (Act(RED, EndTurn()),),
            (),
        )


def test_a_ship_that_could_fight_loses_no_turn_to_a_stray_press():
    sea = at_sea({"at": "F5", "timber": 1}, {"at": "F5"}, rock=SHALLOWS)
    assert (pressing(sea, Button.OK), pressing(sea, Button.ROLL)) == ((), ())


def test_a_placing_counts_as_a_turn_and_a_move_of_several_stretches_as_one():
    assert Sea().do("place", element="timber", at="D5").match.state.turns == 1
    assert at_sea().sail("H6").sail("G6").match.state.turns == 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_forgetful_players_finish_in_under_forty_turns(players):
    assert median(match_lengths(GAME.id, "quick", players, matches=30)) < 40


def test_safe_passage_keeps_four_forgetful_players_from_sinking_the_treasure(monkeypatch):
    monkeypatch.setattr(pace, "turns", lambda voyage: not voyage.winners)
    lost, lost_without = (
        sum(match_lengths(GAME.id, "quick", 4, matches=30, on_top={"safe_passage": is_on}))
        for is_on in (True, False)
    )
    assert lost <= 3 < lost_without


def test_simulated_people_and_a_bot_play_it_to_the_end(scene):
    scene.start_crack_on_the_treasure(3, bots=[2], **preset_options(GAME.presets, "quick"))
    scene.play_out()
    assert scene.match.over
