"""The rows that no backup is known to hold, kept in memory in case the database is lost."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator

from treasureboard.storage.contents import CONTENTS, contents_in, read_contents
from treasureboard.storage.database import MATCH_TABLES, Row, rows_of_match

MatchRows = dict[int | str, Row]
"""One match's rows: each batch by its number, and any other row by its table."""


def key_of(table: str, row: Row) -> int | str:
    return row[1] if table == "batches" else table


class RecentRows:
    """The latest matches, each of them whole, with the notes and the counts of throws."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.changes = 0
        self._matches: dict[int, MatchRows] = {}
        self._changed_at: dict[int, int] = {}
        self._notes = {row[0]: row for row in database.execute("SELECT * FROM notes")}
        throws = database.execute("SELECT * FROM throws")
        self._throws = Counter({(faces, face): times for faces, face, times in throws})
        self._contents = contents = read_contents(database)
        self.add(rows_of_match(database, contents.current or 0))

    def holds(self, match: int) -> bool:
        return match in self._matches

    def add(self, rows: Iterable[tuple[str, Row]]) -> None:
        """Take the rows of a transaction that has been committed."""
        self.changes += 1
        for table, row in rows:
            if table in MATCH_TABLES:
                self._matches.setdefault(row[0], {})[key_of(table, row)] = row
                self._changed_at[row[0]] = self.changes
            elif table == "notes":
                self._notes[row[0]] = row
                if row[0] == CONTENTS:
                    self._contents = contents_in(row)
                    self._forget(self._contents.deleted)
            else:
                self._throws[row] += 1

    def forget_up_to(self, changes: int) -> None:
        """The match on the table stays, since its next rows will be no use without these."""
        unchanged = {match for match, at in self._changed_at.items() if at <= changes}
        self._forget(unchanged - {self._contents.current})

    def _forget(self, matches: Iterable[int]) -> None:
        for match in self._matches.keys() & matches:
            del self._matches[match], self._changed_at[match]

    def __iter__(self) -> Iterator[tuple[str, Row]]:
        for rows in self._matches.values():
            for key, row in rows.items():
                yield key if isinstance(key, str) else "batches", row
        yield from (("notes", row) for row in self._notes.values())
        yield from (("throws", (*throw, times)) for throw, times in self._throws.items())
