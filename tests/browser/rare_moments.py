"""Finding, for each kind of action in a game, a stored match in which it can be played."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from random import Random
from typing import NamedTuple, get_args

from msgspec import structs, to_builtins

from treasureboard.board.seats import players_by_colour
from treasureboard.games.game import AnyGame
from treasureboard.games.moves import Act
from treasureboard.games.registry import GAMES
from treasureboard.match.bots import Bots
from treasureboard.match.entries import MatchSetup
from treasureboard.match.random_source import FairRandomSource
from treasureboard.storage.database import prepare
from treasureboard.storage.journal import Journal
from treasureboard.storage.match_store import MatchStore

_LEAST_MATCHES = 12
_MOST_MATCHES = 300
_MOST_STEPS = 400
_RASH = {"claim": 0.001}
"""At its fair share, it would end each match before the rarer actions came up."""

Kind = tuple[str, str | None]


class RareMoment(NamedTuple):
    database: bytes
    seat: int
    kinds: frozenset[Kind]
    """Those on offer that no earlier moment had."""


def kind_of(action: dict) -> Kind:
    """Each of The Gold Bug's tokens is spent by other taps, so each is a kind."""
    return action["type"], action["token"] if action["type"] == "spend" else None


def rare_moments(game: AnyGame) -> Iterator[RareMoment]:
    types = {it.__struct_config__.tag for it in get_args(game.rules.action_type)}
    found = set[Kind]()
    for seed in count():
        if seed >= _LEAST_MATCHES and types == {kind for kind, _ in found}:
            return
        assert seed < _MOST_MATCHES, f"No match offered {types - {kind for kind, _ in found}}."
        with closing(sqlite3.connect(":memory:")) as database:
            for seat, kinds in _play(game, database, seed):
                if kinds - found:
                    yield RareMoment(database.serialize(), seat, kinds - found)
                    found |= kinds


def _play(game: AnyGame, database: sqlite3.Connection, seed: int):
    """Bots make for the goal, and random moves reach what bots shun. Odd seeds use a house rule."""
    prepare(database)
    rng, source = Random(seed), FairRandomSource(seed)
    store = MatchStore(Journal(database), source, GAMES)
    usual = structs.asdict(game.rules.options_type())
    house_rules = [{name: True} for name, value in usual.items() if value is False]
    options = rng.choice(house_rules) if house_rules and seed % 2 else {}
    players = players_by_colour(max(game.min_players, min(game.max_players, 3)))
    store.start(MatchSetup(game.id, "screens", players, options))
    as_bots = tuple(structs.replace(player, bot=True) for player in players)
    bots = Bots(pause=0)
    share_at_random, times = rng.choice((0.1, 0.5, 1)), Counter()
    for _ in range(_MOST_STEPS):
        if (match := store.running) is None:
            return
        seat = match.to_act[0]
        actions = game.rules.actions(match.state, seat)
        kinds = [kind_of(action) for action in to_builtins(actions)]
        yield seat, frozenset(kinds)
        if rng.random() < share_at_random:
            alike = Counter(kinds)
            weights = [_RASH.get(it[0], 1) / alike[it] / (1 + times[it]) for it in kinds]
            [(kind, action)] = rng.choices(list(zip(kinds, actions, strict=True)), weights)
            times[kind] += 1
            store.enter(Act(seat, action))
        else:
            store.enter(
                bots.move(structs.replace(match, players=as_bots), 0, source, may_move=True)
            )
