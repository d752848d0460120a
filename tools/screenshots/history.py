"""Matches for the pictures. The games' own bots choose the moves, in seats that are people's."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from msgspec import structs, to_builtins

from treasureboard.board.seats import COLOUR_NAMES, Player
from treasureboard.games.registry import GAMES
from treasureboard.match.bots import Bots
from treasureboard.match.entries import MatchSetup
from treasureboard.match.random_source import FairRandomSource
from treasureboard.storage.database import prepare
from treasureboard.storage.journal import Journal
from treasureboard.storage.match_store import MatchStore


class Position(NamedTuple):
    step: int
    view: Any
    """A spectator's."""
    offers: list[str]
    """The type of each legal action of the seat that is due."""


class Play(NamedTuple):
    game: str
    names: Sequence[str] = COLOUR_NAMES[:4]
    until: Callable[[Position], object] | None = None
    """Without it, the match is played to its end."""
    then_put_aside: bool = False


def history(*plays: Play, seed: int = 1) -> bytes:
    """Give a database that holds these matches."""
    with closing(sqlite3.connect(":memory:")) as database:
        prepare(database)
        source = FairRandomSource(seed)
        store = MatchStore(Journal(database), source, GAMES)
        for play in plays:
            _play(store, source, play)
        return database.serialize()


def _play(store: MatchStore, source: FairRandomSource, play: Play) -> None:
    store.start(MatchSetup(play.game, "screens", tuple(map(Player, play.names)), {}))
    bots, as_bots = Bots(pause=0), tuple(Player(name, bot=True) for name in play.names)
    while match := store.running:
        rules = match.game.rules
        actions = to_builtins(rules.actions(match.state, match.to_act[0]))
        view = to_builtins(rules.view(match.state, None))
        if play.until and play.until(Position(match.step, view, [it["type"] for it in actions])):
            if play.then_put_aside:
                store.put_aside()
            return
        move = bots.move(structs.replace(match, players=as_bots), 0, source, may_move=True)
        assert move is not None
        store.enter(move)
    if play.until:
        raise ValueError(f"{play.game} ended before the wanted position. Try another seed.")
