"""A journal that notices when its files are damaged or gone, and then acknowledges nothing.

SQLite does not notice: it writes on into a deleted file, and reads damaged pages from its cache.
"""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from treasureboard.match.entries import MatchSetup
from treasureboard.match.refusals import NotStoredError
from treasureboard.storage import database
from treasureboard.storage.database import MATCH_TABLES, DamagedError, Row, rows_of_match
from treasureboard.storage.dates import Dates
from treasureboard.storage.journal import Journal
from treasureboard.storage.recent_rows import RecentRows

Damage = Literal["deleted", "replaced", "damaged"]

_log = logging.getLogger(__name__)


class _Stamp(NamedTuple):
    identity: tuple[int, int] | None = None
    size: int = 0
    written_at: int = 0


class WatchedJournal(Journal):
    """Only the referee writes. The other methods are for other threads."""

    def __init__(
        self, path: Path, connection: sqlite3.Connection, dates: Dates, *, is_checked: bool
    ) -> None:
        super().__init__(connection, dates)
        self.path = path
        self.is_checked = is_checked
        """Whether every row has been checked since the start."""
        self._are_seats_checked = False
        self._checking_seats = threading.Lock()
        self.recent = RecentRows(connection)
        self.damage: Damage | None = None
        """While it is set, the connection and `recent` belong to whoever repairs the database."""
        self.damage_found = threading.Event()
        self._lock = threading.RLock()
        self._uncommitted: list[tuple[str, Row]] = []
        self._has_begun_a_match = False
        self._stamps = self._stamp_files()

    @property
    def connection(self) -> sqlite3.Connection:
        return self._database

    @property
    def is_safe_to_read(self) -> bool:
        """SQLite maps the -shm file into memory, so reading past its end would kill the process."""
        name = f"{self.path.name}-shm"
        now = _stamp(self.path.with_name(name))
        return now.identity != self._stamps[name].identity or now.size >= self._stamps[name].size

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock:
            self._refuse_if_damaged()
            self._uncommitted, self._has_begun_a_match = [], False
            try:
                with super().transaction(), self._reporting_damage():
                    yield
            finally:
                self._compare_files(has_written=True)
            # The commit may have gone into a file that was deleted meanwhile.
            self._refuse_if_known_damaged()
            self.recent.add(self._uncommitted)
            if self._has_begun_a_match:
                self.last_repair = None

    @contextmanager
    def readable(self) -> Iterator[None]:
        with self._lock:
            self._refuse_if_damaged()
            with super().readable(), self._reporting_damage():
                yield

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Give a connection of the caller's own, or raise NotStoredError if there is damage."""
        self._refuse_if_damaged()
        with self._reporting_damage(), database.read_only(self.path) as connection:
            self._check_seats_once(connection)
            yield connection
        self._refuse_if_damaged()

    def check_files(self) -> None:
        """Look for anyone else's changes to the files. It costs three calls of `stat`."""
        with self._lock:
            self._compare_files(has_written=False)

    def report_damage(self, damage: Damage, detail: object) -> None:
        with self._lock:
            if self.damage is None:
                _log.error("%s was %s while in use: %s.", self.path, damage, detail)
                self.damage = damage
                self.trouble = (
                    f"The database was {damage}, and is being rebuilt. Play goes on in a moment."
                )
                self.damage_found.set()

    def write_setup(self, match_id: str, setup: MatchSetup) -> None:
        super().write_setup(match_id, setup)
        self._has_begun_a_match = True

    def forget_up_to(self, changes: int) -> None:
        """Free the memory of the matches that a backup now holds whole."""
        with self._lock:
            self.recent.forget_up_to(changes)

    def resume(self, connection: sqlite3.Connection, report: str) -> None:
        """Go on in a rebuilt database, which has taken the damaged one's name."""
        with self._lock:
            damaged, self._database = self._database, connection
            self._stamps = self._stamp_files()
            self.last_repair, self.damage, self.trouble = report, None, None
            self.is_checked = True
        # Only now that its file has moved will SQLite close it without writing, or deleting a log.
        with suppress(sqlite3.Error):
            damaged.close()

    def _write(self, table: str, row: Row) -> None:
        super()._write(table, row)
        if table in MATCH_TABLES and not self.recent.holds(row[0]):
            self._uncommitted += rows_of_match(self._database, row[0])
        else:
            self._uncommitted.append((table, row))

    def _check_seats_once(self, connection: sqlite3.Connection) -> None:
        """Other rows are verified as they are read, but SQLite adds these up by itself."""
        with self._checking_seats:
            if not (self.is_checked or self._are_seats_checked):
                database.check_pages(connection, "seats")
                database.finish(database.check_rows(connection, "seats"))
                self._are_seats_checked = True

    def _refuse_if_damaged(self) -> None:
        self.check_files()
        self._refuse_if_known_damaged()

    def _refuse_if_known_damaged(self) -> None:
        if trouble := self.trouble:
            raise NotStoredError("not_stored", trouble)

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            with database.errors_as_damage():
                yield
        except DamagedError as error:
            with self._lock:
                self.report_damage("damaged", error)
                self._refuse_if_known_damaged()

    def _compare_files(self, *, has_written: bool) -> None:
        if self.damage:
            return
        stamps = self._stamp_files()
        for name, now in stamps.items():
            before = self._stamps[name]
            if now.identity is None or now.identity != before.identity:
                damage: Damage = "replaced" if now.identity else "deleted"
                self.report_damage(damage, f"{name} is no longer the file that was opened")
            elif now.size < before.size:
                self.report_damage("damaged", f"{name} has been cut short")
            # Readers write to the -shm file too.
            elif now != before and not (has_written or name.endswith("-shm")):
                self.report_damage("damaged", f"another program has written to {name}")
        if not self.damage:
            self._stamps = stamps

    def _stamp_files(self) -> dict[str, _Stamp]:
        names = (self.path.name + suffix for suffix in database.SUFFIXES)
        return {name: _stamp(self.path.with_name(name)) for name in names}


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return _Stamp()
    return _Stamp((status.st_dev, status.st_ino), status.st_size, status.st_mtime_ns)
