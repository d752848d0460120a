"""The Gold Bug's Quick preset, and the house rules that it is made of."""

from random import Random
from statistics import median

import pytest
from msgspec.structs import replace

from tests.games.gold_bug.test_setting_up import founded
from tests.games.gold_bug.test_whole_matches import play_by_hand
from tests.games.gold_bug.towns import position
from tests.games.playing import play, play_out
from tools.pace import match_lengths
from treasureboard.games.presets import preset_options
from treasureboard.match.log import log
from treasureboard.testing.scene import Scene
from treasureboard_games.gold_bug import GAME
from treasureboard_games.gold_bug.actions import MoveTo
from treasureboard_games.gold_bug.rules import RULES
from treasureboard_games.gold_bug.state import Options, Sighting

QUICK = preset_options(GAME.presets, "quick")


@pytest.mark.parametrize(("clues_to_win", "winners"), [(2, (1,)), (3, (1,)), (4, None), (5, None)])
def test_gb30_fewer_clues_may_be_enough(clues_to_win, winners):
    state = position(blue="bug bug bug goat", at=("square", "inn", "square"), inn="tree id_bug")
    state = replace(state, options=Options(clues_to_win=clues_to_win))
    move = MoveTo("town_hall")

    assert RULES.winners(RULES.apply(state, 0, move)) == winners
    assert RULES.reveals(state, 0, move) == (clues_to_win <= 4)


def test_gb30_the_log_says_how_many_were_shown():
    told = " ".join(line.text for line in log(play_out(GAME, 3, 0, **QUICK), None))
    assert " shows two " in told


@pytest.mark.parametrize("players", [3, 5])
def test_gb31_signposts_tell_everyone_the_red_ids_and_nothing_else(players):
    match = founded(players, signposts=True)
    piles = RULES.secrets(match.state).piles
    red = {at: pile.id for at, pile in piles.items() if pile.id not in (None, "id_blank")}

    assert RULES.view(match.state, None).seen == {at: Sighting(id=red[at]) for at in red}
    assert all(RULES.view(match.state, 1).seen[at].id == red[at] for at in red)
    assert sum(line.kind == "signpost" for line in log(match, None)) == len(red) >= 3
    assert RULES.view(founded(players).state, None).seen == {}


def test_gb31_they_go_up_with_the_last_building_which_cannot_be_taken_back():
    *before, whole = (
        match
        for match in play(GAME, 5, 0, most_moves=60, signposts=True)
        if match.state.turns == 0 and match.state.deed is None
    )

    assert not any(RULES.view(match.state, None).seen for match in before)
    assert RULES.view(whole.state, None).seen
    assert not whole.can_undo


@pytest.mark.parametrize("seed", range(5))
def test_a_redraw_keeps_to_the_signposts_even_about_a_dead_trail(seed):
    state = founded(4, signposts=True).state
    redrawn = RULES.redraw(state, None, Random(seed))

    assert RULES.view(redrawn, None) == RULES.view(state, None)
    assert redrawn.piles != state.piles


@pytest.mark.parametrize("players", [3, 4, 5])
def test_forgetful_players_finish_in_under_forty_turns(players):
    assert median(match_lengths(GAME.id, "quick", players, matches=20)) < 40


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.long
def test_people_play_it_by_hand_and_the_record_is_the_world_after_every_turn(tmp_path, players):
    with Scene(tmp_path, seed=players) as scene:
        scene.start_gold_bug(players, **QUICK)

        play_by_hand(scene)

        assert len(scene.match.winners) == 1
