"""Browsers that keep asking for things, from a process of their own."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection
from itertools import cycle
from multiprocessing.connection import Connection

from treasureboard.bench.client import LOOPBACK, PATIENCE
from treasureboard.bench.side_process import side_process

# The service takes a request that has come through a proxy for a spectator's, and limits it.
_FROM_A_PHONE = {"X-Forwarded-For": "192.0.2.1"}


@dataclass
class Traffic:
    answered: int = 0
    refused: int = 0
    seconds: float = 0.0


@contextmanager
def browsing(port: int, rounds: Sequence[Sequence[str]], pace: float) -> Iterator[Traffic]:
    """A connection goes round each list of paths, starting a request every `pace` s at most.

    The traffic is counted once the block has ended.
    """
    traffic = Traffic()
    with side_process(_browse, port, rounds, pace) as pipe:
        pipe.recv()
        began = time.monotonic()
        yield traffic
        traffic.seconds = time.monotonic() - began
        pipe.send(None)
        statuses = pipe.recv()
    traffic.answered = statuses.count(HTTPStatus.OK)
    traffic.refused = len(statuses) - traffic.answered


def _browse(pipe: Connection, port: int, rounds: Sequence[Sequence[str]], pace: float) -> None:
    statuses: list[int | None] = []
    has_ended = threading.Event()

    def go_round(paths: Sequence[str], due: float) -> None:
        with closing(HTTPConnection(LOOPBACK, port, timeout=PATIENCE)) as connection:
            for path in cycle(paths):
                if has_ended.wait(due - time.monotonic()):
                    return
                due = time.monotonic() + pace
                statuses.append(_status_of(connection, path))

    for number, paths in enumerate(rounds):
        first_at = time.monotonic() + pace * number / len(rounds)
        threading.Thread(target=go_round, args=(paths, first_at)).start()
    pipe.send(None)
    pipe.poll(None)
    has_ended.set()
    # The process lasts until each thread has its last answer, so the service is left at rest.
    pipe.send(list(statuses))


def _status_of(connection: HTTPConnection, path: str) -> int | None:
    try:
        connection.request("GET", path, headers=_FROM_A_PHONE)
        with connection.getresponse() as response:
            response.read()
            return response.status
    except OSError:
        connection.close()
        return None
