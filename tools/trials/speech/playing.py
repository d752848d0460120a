"""Plays every game in several ways, and keeps whatever the board is given to say."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from unittest.mock import patch

from treasureboard.board.readings import Readings
from treasureboard.drivers.settings import BoardSettings
from treasureboard.games.at_table import Situation
from treasureboard.games.game import AnyGame
from treasureboard.games.presets import describe_presets, preset_options
from treasureboard.games.registry import GAMES
from treasureboard.languages.rendering import spoken
from treasureboard.match.log import lines_since
from treasureboard.match.refusals import ConflictError
from treasureboard.referee import speech_builder
from treasureboard.referee.match_setup import why_not_on
from treasureboard.settings import Settings
from treasureboard.sim.people.lookup import clumsy_players
from treasureboard.soak.run import Run, smallest_kit, soak
from treasureboard.testing.playing import play
from treasureboard.testing.scene import Scene

_WEEKEND = Settings(board=BoardSettings(build="weekend"))
_TURNS = 30
_MOST_MOVES = 1500
_PRESSES = 200
_BUTTONS = ("roll", "ok", "next", "back")


def overhear(keep: Callable[[str], None]) -> None:
    def listening(text: str, language: str) -> str:
        keep(text)
        return spoken(text, language)

    with patch.object(speech_builder, "spoken", listening):
        for settings in ({}, {"board": {"build": "weekend"}}):
            _press_at_random(settings)
        for game in GAMES.values():
            if game.id in clumsy_players():
                _play_clumsily_among_faults(game)
            else:
                _play_carefully(game)
            for text in _logs_and_scores(game):
                keep(text)


def _press_at_random(settings: dict[str, dict[str, str]]) -> None:
    rng = Random(0)
    with (
        tempfile.TemporaryDirectory() as folder,
        Scene(Path(folder), settings=settings, through_pins=False) as scene,
    ):
        for _ in range(_PRESSES):
            if rng.random() < 0.25:
                scene.hands.press(*rng.sample(_BUTTONS, 2))
            elif rng.random() < 0.5:
                scene.hands.press(rng.choice(_BUTTONS))
            else:
                scene.hands.hold(rng.choice(_BUTTONS))
            if scene.match and rng.random() < 0.1:
                scene.http.delete("/api/match")


def _play_clumsily_among_faults(game: AnyGame) -> None:
    for seed, preset in enumerate(describe_presets(game.presets)):
        try:
            soak(Run(game.id, seed, _TURNS, settings=smallest_kit(game.id), preset=preset.id))
        except ConflictError:
            # This preset needs a larger tray.
            soak(Run(game.id, seed, _TURNS, preset=preset.id))
    if not why_not_on(_WEEKEND.build.description, game):
        soak(Run(game.id, 0, _TURNS, settings=_WEEKEND))


def _play_carefully(game: AnyGame) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Scene(Path(folder), through_pins=False) as scene,
    ):
        scene.start(game.id, game.min_players, **preset_options(game.presets, "quick"))
        scene.play_out()


def _logs_and_scores(game: AnyGame) -> Iterator[str]:
    """Whole matches of bots and of random moves reach the rare lines, and the endings."""
    for preset in describe_presets(game.presets):
        for players, bots in ((game.min_players, None), (game.max_players, [0])):
            for match in play(
                game, players, 0, bots=bots, most_moves=_MOST_MOVES, **preset.options
            ):
                if match.step % 10 == 9:
                    situation = Situation(match.state, match.players, Readings(now=0))
                    if score := game.at_table.score(situation):
                        yield score.words
            yield from (line.text for _, line in lines_since(match, None, None))
