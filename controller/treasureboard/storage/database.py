"""The database file: its schema, and telling a newer format or damage before any write."""

import os
import sqlite3
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path
from typing import Any
from zlib import crc32

from treasureboard.storage.wal import read_log

FILE_NAME = "treasureboard.db"
SUFFIXES = ("", "-wal", "-shm")
FORMAT = 2
MATCH_TABLES = ("matches", "batches", "endings")
"""Those whose first column is a match's id."""

Row = tuple[Any, ...]
Slices = Generator[None, None, None]
"""Long work, which does a little each time that it is advanced. Closing it gives the work up."""

_FORMAT_1 = """
CREATE TABLE matches (
    id INTEGER PRIMARY KEY, started TEXT NOT NULL, heading BLOB NOT NULL, crc INTEGER NOT NULL
);
CREATE TABLE batches (
    match INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    entries BLOB NOT NULL,
    crc INTEGER NOT NULL,
    PRIMARY KEY (match, number)
) WITHOUT ROWID;
CREATE TABLE endings (
    match INTEGER PRIMARY KEY REFERENCES matches,
    ended TEXT NOT NULL,
    ending BLOB NOT NULL,
    crc INTEGER NOT NULL
);
CREATE TABLE throws (
    faces TEXT NOT NULL, face TEXT NOT NULL, times INTEGER NOT NULL, PRIMARY KEY (faces, face)
) WITHOUT ROWID;
CREATE TABLE notes (name TEXT PRIMARY KEY, value BLOB NOT NULL, crc INTEGER NOT NULL) WITHOUT ROWID;
"""
_FORMAT_2 = """
CREATE TABLE seats (
    match INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    person TEXT NOT NULL,
    game TEXT NOT NULL,
    result TEXT NOT NULL,
    tallies BLOB NOT NULL,
    crc INTEGER NOT NULL,
    PRIMARY KEY (match, seat)
) WITHOUT ROWID;
"""
_ADDED_BY_EACH_FORMAT = (_FORMAT_1, _FORMAT_2)
_SEALED_COLUMNS = {
    "matches": ("id", "started", "heading"),
    "batches": ("match", "number", "entries"),
    "endings": ("match", "ended", "ending"),
    "notes": ("name", "value"),
    "seats": ("match", "seat", "person", "game", "result", "tallies"),
}
_LAYOUT = """
SELECT t.name, c.* FROM sqlite_master AS t, pragma_table_info(t.name) AS c
WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY t.name, c.cid
"""

_MAGIC = b"SQLite format 3\0"
_USER_VERSION = slice(60, 64)
_WRITE_VERSION = 18
# Any other error, such as a full disk, says nothing about the file.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
# 400 kB, which even a Pi Zero checks quickly after a power cut.
_LOG_PAGES = 100
# A few milliseconds' work on a Pi Zero 2.
_ROWS_IN_A_SLICE = 250


class DataFolderError(Exception):
    """The service cannot start on this data folder, which has been left as it was."""


class DamagedError(Exception):
    pass


def connect(path: Path, kind: type[sqlite3.Connection]) -> sqlite3.Connection:
    """Open the database for writing. One thread opens it, and hands it to the referee's."""
    # SQLite would otherwise make an empty database in place of one that has just been deleted.
    address = f"{path.absolute().as_uri()}?mode=rw"
    with ExitStack() as unless_ready:
        database = sqlite3.connect(address, uri=True, factory=kind, check_same_thread=False)
        unless_ready.callback(database.close)
        prepare(database)
        # The first read makes the -wal and -shm files.
        database.execute("PRAGMA user_version").fetchall()
        unless_ready.pop_all()
    return database


def read_only(path: Path) -> closing[sqlite3.Connection]:
    # A check that is under way at a stop is finished by the thread that stops the service.
    address = f"{path.absolute().as_uri()}?mode=ro"
    return closing(sqlite3.connect(address, uri=True, check_same_thread=False))


def keep_little_in_memory(database: sqlite3.Connection) -> None:
    """For pages that are read only once. The usual 2 MB of cache would stay with the process."""
    database.execute("PRAGMA cache_size = 16")


def prepare(database: sqlite3.Connection) -> None:
    """Make every commit durable, and give a new database its tables."""
    if format_of(database) == 0:
        create_tables(database)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")


def create_tables(database: sqlite3.Connection) -> None:
    with database:
        database.execute("BEGIN")
        add_tables(database, 0, FORMAT)


def add_tables(database: sqlite3.Connection, old_format: int, new_format: int) -> None:
    # `executescript` would commit the caller's transaction.
    for statement in "".join(_ADDED_BY_EACH_FORMAT[old_format:new_format]).split(";"):
        database.execute(statement)
    database.execute(f"PRAGMA user_version = {new_format}")


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def insert(database: sqlite3.Connection, rows: Iterable[tuple[str, Row]]) -> None:
    """Add whole rows, each given with the name of its table."""
    for table, row in rows:
        database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def sealed(*columns: object) -> Row:
    """Add a row's checksum. SQLite checks its own structure, but not what the rows hold."""
    return (*columns, _checksum(columns))


def verified(row: Row) -> Row:
    """Give back a whole row as it was read, or raise DamagedError if it fails its checksum."""
    if _checksum(row[:-1]) != row[-1]:
        raise DamagedError("a row fails its checksum")
    return row


def _checksum(columns: Row) -> int:
    return crc32(b"\n".join([it if type(it) is bytes else str(it).encode() for it in columns]))


def rows_of_match(
    database: sqlite3.Connection, match: int | str, tables: Iterable[str] = MATCH_TABLES
) -> Iterator[tuple[str, Row]]:
    """Give each row, verified, with the name of its table."""
    for table in tables:
        key = _SEALED_COLUMNS[table][0]
        order = "number" if table == "batches" else key
        query = f"SELECT * FROM {table} WHERE {key} = ? ORDER BY {order}"
        with closing(database.execute(query, (match,))) as rows:
            yield from ((table, verified(row)) for row in rows)


def all_rows(database: sqlite3.Connection, table: str, match: int) -> list[Row]:
    """Give a match's rows in one table, verified, or raise DamagedError if any may be missing.

    A row whose key is damaged is no longer found as the match's, but it still lies next to them.
    """
    key = _SEALED_COLUMNS[table][0]
    order = "match, number" if table == "batches" else key
    query = f"SELECT * FROM {table} WHERE {key} < ? ORDER BY {key} DESC LIMIT 1"
    if before := database.execute(query, (match,)).fetchone():
        verified(before)
    query = f"SELECT * FROM {table} WHERE {key} >= ? ORDER BY {order}"
    with closing(database.execute(query, (match,))) as onwards:
        rows = list(takewhile(lambda row: row[0] == match, map(verified, onwards)))
    if table == "batches" and [row[1] for row in rows] != list(range(1, len(rows) + 1)):
        raise DamagedError(f"match {match} has a gap in its batches")
    return rows


def inspect(path: Path) -> None:
    """Raise DamagedError, or DataFolderError for a newer format, without changing the database."""
    finish(inspect_in_slices(path))


def inspect_in_slices(path: Path) -> Slices:
    check_header_and_log(path)
    with errors_as_damage(), read_only(path) as database:
        yield from check_contents(database)


def finish(work: Slices) -> None:
    for _ in work:
        pass


def check_header_and_log(path: Path) -> None:
    # Even a read-only connection leaves files beside it, so the format is read without one.
    with path.open("rb") as file:
        header = file.read(100)
    log = read_log(path.with_name(f"{path.name}-wal"))
    # A checkpoint that a power cut tore is made good from the log, unless nothing is left.
    header = (log.first_page or header) if header else b""
    if len(header) < 100 or not header.startswith(_MAGIC) or header[_WRITE_VERSION] > 2:
        raise DamagedError("its header is unreadable")
    version = int.from_bytes(header[_USER_VERSION])
    if version > FORMAT:
        raise DataFolderError(
            f"{path} is in format {version}, and this release reads up to format {FORMAT}. "
            "Upgrade Treasureboard, or name another folder with --data-dir."
        )
    if version == 0:
        raise DamagedError("it has no format number")
    if log.is_damaged:
        raise DamagedError("its write-ahead log is broken")


def check_contents(database: sqlite3.Connection) -> Slices:
    keep_little_in_memory(database)
    check_pages(database)
    check_layout(database)
    present = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    for table in sorted(present & _SEALED_COLUMNS.keys()):
        yield from check_rows(database, table)


def check_pages(database: sqlite3.Connection, table: str | None = None) -> None:
    """Of one table, or of all. It is one call of SQLite, during which other threads run freely."""
    if (verdict := database.execute(f"PRAGMA quick_check({table or 1})").fetchone()[0]) != "ok":
        raise DamagedError(verdict)


def check_layout(database: sqlite3.Connection) -> None:
    with closing(sqlite3.connect(":memory:")) as model:
        add_tables(model, 0, format_of(database))
        layout = model.execute(_LAYOUT).fetchall()
    if database.execute(_LAYOUT).fetchall() != layout:
        raise DamagedError("its tables are not those of its format")


def check_rows(database: sqlite3.Connection, table: str) -> Slices:
    # SQLite joins the columns as `sealed` does, in under half the time.
    text = " || char(10) || ".join(_SEALED_COLUMNS[table])
    query = f"SELECT CAST(ifnull({text}, '') AS BLOB), crc FROM {table}"
    with closing(database.execute(query)) as cursor:
        while rows := cursor.fetchmany(_ROWS_IN_A_SLICE):
            if any(crc32(joined) != crc for joined, crc in rows):
                raise DamagedError(f"one of its {table} fails its checksum")
            if len(rows) == _ROWS_IN_A_SLICE:
                yield


def keep_aside(path: Path) -> Path | None:
    """Move what there is of a database to a name that is not yet taken, and give that name."""
    names = (path.with_name(f"damaged-{number}.db") for number in count(1))
    kept = next(name for name in names if not any(path.parent.glob(f"{name.name}*")))
    # The database goes first: left without its log by a power cut, it would pass for sound.
    for suffix in SUFFIXES:
        with suppress(FileNotFoundError):
            path.with_name(path.name + suffix).rename(kept.with_name(kept.name + suffix))
    return kept if kept.exists() else None


def move_into_place(partial: Path, final: Path) -> None:
    """After a power cut at any moment, `final` is either whole or as it was."""
    sync(partial)
    partial.replace(final)
    sync(final.parent)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def errors_as_damage() -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise DamagedError("its schema is garbled") from None
    except sqlite3.DatabaseError as error:
        # Python gives no code when it is the one that cannot decode a column.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGE:
            raise
        raise DamagedError(str(error)) from None
