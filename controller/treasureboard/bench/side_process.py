"""Work that goes on beside a measurement, kept off the interpreter that does the timing."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any


@contextmanager
def side_process(work: Callable[..., None], *arguments: object) -> Iterator[Connection]:
    """Run `work(pipe, *arguments)`, which must return once its pipe has anything to read."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with ours:
        process = context.Process(target=_run, args=(work, theirs, *arguments))
        process.start()
        theirs.close()
        try:
            yield ours
        finally:
            with suppress(ConnectionError):
                ours.send(None)
            process.join()


def _run(work: Callable[..., None], *arguments: Any) -> None:
    # Ctrl+C is for the bench, which then ends its processes in the right order.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    work(*arguments)
