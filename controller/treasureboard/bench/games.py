"""Games played straight through their rules, by bots or at random."""

import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from treasureboard.bench.figures import Figure, in_ms
from treasureboard.games.game import AnyGame
from treasureboard.games.registry import GAMES, HOUSE_GAME
from treasureboard.games.rules import listed_actions

_STALLED_AFTER = 50_000


@dataclass
class Played:
    winners: tuple[int, ...] | None = None
    """None if the match was given up."""
    actions: int = 0
    thinking: list[float] = field(default_factory=list)


def play(
    game: AnyGame,
    players: int,
    options: Any,
    bots: Collection[int],
    rng: Random,
    most_actions: int = _STALLED_AFTER,
) -> Played:
    """Seats that are not in `bots` play at random."""
    rules, played = game.rules, Played()
    state = rules.start(players, options)
    minds = {seat: game.bot(seat, options) for seat in bots}
    while (winners := rules.winners(state)) is None and played.actions < most_actions:
        if request := rules.chance(state):
            state = rules.resolve(state, request.draw(rng))
        else:
            seat = rules.to_act(state)[0]
            actions = listed_actions(rules, state, seat)
            if seat in minds:
                began = time.thread_time()
                action = minds[seat].choose(rules.view(state, seat), actions, rng)
                played.thinking.append(time.thread_time() - began)
            else:
                action = rng.choice(actions)
            state = rules.apply(state, seat, action)
            played.actions += 1
        for seat, mind in minds.items():
            mind.watch(rules.view(state, seat))
    played.winners = winners
    return played


def measure(seconds: float) -> Iterator[Figure]:
    for game in GAMES.values():
        began = time.thread_time()
        actions = sum(played.actions for played in _matches(game, seconds, by_bots=False))
        rate = actions / (time.thread_time() - began)
        least = 100_000 if game is HOUSE_GAME else 20_000
        yield Figure(f"{game.name}: random play", rate, "actions/s", at_least=least)
        thinking = [s for played in _matches(game, seconds, by_bots=True) for s in played.thinking]
        yield in_ms(f"{game.name}: a bot's move", thinking, 0.99, at_most=50)


def _matches(game: AnyGame, seconds: float, by_bots: bool) -> Iterator[Played]:
    rng, until = Random(0), time.thread_time() + seconds
    while time.thread_time() < until:
        players = rng.randint(game.min_players, game.max_players)
        bots = range(players if by_bots else 0)
        yield play(game, players, game.rules.options_type(), bots, rng, most_actions=2000)
