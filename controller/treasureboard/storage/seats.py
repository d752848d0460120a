"""The `seats` table: who sat in each match and how they did, so that nobody need read every log.

It follows from the other tables, and can be rebuilt from them.
"""

import sqlite3
from collections.abc import Iterator

from msgspec import Struct, json

from treasureboard.board.seats import Player
from treasureboard.board.text import english_json
from treasureboard.games.rules import Seat
from treasureboard.match.entries import Batch, HandedOver, MatchSetup, Seated
from treasureboard.match.names import look
from treasureboard.storage.contents import Contents, read_contents
from treasureboard.storage.database import insert, rows_of_match, sealed, verified


class Standing(Struct, frozen=True):
    """The part of an `Ending` that is quick to read, however long its log."""

    players: tuple[Player, ...]
    abandoned: bool = False
    winners: tuple[Seat, ...] = ()
    tallies: dict[str, tuple[int, ...]] = {}


def changes_who_sits(batch: Batch) -> bool:
    return any(isinstance(entry, Seated | HandedOver) for entry in batch)


def players_so_far(
    database: sqlite3.Connection, match: int, setup: MatchSetup
) -> tuple[Player, ...]:
    """For a match that has not ended. A seat that a bot is only minding is still a person's."""
    players = list(setup.players)
    # The batches are JSON, so the search spares decoding the moves.
    rows = database.execute(
        "SELECT * FROM batches WHERE match = ? AND (instr(entries, ?) OR instr(entries, ?)) "
        "ORDER BY number",
        (match, b'"seated"', b'"handed_over"'),
    )
    for row in rows.fetchall():
        for entry in json.decode(verified(row)[2], type=Batch):
            if isinstance(entry, Seated) and entry.name:
                players[entry.seat] = Player(entry.name)
            elif isinstance(entry, HandedOver) and not entry.bot:
                players[entry.seat] = Player(players[entry.seat].name)
    return tuple(players)


def known_as(database: sqlite3.Connection, name: str) -> str | None:
    """Find the person whose name looks like this one: "sam" is Sam."""
    if database.execute("SELECT 1 FROM seats WHERE person = ?", (name,)).fetchone():
        return name
    people = database.execute("SELECT DISTINCT person FROM seats").fetchall()
    return next((person for (person,) in people if look(person) == look(name)), None)


def refresh(database: sqlite3.Connection, match: int, contents: Contents) -> None:
    database.execute("DELETE FROM seats WHERE match = ?", (match,))
    for seat, name, *rest in _seats_of(database, match):
        name = contents.name_today(name, match)
        insert(database, [("seats", sealed(match, seat, known_as(database, name) or name, *rest))])


def rebuild(database: sqlite3.Connection) -> None:
    contents = read_contents(database)
    database.execute("DELETE FROM seats")
    for (match,) in database.execute("SELECT id FROM matches ORDER BY id").fetchall():
        refresh(database, match, contents)


def rename(database: sqlite3.Connection, old: str, new: str) -> None:
    rows = database.execute("SELECT * FROM seats WHERE person = ?", (old,)).fetchall()
    database.execute("DELETE FROM seats WHERE person = ?", (old,))
    insert(database, (("seats", sealed(*it[:2], new, *it[3:-1])) for it in map(verified, rows)))


def _seats_of(
    database: sqlite3.Connection, match: int
) -> Iterator[tuple[Seat, str, str, str, bytes]]:
    rows = dict(rows_of_match(database, match, ["matches", "endings"]))
    setup = json.decode(rows["matches"][2], type=MatchSetup)
    if ending := rows.get("endings"):
        standing = json.decode(ending[2], type=Standing)
    else:
        standing = Standing(players_so_far(database, match, setup))
    is_finished = ending is not None and not standing.abandoned
    for seat, player in enumerate(standing.players):
        if not player.bot:
            result = ("won" if seat in standing.winners else "lost") if is_finished else ""
            tallies = {label: counts[seat] for label, counts in standing.tallies.items()}
            yield seat, player.name, setup.game, result, english_json(tallies)
