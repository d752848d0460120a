"""The lights under which the firmware is timed. Each case is a list of scenes, shown in turn."""

from collections.abc import Iterator
from random import Random

from treasureboard.board.cues import Light, Lights, Pattern
from treasureboard.board.readings import Readings
from treasureboard.board.rhythms import RHYTHMS
from treasureboard.board.seats import players_by_colour
from treasureboard.board.squares import squares
from treasureboard.games.at_table import Situation
from treasureboard.games.game import AnyGame
from treasureboard.games.registry import GAMES

_SCENES = 12
_MOST_MOVES = 400
_BOARD = squares(10)


def cases() -> Iterator[tuple[str, list[Lights]]]:
    rng = Random(0)

    def any_light() -> Light:
        return Light(
            f"#{rng.getrandbits(24):06x}", rng.choice([it for it in Pattern if it not in RHYTHMS])
        )

    def of_a_few(count: int) -> Lights:
        few = [any_light() for _ in range(count)]
        return {square: rng.choice(few) for square in _BOARD}

    yield "Dark", [{}]
    yield "All 100 glowing", [dict.fromkeys(_BOARD, Light("#603000", Pattern.GLOW))]
    yield "All 100 changing alike", [dict.fromkeys(_BOARD, any_light()) for _ in range(_SCENES)]
    yield "All 100 changing, among eight lights", [of_a_few(8) for _ in range(_SCENES)]
    yield (
        "All 100 changing, each to a light of its own",
        [{square: any_light() for square in _BOARD} for _ in range(_SCENES)],
    )
    for game in GAMES.values():
        yield game.name, _busiest(_played(game, rng))


def _played(game: AnyGame, rng: Random) -> list[Lights]:
    """Give what the game lights from move to move, as a full table plays it at random."""
    rules, at_table, players = game.rules, game.at_table, players_by_colour(game.max_players)
    state = rules.start(len(players), rules.options_type())
    scenes: list[Lights] = []
    for _ in range(_MOST_MOVES):
        situation = Situation(state, players, Readings(now=0.0, tray=10))
        if (lights := at_table.guide(at_table.begin(state), situation).lights) not in scenes[-1:]:
            scenes.append(lights)
        if rules.winners(state) is not None:
            break
        if request := rules.chance(state):
            state = rules.resolve(state, request.draw(rng))
        else:
            seat = rules.to_act(state)[0]
            state = rules.apply(state, seat, rng.choice(rules.actions(state, seat)))
    return scenes


def _busiest(scenes: list[Lights]) -> list[Lights]:
    runs = (scenes[first : first + _SCENES] for first in range(len(scenes)))
    return max(runs, key=lambda run: sum(map(len, run)))
