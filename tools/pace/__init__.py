"""Measures how many turns a game's presets take with players who remember nothing.

Each game has a module here, named like its package, with:

- `turns(state)`: how many turns a finished match took, counting each player's turn as one;
- `PLAYERS`: kinds of player by name, of which the first is `forgetful`.
"""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from math import inf
from random import Random
from typing import Any, Protocol, cast

from msgspec import convert

from treasureboard.games.presets import preset_options
from treasureboard.games.registry import GAMES
from treasureboard.games.rules import Seat

Player = Callable[[Any, Seat, Sequence[Any], Random], Any]
"""Chooses among a seat's actions from its present view alone, so it cannot have a memory."""

_MOST_MOVES = 50_000


class Pace(Protocol):
    PLAYERS: Mapping[str, Player]

    def turns(self, state: Any) -> int: ...


def pace_of(game_id: str) -> Pace:
    return cast(Pace, import_module(f"{__name__}.{game_id.replace('-', '_')}"))


def match_lengths(
    game_id: str,
    preset: str,
    players: int,
    kind: str = "forgetful",
    matches: int = 200,
    on_top: Mapping[str, Any] | None = None,
) -> list[float]:
    """Give the turns of each seeded match. One that does not end counts as infinitely long."""
    game, pace = GAMES[game_id], pace_of(game_id)
    rules, choose = game.rules, pace.PLAYERS[kind]
    options = convert(preset_options(game.presets, preset, on_top), rules.options_type)

    def length(rng: Random) -> float:
        state = rules.start(players, options)
        for _ in range(_MOST_MOVES):
            if rules.winners(state) is not None:
                return pace.turns(state)
            if request := rules.chance(state):
                state = rules.resolve(state, request.draw(rng))
            else:
                seat = rng.choice(rules.to_act(state))
                action = choose(rules.view(state, seat), seat, rules.actions(state, seat), rng)
                state = rules.apply(state, seat, action)
        return inf

    return [length(Random(f"{players} {seed}")) for seed in range(matches)]
