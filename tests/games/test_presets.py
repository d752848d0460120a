"""Presets: what they hold, how the API lists them, and how long Quick takes."""

import dataclasses
from copy import copy
from statistics import median

import pytest

from tests.games.playing import play
from tools.pace import match_lengths
from treasureboard.games.presets import UnknownPresetError, preset_options
from treasureboard.games.registry import GAMES
from treasureboard.testing import GameSuite

HUNT = GAMES["treasure-hunt"]


@pytest.mark.scene(board=False)
def test_every_listed_preset_starts_a_match_with_its_options_as_they_stand(scene):
    games = [it for it in scene.http.get("/api/games").json["games"] if it["presets"]]

    assert {"treasure-hunt", "gem-hunter"} <= {game["id"] for game in games}
    for game in games:
        assert [it["id"] for it in game["presets"]] == ["as-designed", "standard", "quick"]
        assert game["presets"][1]["options"] == {}
        for preset in game["presets"]:
            players = [{"name": name} for name in "ABCDEFGH"[: game["min_players"]]]
            body = {"game": game["id"], "play": "screens", "players": players}
            posted = scene.http.post("/api/match", json={**body, "options": preset["options"]})
            assert posted.status_code == 201
            assert scene.match.options.items() >= preset["options"].items()
            scene.http.delete("/api/match")


def test_options_go_on_top_of_a_preset():
    options = preset_options(HUNT.presets, "quick", {"target": 2, "hints": False, "side": 5})

    assert options == {
        "coins_buried": 10,
        "target": 2,
        "hints": False,
        "easy_bots": True,
        "side": 5,
    }


def test_an_unknown_preset_is_refused_with_those_that_there_are():
    with pytest.raises(UnknownPresetError, match="Choose from as-designed, standard, quick"):
        preset_options(HUNT.presets, "fast")


def test_a_game_without_presets_can_only_be_played_as_standard():
    assert preset_options(None, "standard", {"a": 1}) == preset_options(None, None, {"a": 1})
    with pytest.raises(UnknownPresetError, match="Choose from standard"):
        preset_options(None, "quick")


def test_the_suite_catches_a_preset_that_cannot_start():
    impossible = HUNT.rules.options_type(coins_buried=4, target=5)
    quick = dataclasses.replace(HUNT.presets.quick, options=impossible)
    suite = GameSuite()
    suite.game = dataclasses.replace(HUNT, presets=dataclasses.replace(HUNT.presets, quick=quick))

    with pytest.raises(Exception, match="Nobody can bank 5"):
        suite.test_every_preset_is_described_starts_and_plays_to_the_end()


def test_the_suite_catches_a_preset_that_never_ends():
    rules = copy(HUNT.rules)
    rules.perform = lambda state, *act: (
        state if state.options.hints else HUNT.rules.perform(state, *act)
    )
    suite = GameSuite()
    suite.game = dataclasses.replace(HUNT, rules=rules, max_players=2)

    with pytest.raises(AssertionError, match="Quick does not end"):
        suite.test_every_preset_is_described_starts_and_plays_to_the_end()


@pytest.mark.parametrize("kind", ["forgetful", "ignoring hints"])
@pytest.mark.parametrize(
    ("game_id", "size"),
    [
        ("treasure-hunt", {}),
        ("treasure-hunt", {"side": 10}),
        ("gem-hunter", {}),
        ("gem-hunter", {"rows": 5, "columns": 5}),
    ],
    ids=str,
)
def test_quick_ends_in_a_median_of_under_40_turns_at_every_table_size(game_id, size, kind):
    for players in range(2, 9):
        assert median(match_lengths(game_id, "quick", players, kind, 15, size)) < 40


@pytest.mark.parametrize("game_id", ["treasure-hunt", "gem-hunter"])
def test_standard_takes_the_same_players_far_longer(game_id):
    assert median(match_lengths(game_id, "standard", 3, matches=7)) > 60


@pytest.mark.parametrize("game_id", ["treasure-hunt", "gem-hunter"])
def test_an_easy_bot_loses_to_the_usual_one_and_still_finishes_among_its_kind(game_id):
    game = GAMES[game_id]
    size = {"side": 6} if game is HUNT else {"rows": 6, "columns": 6}

    def one_is_easy(seat, options):
        return game.bot(seat, type(options)(easy_bots=seat == 0, **size))

    mixed = dataclasses.replace(game, bot=one_is_easy)
    winners = [[*play(mixed, 2, seed, **size)][-1].winners for seed in range(20)]

    assert winners.count((1,)) >= 15
    for players in (2, 3, 8):
        assert [*play(game, players, 0, easy_bots=True, **size)][-1].over
