"""The journal: each write is one transaction, on the disk before it returns."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache

from msgspec import Struct, json
from msgspec.structs import replace

from treasureboard.board.calibration import Calibration, Wiring
from treasureboard.board.cues import CoinSide, DieFace
from treasureboard.board.squares import Square
from treasureboard.board.text import english_json, translator
from treasureboard.match.entries import Batch, Ending, MatchSetup
from treasureboard.match.refusals import NotStoredError
from treasureboard.storage import seats
from treasureboard.storage.contents import Contents, Rename, read_contents
from treasureboard.storage.database import (
    MATCH_TABLES,
    Row,
    all_rows,
    rows_of_match,
    sealed,
    verified,
)
from treasureboard.storage.dates import Dates

tr = translator(__name__)

_BATCH = json.Decoder(Batch)
_WRITES = {
    "matches": "REPLACE INTO matches VALUES (?, ?, ?, ?)",
    "batches": "INSERT INTO batches VALUES (?, ?, ?, ?)",
    "endings": "REPLACE INTO endings VALUES (?, ?, ?, ?)",
    "notes": "REPLACE INTO notes VALUES (?, ?, ?)",
    "throws": "INSERT INTO throws VALUES (?, ?, 1) "
    "ON CONFLICT (faces, face) DO UPDATE SET times = times + 1",
}


class Throw(Struct, frozen=True):
    """A roll or toss, counted for each set of faces so that fairness can be checked."""

    faces: tuple[str, ...]
    face: str


class BoardState(Struct, frozen=True, kw_only=True):
    """What the board remembers from one match to the next."""

    die: DieFace = "1"
    flipper: CoinSide = "heads"
    reeds_aside: frozenset[Square] = frozenset()
    halls_aside: frozenset[Square] = frozenset()
    unnamed_halls_aside: frozenset[Square] = frozenset()
    """Set aside because of a coin, so not to be named until that match is over."""
    tray_is_spent: bool = False
    """Someone may know where its coins lie, so it must be shaken before the next match."""
    coins_seen_at: tuple[str, int] | None = None
    """The match and the step at which someone looked at its coins, while it was being set out."""
    calibration: Calibration = Calibration()
    wiring: Wiring = {}
    host_hashes: tuple[str, ...] = ()
    """Of the tokens of paired devices."""
    games_taught: frozenset[str] = frozenset()
    """Those of which a match has been finished on the board."""
    lessons_heard: frozenset[int] = frozenset()
    """A checksum of each."""


class StoredMatch(Struct, frozen=True):
    id: str
    setup: MatchSetup
    batches: tuple[Batch, ...]
    ended: bool


class Journal:
    def __init__(self, database: sqlite3.Connection, dates: Dates | None = None) -> None:
        """Nothing is ordered or timed by its date."""
        self.commits = 0
        self.trouble: str | None = None
        """Why no write will even be tried, while the database is being repaired."""
        self.last_repair: str | None = None
        """What the latest repair found and saved, until the next match starts."""
        self._database = database
        self.dates = dates or Dates()
        self._dated: dict[tuple[str, int], float] = {}
        """When each row was dated since the start, by the monotonic clock."""

    def close(self) -> None:
        self._database.close()

    def board_state(self) -> BoardState:
        row = self._database.execute("SELECT value FROM notes WHERE name = 'board'").fetchone()
        return json.decode(row[0], type=BoardState) if row else BoardState()

    def contents(self) -> Contents:
        return read_contents(self._database)

    def latest(self) -> StoredMatch | None:
        """Give the match that is on the table."""
        current = self.contents().current
        return None if current is None else self.stored(str(current))

    def stored(self, match_id: str) -> StoredMatch | None:
        if (match := self._without_batches(int(match_id))) is None:
            return None
        return replace(match, batches=read_batches(self._database, match.id))

    @contextmanager
    def readable(self) -> Iterator[None]:
        """For reading during play: a disk that fails gives NotStoredError."""
        try:
            yield
        except sqlite3.Error as error:
            raise NotStoredError("not_stored", _explain(error)) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything written inside is kept, or else NotStoredError is raised and nothing is."""
        try:
            # This ends a failed transaction that the disk would not even let go of at the time.
            self._database.rollback()
            yield
            self._database.commit()
            self.commits += 1
        except sqlite3.Error as error:
            raise NotStoredError("not_stored", _explain(error)) from error
        finally:
            with suppress(sqlite3.Error):
                self._database.rollback()

    def write_setup(self, match_id: str, setup: MatchSetup) -> None:
        """Begin a match."""
        self._clear_the_table()
        self._write_contents(current=int(match_id), last=int(match_id))
        self._write_dated("matches", match_id, setup)

    def put_aside(self) -> None:
        self._write_contents(current=None)

    def take_up(self, match_id: str) -> None:
        self._clear_the_table()
        self._write_contents(current=int(match_id))

    def delete(self, match_id: str) -> None:
        match, contents = int(match_id), self.contents()
        for table in ("seats", *reversed(MATCH_TABLES)):
            key = "id" if table == "matches" else "match"
            self._database.execute(f"DELETE FROM {table} WHERE {key} = ?", (match,))
        current = None if contents.current == match else contents.current
        self._write_contents(current=current, deleted=(*contents.deleted, match))

    def person(self, name: str) -> str | None:
        return seats.known_as(self._database, name)

    def rename(self, old: str, new: str) -> None:
        """If someone has the new name, the two are one person from now on."""
        contents = self.contents()
        self._write_contents(renames=(*contents.renames, Rename(old, new, contents.last)))
        seats.rename(self._database, old, new)

    def set_the_date(self, told: float) -> None:
        """Take a browser's word for the time, and correct what has been dated since the start."""
        if not self.dates.is_news(told):
            return
        with self.transaction():
            for (table, match), at in self._dated.items():
                for _, row in list(rows_of_match(self._database, match, [table])):
                    self._write(table, sealed(match, self.dates.as_told(at, told), row[2]))
        self.dates.believe(told)

    def write_batch(self, match_id: str, batch: Batch) -> None:
        (number,) = self._database.execute(
            "SELECT ifnull(max(number), 0) + 1 FROM batches WHERE match = ?", (match_id,)
        ).fetchone()
        row = sealed(int(match_id), number, english_json(batch))
        self._write("batches", row)
        if seats.changes_who_sits(batch):
            self._refresh_seats(match_id)

    def write_ending(self, match_id: str, ending: Ending) -> None:
        self._write_dated("endings", match_id, ending)

    def write_throws(self, throws: Iterable[Throw]) -> None:
        for throw in throws:
            self._write("throws", (" ".join(throw.faces), throw.face))

    def write_board_state(self, board_state: BoardState) -> None:
        self._write("notes", sealed("board", english_json(board_state)))

    def _write(self, table: str, row: Row) -> None:
        self._database.execute(_WRITES[table], row)

    def _write_dated(self, table: str, match_id: str, content: Struct) -> None:
        self._write(table, sealed(int(match_id), self.dates.now(), english_json(content)))
        self._dated[table, int(match_id)] = self.dates.monotonic()
        self._refresh_seats(match_id)

    def _refresh_seats(self, match_id: str) -> None:
        seats.refresh(self._database, int(match_id), self.contents())

    def _write_contents(self, **changes: object) -> None:
        self._write("notes", replace(self.contents(), **changes).row)

    def _clear_the_table(self) -> None:
        """A match that could not be resumed goes down as abandoned."""
        current = self.contents().current
        if current and (left := self._without_batches(current)) and not left.ended:
            self.write_ending(left.id, unfinished_ending(self._database, current, left.setup))

    def _without_batches(self, match: int) -> StoredMatch | None:
        row = self._database.execute(
            "SELECT matches.*, ended FROM matches LEFT JOIN endings ON match = id WHERE id = ?",
            (match,),
        ).fetchone()
        if row is None:
            return None
        setup = json.decode(verified(row[:4])[2], type=MatchSetup)
        return StoredMatch(str(row[0]), setup, (), row[4] is not None)


def read_batches(database: sqlite3.Connection, match_id: str) -> tuple[Batch, ...]:
    # A long match repeats itself, and equal batches can share their memory.
    decode = cache(_BATCH.decode)
    return tuple(decode(row[2]) for row in all_rows(database, "batches", int(match_id)))


def unfinished_ending(database: sqlite3.Connection, match: int, setup: MatchSetup) -> Ending:
    return Ending(seats.players_so_far(database, match, setup), True, (), None, ())


def _explain(error: sqlite3.Error) -> str:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
        return tr(
            "The disk is full, so nothing can be saved. Free some space, and play will go on."
        )
    return tr(
        "Nothing can be saved ({error}). Check the memory card; play goes on once it works.",
        error=error,
    )
