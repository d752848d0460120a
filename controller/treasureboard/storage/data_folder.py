"""Opening a data folder: one service at a time, and a sound journal whatever a power cut did."""

import fcntl
import logging
import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from treasureboard.storage import backups, database, rescue
from treasureboard.storage.contents import read_contents
from treasureboard.storage.database import DamagedError, DataFolderError
from treasureboard.storage.dates import Dates
from treasureboard.storage.migration import migrate
from treasureboard.storage.watched_journal import WatchedJournal

BEFORE_UPGRADE = "before-upgrade.db"
LARGEST_CHECKED_AT_ONCE = 2**19
"""In bytes: some 15 matches. Checking that many adds a fiftieth to a start."""


class FolderLock:
    """Keeps a second service out. It locks the folder itself, where `filelock` needs a file."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            self._descriptor = _lock(folder)
        except BlockingIOError:
            raise DataFolderError(
                f"Another Treasureboard service is using {folder}. "
                "Stop it, or give this one a folder of its own with --data-dir."
            ) from None
        except OSError as error:
            raise DataFolderError(
                f"The data folder {folder} cannot be used: {error.strerror}. "
                "Name another with --data-dir."
            ) from None

    @property
    def is_held(self) -> bool:
        """False once the folder has been deleted, or another has taken its name."""
        try:
            return os.path.samestat(os.fstat(self._descriptor), self._folder.stat())
        except OSError:
            return False

    def renew(self) -> None:
        """Make and lock the folder again if need be. BlockingIOError means that another has it."""
        if not self.is_held:
            stale, self._descriptor = self._descriptor, _lock(self._folder)
            os.close(stale)
            database.sync(self._folder.parent)

    def close(self) -> None:
        os.close(self._descriptor)


def free_bytes(folder: Path) -> int:
    """For a folder that has been deleted, it is the room where the folder would be made again."""
    places = (folder, *folder.absolute().parents)
    return shutil.disk_usage(next(filter(os.path.exists, places))).free


def _lock(folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor


_log = logging.getLogger(__name__)


def open_journal(
    folder: Path, kind: type[sqlite3.Connection], wall_clock: Callable[[], float]
) -> tuple[WatchedJournal, str | None]:
    """Open the journal, and say what had to be done if it was damaged."""
    path = folder / database.FILE_NAME
    try:
        is_long = path.exists() and path.stat().st_size > LARGEST_CHECKED_AT_ONCE
        check = _inspect_what_play_needs if is_long else database.inspect
        trouble = _finish_rescue(path) or _mend(path, check)
        with ExitStack() as unless_ready:
            connection = unless_ready.enter_context(closing(database.connect(path, kind)))
            if database.format_of(connection) < database.FORMAT:
                _keep_for_the_old_release(connection, folder)
                migrate(connection)
            database.keep_little_in_memory(connection)
            journal = WatchedJournal(path, connection, Dates(wall_clock), is_checked=not is_long)
            unless_ready.pop_all()
    except (OSError, sqlite3.Error) as error:
        raise DataFolderError(
            f"{path} cannot be opened: {error}. Check that the folder is writable and has room, "
            "or name another with --data-dir."
        ) from None
    if trouble:
        _log.warning("%s", trouble)
    return journal, trouble


def _keep_for_the_old_release(connection: sqlite3.Connection, folder: Path) -> None:
    """If the upgrade fails for any other reason, the installer goes back to this copy."""
    with backups.writing(folder / "next.partial", folder / BEFORE_UPGRADE) as partial:
        backups.copy(connection, partial)


def _finish_rescue(path: Path) -> str | None:
    begun = path.with_name(rescue.FILE_NAME)
    if not begun.exists():
        return None
    if not _is_sound(begun):
        database.keep_aside(begun)
        return None
    with rescue.opened([*backups.newest_first(path.parent), path]) as sources:
        outcome = rescue.finish(path.parent, sources)
    return f"The database was being rebuilt when the service stopped, and now has been. {outcome}"


def _mend(path: Path, check: Callable[[Path], None]) -> str | None:
    if path.exists() and _is_sound(path, check):
        return None
    copies = backups.newest_first(path.parent)
    is_new = not copies and not any(path.parent.glob(f"{path.name}*"))
    backup = next((copy for copy in copies if _is_sound(copy)), None)
    kept = backups.replace_database(path, backup)

    if is_new:
        return None
    what = f"damaged, and has been kept as {kept.name}" if kept else "missing"
    remedy = "There was no good backup, so the history starts afresh."
    if backup:
        remedy = "The newest good backup is in use, so the latest moves may be lost."
    return f"The database was {what}. {remedy}"


def _inspect_what_play_needs(path: Path) -> None:
    """The earlier matches are left to the first backup, unless a migration is to read them."""
    database.check_header_and_log(path)
    with database.errors_as_damage(), database.read_only(path) as connection:
        if database.format_of(connection) < database.FORMAT:
            database.finish(database.check_contents(connection))
            return
        database.check_layout(connection)
        # With sqlite_master comes the list of free pages, which the next write may use.
        for table in ("sqlite_master", "notes", "throws"):
            database.check_pages(connection, table)
        database.finish(database.check_rows(connection, "notes"))
        if current := read_contents(connection).current:
            for table in database.MATCH_TABLES:
                if not database.all_rows(connection, table, current) and table == "matches":
                    raise DamagedError("the match on the table is missing")


def _is_sound(path: Path, check: Callable[[Path], None] = database.inspect) -> bool:
    try:
        check(path)
    except DamagedError as damage:
        _log.warning("%s is damaged: %s.", path, damage)
        return False
    return True
