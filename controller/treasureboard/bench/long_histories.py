"""Data folders that already hold long matches, and many of them."""

import sqlite3
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from random import Random

from treasureboard.board.readings import Readings
from treasureboard.board.seats import players_by_colour
from treasureboard.games.at_table import Expected, Situation
from treasureboard.games.moves import Act, Outcome
from treasureboard.games.registry import GAMES, HOUSE_GAME
from treasureboard.match.entries import Abandoned, MatchSetup, Play
from treasureboard.match.random_source import FairRandomSource
from treasureboard.storage.contents import Contents
from treasureboard.storage.data_folder import open_journal
from treasureboard.storage.database import FILE_NAME, MATCH_TABLES, insert, sealed
from treasureboard.storage.match_store import MatchStore

_USUAL_ACTIONS = 200


class _Unsynced(sqlite3.Connection):
    """Syncing each of these actions would take minutes on a memory card."""

    def commit(self) -> None:
        super().commit()
        self.execute("PRAGMA synchronous = OFF")


def stock(
    folder: Path, play: Play, actions: int, past_matches: int = 0, varied: int = 0
) -> Expected:
    """Leave a match of so many actions running, and say what its board should look like.

    The `past_matches` are copies of one. The `varied` ones are of every game in turn.
    """
    folder.mkdir()
    if past_matches:
        _play(folder, "screens", _USUAL_ACTIONS, abandon=True)
        _copy_the_match(folder, past_matches)
    _play_at_random(folder, varied)
    return _play(folder, play, actions, abandon=False)


def _play(folder: Path, play: Play, actions: int, abandon: bool) -> Expected:
    game, players = HOUSE_GAME, players_by_colour(4)
    journal, _ = open_journal(folder, _Unsynced, time.time)
    with closing(journal):
        store = MatchStore(journal, FairRandomSource(0), GAMES)
        store.start(MatchSetup(game.id, play, players, {}))
        while (match := store.running) and match.step < actions:
            if request := game.rules.chance(match.state):
                store.enter(Outcome(store.draw(request)))
            else:
                # The last action listed is the idlest, so the match never ends.
                seat = match.to_act[0]
                store.enter(Act(seat, game.rules.actions(match.state, seat)[-1]))
        assert match is not None
        if abandon:
            store.enter(Abandoned())
    situation = Situation(match.state, players, Readings(now=0))
    return game.at_table.expect(game.at_table.begin(match.state), situation)


def _play_at_random(folder: Path, matches: int) -> None:
    journal, _ = open_journal(folder, _Unsynced, time.time)
    with closing(journal):
        store, rng = MatchStore(journal, FairRandomSource(0), GAMES), Random(0)
        for game in islice(cycle(GAMES.values()), matches):
            store.start(MatchSetup(game.id, "screens", players_by_colour(game.min_players), {}))
            while match := store.running:
                if match.step >= _USUAL_ACTIONS:
                    store.enter(Abandoned())
                elif request := game.rules.chance(match.state):
                    store.enter(Outcome(store.draw(request)))
                else:
                    seat = match.to_act[0]
                    store.enter(Act(seat, rng.choice(game.rules.actions(match.state, seat))))


def _copy_the_match(folder: Path, count: int) -> None:
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        for table in (*MATCH_TABLES, "seats"):
            rows = database.execute(f"SELECT * FROM {table}").fetchall()
            copies = (sealed(copy, *row[1:-1]) for copy in range(2, count + 1) for row in rows)
            insert(database, ((table, row) for row in copies))
        database.execute("REPLACE INTO notes VALUES (?, ?, ?)", Contents(last=count).row)
