"""Each game is put aside at a random moment, another is begun, and the first is played out."""

import os
from random import Random

import pytest

from tests.games.at_the_board import hidden
from tests.games.gold_bug.players import record_is_true
from tests.referee.setting_out import Helpers, abandon, is_setting_out, put_aside, resume
from treasureboard.games.registry import GAMES
from treasureboard.sim.people.setting_out import set_out_again
from treasureboard.testing import replay
from treasureboard.testing.scene import Scene

SEEDS = int(os.environ.get("RESUME_SEEDS", "2"))
ON_THE_WEEKEND_BOARD = (
    "treasure-hunt",
    "gem-hunter",
    "buried-treasure",
    "busted",
    "crack-on-the-treasure",
)
PLAYABLE = {"kit": (*ON_THE_WEEKEND_BOARD, "gold-bug"), "weekend": ON_THE_WEEKEND_BOARD}
SECONDS_OF_PLAY = {"gold-bug": 200, "treasure-hunt": 60}


def play_a_while(scene, game, rng):
    """The hands stop wherever they are, with a lid off or a tile in the air."""
    players = max(3, GAMES[game].min_players)
    bots = [] if game == "gold-bug" or rng.random() < 0.5 else [1]
    options = {"hints": rng.random() < 0.5} if game in ("treasure-hunt", "gem-hunter") else {}
    scene.start(game, players, bots=bots, **options)
    simulator = scene._simulator

    def for_so_long(seconds):
        for pause in simulator.players(game).play():
            yield pause
            if (seconds := seconds - pause) <= 0:
                break
        simulator.hands.let_go_of_the_buttons()

    playing = simulator.scripts.play(for_so_long(rng.uniform(0, SECONDS_OF_PLAY.get(game, 15))))
    assert scene._time.waits_for(playing, 600)
    playing.result()


def put_away(scene):
    match_id = put_aside(scene)
    # Whoever was pressing OK for a bot just then has started the house game with it.
    if scene.match:
        assert scene.match.id != match_id
        abandon(scene)
    return match_id


def tidy_the_table(scene):
    """Nobody starts a match with a lid off or the tray in their hands."""
    for square in scene.world.open_lids:
        scene.hands.shut_lid(square)
    if not scene.world.docked:
        scene.hands.do("dock_tray")


@pytest.mark.long
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(
    ("build", "game"), [(build, game) for build, games in PLAYABLE.items() for game in games]
)
def test_a_match_is_resumed_and_finished(tmp_path, build, game, seed):
    rng, settings = Random(f"{build} {game} {seed}"), {"board": {"build": build}}
    with Scene(tmp_path / "data", seed=seed, settings=settings, through_pins=False) as scene:
        play_a_while(scene, game, rng)
        while scene.match.over:
            play_a_while(scene, game, rng)
        before, peeks = hidden(scene), [player["peeks"] for player in scene.match.players]
        match_id = put_away(scene)

        other = rng.choice([None, game, *PLAYABLE[build]])
        if other:
            tidy_the_table(scene)
            play_a_while(scene, other, rng)
            abandon(scene)
        scene.http.post(f"/api/matches/{match_id}/resume", json={})
        assert hidden(scene) == before
        scene.wait(1.5)
        if rng.random() < 0.3:
            put_away(scene)
            resume(scene, match_id)

        was_asked = is_setting_out(scene)
        if seed % 2:
            restarts = iter([rng.random() < 0.2 for _ in range(12)])
            helpers = Helpers(scene, tiles_were_used=other == game == "gold-bug")

            def between_steps():
                if is_setting_out(scene):
                    assert scores(hidden(scene), game) == scores(before, game)
                if next(restarts, False):
                    scene.restart()

            helpers.set_out(between_steps)
            if was_asked and not scene.match.over:
                # Simulated people finish a half-played turn only when they have set it out.
                put_away(scene)
                resume(scene, match_id)
        people = scene._simulator.players(game)
        assert scene._time.waits_for(scene._simulator.scripts.play(set_out_again(people)), 3600)
        assert [player["peeks"] for player in scene.match.players] == peeks
        scene.play_out()

        assert scene.match.over
        if game == "gold-bug":
            assert record_is_true(scene)
        if game == "treasure-hunt" and build == "kit":
            assert hidden(scene).coins == set(scene.world.coins)
        path = tmp_path / "match.gz"
        path.write_bytes(scene.http.get(f"/api/matches/{match_id}/recording").data)
        replayed = replay(path)
        assert (replayed.divergence, replayed.winners) == (None, scene.match.winners)


def scores(state, game):
    """A fresh shake changes Treasure Hunt's coins and digs. Nothing else may change at all."""
    if game == "treasure-hunt":
        return state.pawns, state.carrying, state.banked, state.turns, len(state.coins)
    return state
