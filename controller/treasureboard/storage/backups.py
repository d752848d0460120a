"""Recent copies of the database, because a power cut can damage even a closed file."""

import logging
import math
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from treasureboard.match.refusals import NotStoredError
from treasureboard.storage import database
from treasureboard.storage.database import DamagedError, DataFolderError
from treasureboard.storage.wal import read_log
from treasureboard.storage.watched_journal import WatchedJournal

_KEPT = 3
_LEAST_SECONDS_APART = 60.0
# A large database is copied less often, to spare the card.
_MOST_BYTES_PER_SECOND = 20_000

_log = logging.getLogger(__name__)


def newest_first(folder: Path) -> list[Path]:
    """Backups are numbered rather than dated, since a Pi's clock can run backwards."""
    numbered = (path for path in (folder / "backups").glob("*.db") if path.stem.isdecimal())
    return sorted(numbered, key=lambda path: int(path.stem), reverse=True)


def next_name(folder: Path) -> Path:
    older = newest_first(folder)
    return folder / "backups" / f"{int(older[0].stem) + 1 if older else 1}.db"


@contextmanager
def writing(partial: Path, final: Path) -> Iterator[Path]:
    """Give a database file to write, which takes its final name once it is whole."""
    try:
        _clear_away(partial)
        yield partial
        database.move_into_place(partial, final)
    finally:
        # On a full disk, half a copy would hold the room that the journal needs.
        with suppress(OSError):
            _clear_away(partial)


@contextmanager
def adding(folder: Path) -> Iterator[Path]:
    """Give a file to write, which then becomes the newest backup and pushes out the oldest."""
    older, newest = newest_first(folder), next_name(folder)
    if not older:
        newest.parent.mkdir(exist_ok=True)
        database.sync(folder)
    with writing(newest.with_name("next.partial"), newest) as partial:
        yield partial
    for stale in older[_KEPT - 1 :]:
        stale.unlink()


def copy(source: sqlite3.Connection, partial: Path) -> None:
    with closing(sqlite3.connect(partial)) as target:
        target.execute("PRAGMA synchronous = OFF")  # It is synced once, when whole.
        source.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")


def replace_database(path: Path, backup: Path | None) -> Path | None:
    """Put a copy of a backup, or an empty database, in its place. Say where the old one is kept."""
    with writing(path.with_name("next.partial"), path) as partial:
        if backup:
            shutil.copyfile(backup, partial)
        else:
            partial.touch()
        database.connect(partial, sqlite3.Connection).close()
        # Nothing is moved until its replacement is ready, in case the disk has no room for that.
        return database.keep_aside(path)


class Backups:
    """Copies the database at the start and when it has changed, through its own connection."""

    def __init__(self, journal: WatchedJournal) -> None:
        self._journal = journal
        self._due = -math.inf
        self._commits_copied: int | None = None

    def copy_if_due(self, now: float) -> None:
        if now >= self._due:
            # The first time, every row has just been checked by opening the journal.
            size = self.copy_if_changed(should_check=self._due > -math.inf)
            self._due = now + max(_LEAST_SECONDS_APART, size / _MOST_BYTES_PER_SECOND)

    def copy_if_changed(self, *, should_check: bool = True) -> int:
        """Return the bytes written. The journal is told of damage, and the older copies stay."""
        journal = self._journal
        if (commits := journal.commits) == self._commits_copied:
            return 0
        changes = journal.recent.changes
        try:
            size = self._copy(should_check)
        except NotStoredError:
            return 0
        except (OSError, sqlite3.Error) as error:
            _log.warning("The database could not be backed up: %s", error)
            return 0
        self._commits_copied = commits
        journal.forget_up_to(changes)
        return size

    def _copy(self, should_check: bool) -> int:
        path = self._journal.path
        with adding(path.parent) as partial:
            with self._journal.reading() as source:
                copy(source, partial)
                # Damage that has come about since the start must not push the good copies out.
                if should_check:
                    _check(partial, path.with_name(f"{path.name}-wal"))
            return partial.stat().st_size


def _clear_away(partial: Path) -> None:
    """Remove an unfinished copy, and any journal that SQLite would roll back into the next."""
    for leftover in partial.parent.glob(f"{partial.name}*"):
        leftover.unlink()


def _check(partial: Path, log: Path) -> None:
    try:
        database.inspect(partial)
    except DataFolderError:
        raise DamagedError("its format number has changed") from None
    # The log is read twice, since a commit during one reading could look like a break.
    if read_log(log).is_damaged and read_log(log).is_damaged:
        raise DamagedError("its write-ahead log is broken")
