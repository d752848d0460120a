"""Has the history's answers worked out by the worker, under the journal's watch for damage."""

import logging
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from treasureboard.board.text import translator
from treasureboard.match.refusals import NotStoredError
from treasureboard.storage import database
from treasureboard.storage.watched_journal import WatchedJournal
from treasureboard_web.history_answers import HistoryAnswers
from treasureboard_web.worker import Worker, WorkerError

tr = translator(__name__)

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")

_log = logging.getLogger(__name__)


class HistoryReader:
    def __init__(self, journal: WatchedJournal, *, has_a_worker: bool) -> None:
        """On a simulated clock no scan can be late, so the caller's own thread does the work."""
        self._journal = journal
        self._worker = Worker() if has_a_worker else None
        self._here = HistoryAnswers(journal.reading, journal.path.parent)

    def read(
        self,
        method: Callable[Concatenate[HistoryAnswers, _Arguments], _Answer],
        *arguments: _Arguments.args,
        **named: _Arguments.kwargs,
    ) -> _Answer:
        """Call a method of `HistoryAnswers`, or raise RefusedError."""
        if self._worker is None:
            return method(self._here, *arguments, **named)
        job = partial(_in_the_worker, self._journal.path, method, *arguments, **named)
        journal, connection = self._journal, self._journal.connection
        # It refuses during a repair, and starts one if the worker meets damage.
        with journal.reading():
            try:
                return self._worker.run(job)
            except WorkerError as error:
                _log.error("The history could not be read. %s", error)
                raise _could_not_read() from None
            finally:
                # No answer or error holds for a file that was lost or rebuilt meanwhile.
                journal.check_files()
                if journal.trouble or journal.connection is not connection:
                    raise _could_not_read(journal.trouble)

    def close(self) -> None:
        """Once it returns, nothing reads the data folder, which may then be restored."""
        if self._worker:
            self._worker.close()


def _could_not_read(why: str | None = None) -> NotStoredError:
    return NotStoredError(
        "not_stored", why or tr("The history could not be read just now. Try again.")
    )


def _in_the_worker(
    path: Path, method: Callable[..., _Answer], *given: Any, **named: Any
) -> _Answer:
    return method(_answers_from(path), *given, **named)


@cache
def _answers_from(path: Path) -> HistoryAnswers:
    return HistoryAnswers(partial(database.read_only, path), path.parent)
