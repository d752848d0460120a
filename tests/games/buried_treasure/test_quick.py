"""Buried Treasure's Quick preset, and the house rules that it is made of."""

from random import Random
from statistics import median

import pytest

from tests.games.at_the_board import cues, hidden, peeks
from tests.games.buried_treasure.test_rules import Search
from tests.games.playing import play, refused
from tools.pace import match_lengths
from treasureboard.games.hints import HEAT_LIGHTS, HEAT_TUNES
from treasureboard.games.presets import preset_options
from treasureboard_games.buried_treasure import GAME
from treasureboard_games.buried_treasure.bot import Deductions
from treasureboard_games.buried_treasure.state import MAP

QUICK = preset_options(GAME.presets, "quick")
WARM = HEAT_LIGHTS["warm"]


def touches(square, other):
    return sum(abs(ord(one) - ord(two)) for one, two in zip(square, other, strict=True)) <= 1


def test_bt23_a_dig_is_warm_on_the_chest_and_beside_it_and_everyone_is_told():
    warm = [at for at in MAP if Search(hints=True).dig(at).view.digs[0].hint == "warm"]

    assert warm == ["F7", "G6", "G7"]
    assert Search(hints=True).dig("F7").log[-1].endswith("Green says No. Warm!")
    assert Search(hints=True).dig("E7").log[-1].endswith("Blue says No. Cold.")
    assert Search().dig("F6").log[-1].endswith("Green says No.")


def test_bt24_digging_on_the_chest_wins_and_there_are_no_claims():
    search = Search(finders_keepers=True)
    with refused("BT-24"):
        search.claim("G7")

    assert search.dig("A7").may == {"dig"}
    assert search.view.turn == 1
    assert search.dig("G7").match.winners == (1,)
    assert "Blue digs at G7, and the treasure is there." in search.log


def test_bt24_the_last_call_still_asks_for_a_claim():
    search = Search(finders_keepers=True, last_call=True).arrange(round=21)
    assert search.may == {"claim"}


@pytest.mark.parametrize("seed", range(5))
def test_a_redraw_and_the_bot_agree_with_every_hint_and_every_empty_hole(seed):
    rng = Random(seed)
    for match in play(GAME, 4, seed, bots=(), **QUICK):
        if match.to_act:
            chest = GAME.rules.redraw(match.state, None, rng).treasure
            for dug in match.state.digs:
                assert dug.square != chest
                assert touches(dug.square, chest) == (dug.hint == "warm")
            assert match.state.treasure in Deductions(GAME.rules.view(match.state, 0)).suspects


def test_a_turn_is_counted_once_however_it_ends_and_not_for_a_player_who_is_out():
    search = Search().dig("A7").claim("A7").dig("B7").do("end_turn").dig("B1")
    assert search.match.state.turns == 3
    assert search.claim("G7").match.state.turns == 4


@pytest.mark.parametrize("players", [2, 3, 4])
def test_forgetful_players_finish_in_under_forty_turns_and_sooner_for_the_hints(players):
    with_hints, without = (
        median(match_lengths(GAME.id, "quick", players, kind, matches=30))
        for kind in ("forgetful", "ignoring hints")
    )
    assert with_hints < without < 40


def test_the_board_sounds_each_hint_and_lights_the_squares_round_a_warm_dig(scene):
    scene.start_buried_treasure(players=3, tray=7, **QUICK)
    chest = hidden(scene).treasure
    near = next(at for at in MAP if at != chest and touches(at, chest))
    assert scene.state["hint"] == "Red: lift a glowing lid to dig there."

    scene.hands.dig(next(at for at in MAP if not touches(at, chest)))
    scene.hands.lift_lid(near)

    assert cues(scene).tune[-len(HEAT_TUNES["warm"]) :] == HEAT_TUNES["warm"]
    assert cues(scene).lights[chest] == WARM
    assert all(touches(at, near) for at, light in cues(scene).lights.items() if light == WARM)


@pytest.mark.parametrize("preset", ["as-designed", "quick"])
def test_people_and_a_bot_play_each_preset_by_hand(scene, preset):
    scene.start_buried_treasure(players=3, bots=[1], **preset_options(GAME.presets, preset))

    scene.play_out()

    assert len(scene.match.winners) == 1
    assert not peeks(scene)
