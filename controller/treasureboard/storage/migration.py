"""Bringing a database of an earlier format up to date."""

import sqlite3

from treasureboard.storage import seats
from treasureboard.storage.contents import Contents
from treasureboard.storage.database import FORMAT, add_tables, format_of, insert


def migrate(database: sqlite3.Connection) -> None:
    """It is one transaction, so a power cut leaves either format whole. No stored row changes."""
    if (found := format_of(database)) == FORMAT:
        return
    with database:
        database.execute("BEGIN IMMEDIATE")
        add_tables(database, found, FORMAT)
        # In format 1 the match on the table was always the last.
        (last,) = database.execute("SELECT max(id) FROM matches").fetchone()
        insert(database, [("notes", Contents(current=last, last=last or 0).row)])
        seats.rebuild(database)
