"""One process of low priority for work that would keep the interpreter from the scan.

`ProcessPoolExecutor` is not used: it cannot end a job that hangs, and it keeps its worker and a
second, tracking process for good, which a Pi Zero has no memory for.
"""

import os
import pickle
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

_Result = TypeVar("_Result")

_COMMAND = (sys.executable, "-P", "-m", "treasureboard_web.worker_process")


class WorkerError(Exception):
    """The worker could not start, died or hung. The next job gets a new one."""


class Worker:
    """Its process starts with the first job, and exits when it is unused or the service is gone."""

    def __init__(self, longest_job: float = 120.0, longest_unused: float = 60.0) -> None:
        """Both are in seconds."""
        self._limits = longest_job, longest_unused
        self._process: _Process | None = None
        self._is_closed = False
        self._one_at_a_time = threading.Lock()

    def run(self, job: Callable[[], _Result]) -> _Result:
        """Give the job's result, or raise its error. It is pickled, and may be run twice."""
        question = pickle.dumps(job)
        with self._one_at_a_time:
            try:
                outcome: tuple[_Result, Exception | None] = self._ask(question)
            except TimeoutError:
                raise WorkerError("The worker has hung.") from None
            except OSError as error:
                raise WorkerError(f"The worker has failed: {error}") from None
        result, failure = outcome
        if failure:
            raise failure
        return result

    def close(self) -> None:
        """Return once the process has gone, even if it was in the middle of a job."""
        self._is_closed = True
        if process := self._process:
            process.kill()
        with self._one_at_a_time:
            if self._process:
                self._process.close()

    def _ask(self, question: bytes) -> Any:
        if self._process:
            # It may have left for want of work, or been killed for its memory.
            with suppress(ConnectionError):
                return self._process.ask(question)
        if not self._is_closed:
            self._process = process = _Process(*self._limits)
            # `close` may have come meanwhile, and found nothing to kill.
            if not self._is_closed:
                return process.ask(question)
        raise WorkerError("The service is stopping.")


class _Process:
    def __init__(self, longest_job: float, longest_unused: float) -> None:
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(longest_job)
        with theirs:
            try:
                self._process = subprocess.Popen(
                    [*_COMMAND, str(theirs.fileno()), str(longest_unused)],
                    stdin=subprocess.PIPE,
                    pass_fds=[theirs.fileno()],
                    # It must find the same games, however this interpreter came by them.
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                    # Ctrl+C does not reach it. In a session of its own, it would not be nice.
                    process_group=0,
                )
            except OSError:
                self._socket.close()
                raise
        threading.Thread(target=self._process.wait, name="Worker", daemon=True).start()

    def ask(self, question: bytes) -> Any:
        """Raise ConnectionError if it is gone, or TimeoutError. Either way it is then closed."""
        try:
            if self._socket.fileno() < 0:
                raise EOFError
            self._socket.sendall(question)
            with self._socket.makefile("rb") as answer:
                return pickle.load(answer)
        except (EOFError, pickle.UnpicklingError, ConnectionError):
            self.close()
            raise ConnectionError(f"it ended with status {self._process.returncode}") from None
        except BaseException:
            self.close()
            raise

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        assert self._process.stdin
        self.kill()
        self._process.wait()
        self._process.stdin.close()
        self._socket.close()
