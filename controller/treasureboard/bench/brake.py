"""Slows a process and its children down, by stopping and continuing them every few milliseconds.

It is a CPU quota that needs no root and no cgroup. Each process keeps a core of its own while it
runs, as on a Pi with four slow ones.
"""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path

from treasureboard.bench.side_process import side_process

# It does not divide the scan's 10 ms, so the scans fall at every point of it.
_PERIOD = 0.0037
_PERIODS_BETWEEN_LOOKS = 10
_TRIES = 6
_NEAR_ENOUGH = 1.1
_SUMS = 500_000


@contextmanager
def slowed(pid: int, times: float) -> Iterator[float]:
    """Give the slowdown that a fixed piece of Python really gets under the same brake."""
    running, slowdown = _calibrated(times, len(_threads_of(pid)))
    with side_process(_brake, pid, running) as pipe:
        pipe.recv()
        yield slowdown


def _calibrated(times: float, threads: int) -> tuple[float, float]:
    """Find for how long to let it run in each period. Each signal wakes every thread, at a cost."""
    running, tried = _PERIOD / times, {}
    with side_process(_probe, threads) as probe:
        pid = probe.recv()

        def seconds() -> float:
            probe.send(_SUMS)
            return float(probe.recv())

        free = min(seconds() for _ in range(5))
        for _ in range(_TRIES):
            with side_process(_brake, pid, running) as pipe:
                pipe.recv()
                tried[running] = slowdown = seconds() / free
            if times <= slowdown <= times * _NEAR_ENOUGH:
                break
            # Only part of the time is the probe's to use, so a full correction would overshoot.
            running = min(running * (slowdown / times) ** 0.6, _PERIOD)
    return min(tried.items(), key=lambda it: (it[1] < times, abs(it[1] - times)))


def _probe(pipe: Connection, threads: int) -> None:
    for _ in range(threads - 1):
        threading.Thread(target=threading.Event().wait, daemon=True).start()
    pipe.send(os.getpid())
    while sums := pipe.recv():
        began = time.monotonic()
        sum(number * number for number in range(sums))
        pipe.send(time.monotonic() - began)


def _brake(pipe: Connection, pid: int, running: float) -> None:
    family = [pid]
    pipe.send(None)
    try:
        for period in count():
            due = time.monotonic() + _PERIOD - running
            _send(signal.SIGSTOP, family)
            if period % _PERIODS_BETWEEN_LOOKS == 0:
                if pipe.poll():
                    return
                family = [pid, *_children_of(pid)]
            time.sleep(max(0.0, due - time.monotonic()))
            _send(signal.SIGCONT, family)
            time.sleep(running)
    finally:
        _send(signal.SIGCONT, family)


def _send(number: signal.Signals, pids: list[int]) -> None:
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def _threads_of(pid: int) -> list[Path]:
    return list(Path(f"/proc/{pid}/task").iterdir())


def _children_of(pid: int) -> list[int]:
    children: list[int] = []
    for thread in _threads_of(pid):
        with suppress(FileNotFoundError, ProcessLookupError):
            children += map(int, (thread / "children").read_text().split())
    return children
