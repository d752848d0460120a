"""What the journal notes about its matches as a whole."""

import sqlite3

from msgspec import Struct, json

from treasureboard.match.names import look
from treasureboard.storage.database import Row, sealed, verified

CONTENTS = "contents"
"""Its name among the notes."""


class Rename(Struct, frozen=True):
    old: str
    new: str
    through: int
    """The last match that it applies to. Someone else may go by the old name afterwards."""


class Contents(Struct, frozen=True, kw_only=True):
    current: int | None = None
    """The match on the table, running or over. Any other that has not ended is put aside."""
    last: int = 0
    """The highest number given to a match. Not even a deleted match's number is used again."""
    deleted: tuple[int, ...] = ()
    """A repair must not bring these back from a backup."""
    renames: tuple[Rename, ...] = ()

    def name_today(self, name: str, match: int) -> str:
        for rename in self.renames:
            if match <= rename.through and look(name) == look(rename.old):
                name = rename.new
        return name

    @property
    def row(self) -> Row:
        return sealed(CONTENTS, json.encode(self))


def read_contents(database: sqlite3.Connection) -> Contents:
    row = database.execute("SELECT * FROM notes WHERE name = ?", (CONTENTS,)).fetchone()
    return contents_in(row) if row else Contents()


def contents_in(row: Row) -> Contents:
    return json.decode(verified(row)[1], type=Contents)
