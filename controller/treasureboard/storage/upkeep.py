"""The thread that looks after the database: it watches it, backs it up and repairs it."""

import logging
import math
import sqlite3

from treasureboard.scheduler import Loop
from treasureboard.storage import backups, database, rescue
from treasureboard.storage.data_folder import FolderLock
from treasureboard.storage.watched_journal import WatchedJournal

_SECONDS_BETWEEN_CHECKS = 0.5
# However slow the machine, the other threads have it to themselves for this long after each slice.
_SECONDS_BETWEEN_SLICES = 0.002
# Each try may write the whole history, so they come less and less often.
_MOST_SECONDS_BETWEEN_TRIES = 16.0

_log = logging.getLogger(__name__)


class Upkeep(Loop):
    def __init__(self, lock: FolderLock, journal: WatchedJournal) -> None:
        self._lock = lock
        self._journal = journal
        self._folder = journal.path.parent
        self._backups = backups.Backups(journal)
        self._next_check = self._next_try = -math.inf
        self._pause = _SECONDS_BETWEEN_CHECKS

    @property
    def has_work(self) -> bool:
        return self._journal.damage_found.is_set()

    def rest(self, seconds: float) -> None:
        self._journal.damage_found.wait(max(seconds, _SECONDS_BETWEEN_SLICES))

    def step(self, now: float) -> float:
        self._journal.damage_found.clear()
        if now >= self._next_check or not self._backups.is_under_way:
            self._check()
            self._next_check = now + _SECONDS_BETWEEN_CHECKS
        if not self._journal.damage:
            self._backups.work_if_due(now)
        elif now >= self._next_try:
            if self._try_to_repair():
                self._pause = _SECONDS_BETWEEN_CHECKS
            else:
                self._next_try = now + self._pause
                self._pause = min(2 * self._pause, _MOST_SECONDS_BETWEEN_TRIES)
        if self._backups.is_under_way:
            return now + _SECONDS_BETWEEN_SLICES
        return now + _SECONDS_BETWEEN_CHECKS

    def close(self) -> None:
        """Leave a sound database and a backup of it. The loops must have stopped."""
        self._check()
        if not self._journal.damage:
            self._backups.catch_up()
        if self._journal.damage:
            self._try_to_repair()

    def _check(self) -> None:
        self._journal.check_files()
        # The same files may have been moved into a new folder, which nobody has locked.
        if not self._journal.damage and not self._lock.is_held:
            self._journal.report_damage("replaced", "its folder is not the one that was locked")

    def _try_to_repair(self) -> bool:
        self._backups.give_up()
        try:
            self._lock.renew()
            self._repair()
        except BlockingIOError:
            cause = "Another Treasureboard service has taken the data folder. Stop that one."
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            cause = f"Check that the data folder is writable and has room ({reason})."
        else:
            return True
        trouble = (
            f"The database was {self._journal.damage}, and cannot be rebuilt yet. {cause} "
            "Do not switch off: the match is kept in memory, and goes on once it is saved."
        )
        if trouble != self._journal.trouble:
            _log.error("%s", trouble)
        self._journal.trouble = trouble
        return False

    def _repair(self) -> None:
        journal = self._journal
        rescue.begin(self._folder, journal.recent)
        # The open connection still reads files that were deleted or moved, and has its cache.
        in_use = [journal.connection] if journal.is_safe_to_read else []
        with rescue.opened(backups.newest_first(self._folder)) as copies:
            # Whichever of the two has been changed from outside may now hold another history.
            sources = [*copies, *in_use] if journal.damage == "damaged" else [*in_use, *copies]
            outcome = rescue.finish(self._folder, sources)
        report = f"The database was {journal.damage} while in use, and has been rebuilt. {outcome}"
        journal.resume(database.connect(journal.path, type(journal.connection)), report)
        _log.warning("%s", report)
