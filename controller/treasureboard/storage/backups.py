"""Recent copies of the database, because a power cut can damage even a closed file."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from treasureboard.match.refusals import NotStoredError
from treasureboard.storage import database
from treasureboard.storage.database import DamagedError, DataFolderError, Slices
from treasureboard.storage.wal import read_log
from treasureboard.storage.watched_journal import WatchedJournal

_KEPT = 3
_LEAST_SECONDS_APART = 60.0
# A large database is copied less often, to spare the card.
_MOST_BYTES_PER_SECOND = 20_000
# Copying a long history would take the card from a service that is still starting.
_SECONDS_AFTER_A_START = 2.0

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
        database.keep_little_in_memory(target)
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
    """Copies the database at the start and when it has changed, through its own connection.

    Each copy is checked, a slice at a time, before it may push out an older one. That is also how
    the earlier matches of a long history are checked after a start.
    """

    def __init__(self, journal: WatchedJournal) -> None:
        self._journal = journal
        self._due: float | None = None
        self._work: Slices | None = None
        self._commits_copied: int | None = None
        self._commits_being_copied: int | None = None
        self._bytes_written = 0

    @property
    def is_under_way(self) -> bool:
        return self._work is not None

    def work_if_due(self, now: float) -> None:
        """Do the next slice of a backup. The journal is told of damage, and older copies stay."""
        has_just_been_checked = self._due is None and self._journal.is_checked
        if self._due is None:
            self._due = now if has_just_been_checked else now + _SECONDS_AFTER_A_START
        if now < self._due:
            return
        self._work = self._work or self._back_up(should_check=not has_just_been_checked)
        try:
            next(self._work)
        except StopIteration:
            seconds = max(_LEAST_SECONDS_APART, self._bytes_written / _MOST_BYTES_PER_SECOND)
            self._work, self._due = None, now + seconds

    def catch_up(self) -> None:
        """Back up all that has been stored, without a rest."""
        if self._commits_being_copied != self._journal.commits:
            self.give_up()
        work, self._work = self._work or self._back_up(should_check=True), None
        database.finish(work)

    def give_up(self) -> None:
        """Delete the copy that is being checked, if there is one. The next is due at once."""
        if self._work:
            self._work.close()
            self._work = None

    def _back_up(self, should_check: bool) -> Slices:
        journal = self._journal
        self._bytes_written = 0
        if (commits := journal.commits) == self._commits_copied:
            return
        self._commits_being_copied, changes = commits, journal.recent.changes
        try:
            yield from self._copy(should_check)
        except NotStoredError:
            return
        except (OSError, sqlite3.Error) as error:
            _log.warning("The database could not be backed up: %s", error)
        else:
            self._commits_copied, journal.is_checked = commits, True
            journal.forget_up_to(changes)
        if not journal.is_checked:
            yield from self._check_in_place()

    def _copy(self, should_check: bool) -> Slices:
        path = self._journal.path
        with adding(path.parent) as partial:
            with self._journal.reading() as source:
                database.keep_little_in_memory(source)
                copy(source, partial)
                if should_check:
                    yield from _check(partial, path.with_name(f"{path.name}-wal"))
            size = partial.stat().st_size
        self._bytes_written = size

    def _check_in_place(self) -> Slices:
        """For a card with no room for a copy. The write-ahead log grows until this is done."""
        try:
            with self._journal.reading() as connection:
                yield from database.check_contents(connection)
            self._journal.is_checked = True
        except (NotStoredError, sqlite3.Error) as error:
            _log.warning("The database could not be checked: %s", error)


def _clear_away(partial: Path) -> None:
    """Remove an unfinished copy, and any journal that SQLite would roll back into the next."""
    for leftover in partial.parent.glob(f"{partial.name}*"):
        leftover.unlink()


def _check(partial: Path, log: Path) -> Slices:
    try:
        yield from database.inspect_in_slices(partial)
    except DataFolderError:
        raise DamagedError("its format number has changed") from None
    # The log is read twice, since a commit during one reading could look like a break.
    if read_log(log).is_damaged and read_log(log).is_damaged:
        raise DamagedError("its write-ahead log is broken")
