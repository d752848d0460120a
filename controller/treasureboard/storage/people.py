"""The people who have played, and how they have done. Only finished matches are counted."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager

from msgspec import Struct, json

from treasureboard.match.refusals import no_such_person
from treasureboard.storage.database import verified
from treasureboard.storage.seats import known_as

# After a merge, one person may have had two seats in a match. It counts once.
_EVERYONE = """
SELECT person, count(DISTINCT match) FILTER (WHERE result != ''),
    count(DISTINCT match) FILTER (WHERE result = 'won')
FROM seats GROUP BY person ORDER BY max(match) DESC, person
"""
_RIVALS = """
SELECT rival, count(*), sum(mine > theirs), sum(theirs > mine) FROM (
    SELECT b.person AS rival, max(a.result = 'won') AS mine, max(b.result = 'won') AS theirs
    FROM seats AS a JOIN seats AS b USING (match)
    WHERE a.person = ? AND a.result != '' AND b.person != a.person GROUP BY b.person, a.match
) GROUP BY rival ORDER BY count(*) DESC, rival
"""


class Person(Struct, frozen=True):
    name: str
    played: int
    won: int


class GameRecord(Struct, frozen=True):
    game: str
    played: int
    won: int
    tallies: dict[str, int]


class Rival(Struct, frozen=True):
    """A match that both won, or neither, is neither `won` nor `lost`."""

    name: str
    played: int
    won: int
    lost: int


class PersonRecord(Person, frozen=True):
    games: tuple[GameRecord, ...]
    rivals: tuple[Rival, ...]


class People:
    def __init__(self, reading: Callable[[], AbstractContextManager[sqlite3.Connection]]) -> None:
        self._reading = reading

    def everyone(self) -> list[Person]:
        """Those who have played most recently come first."""
        with self._reading() as database:
            return [Person(*row) for row in database.execute(_EVERYONE)]

    def record(self, name: str) -> PersonRecord:
        with self._reading() as database:
            if (person := known_as(database, name)) is None:
                raise no_such_person(name)
            games = _games(database, person)
            rivals = tuple(Rival(*row) for row in database.execute(_RIVALS, (person,)))
        played, won = sum(it.played for it in games), sum(it.won for it in games)
        return PersonRecord(person, played, won, games, rivals)

    def games_of_everyone(self) -> dict[str, tuple[GameRecord, ...]]:
        people = self.everyone()
        with self._reading() as database:
            return {person.name: _games(database, person.name) for person in people}


def _games(database: sqlite3.Connection, person: str) -> tuple[GameRecord, ...]:
    played, won = defaultdict[str, set[int]](set), defaultdict[str, set[int]](set)
    totals = defaultdict[str, Counter[str]](Counter)
    rows = database.execute("SELECT * FROM seats WHERE person = ? AND result != ''", (person,))
    for match, _, _, game, result, tallies, _ in map(verified, rows):
        played[game].add(match)
        if result == "won":
            won[game].add(match)
        totals[game].update(json.decode(tallies, type=dict[str, int]))
    records = (GameRecord(it, len(played[it]), len(won[it]), dict(totals[it])) for it in played)
    return tuple(sorted(records, key=lambda it: (-it.played, it.game)))
