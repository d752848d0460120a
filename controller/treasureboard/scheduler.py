"""Runs loops: each on a thread in real time, or all in turn on a simulated clock."""

import logging
import math
import os
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import Future
from typing import Any, Generic, Protocol, TypeVar

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")


class Loop(ABC):
    """Work done in steps: on a thread of its own in service, and on a fake clock in tests."""

    is_awaited = True
    """False if it runs code that may hang, which must not keep the service from stopping."""
    longest_rest = 0.5
    """In seconds. A loop that `stir` cannot wake must still notice that it is to stop."""

    @abstractmethod
    def step(self, now: float) -> float:
        """Do what is due without blocking, and say when to be called again.

        Being called early is harmless.
        """

    @property
    def has_work(self) -> bool:
        """Whether work has come in that should not wait until the loop is due."""
        return False

    def rest(self, seconds: float) -> None:
        """Pass real time between steps. A loop with an input wakes early when something arrives."""
        time.sleep(seconds)

    def stir(self) -> None:  # noqa: B027 (it is optional)
        """Cut a rest short, from any thread, if this loop has a way to."""


class Mailbox(Loop, Generic[_Item]):
    """A loop that other threads hand work to. With none, it need never wake."""

    longest_rest = 3600.0

    def __init__(self) -> None:
        self._inbox: deque[_Item] = deque()
        self._woken = threading.Event()

    @property
    def has_work(self) -> bool:
        return self._woken.is_set()

    def rest(self, seconds: float) -> None:
        self._woken.wait(seconds)

    def stir(self) -> None:
        self._woken.set()

    def _deliver(self, item: _Item, *, can_wait: bool = False) -> None:
        """An item that can wait is left for whenever the loop next steps."""
        self._inbox.append(item)
        if not can_wait:
            self._woken.set()

    def _collect(self) -> Iterator[_Item]:
        self._woken.clear()
        while self._inbox:
            yield self._inbox.popleft()


class Time(Protocol):
    """Real time, or a simulated time that passes only while someone waits."""

    def now(self) -> float:
        """Read the monotonic clock, in seconds."""

    def sleep(self, seconds: float) -> None: ...

    def wait_for(self, answer: Future[_Answer]) -> _Answer:
        """Wait while the loops work out an answer."""


_PATIENCE = 2.0
"""Seconds for which stopping waits for a loop that is not awaited."""

_log = logging.getLogger(__name__)


class RealTime:
    def __init__(self) -> None:
        self._threads: dict[Loop, threading.Thread] = {}
        self._stopping: set[Loop] = set()
        self._steps: dict[Loop, int] = {}

    now = staticmethod(time.monotonic)
    sleep = staticmethod(time.sleep)

    def wait_for(self, answer: Future[_Answer]) -> _Answer:
        return answer.result()

    def start(self, loops: Iterable[Loop]) -> None:
        for loop in loops:
            name = type(loop).__name__
            thread = threading.Thread(target=self._run, args=(loop,), name=name, daemon=True)
            self._threads[loop], self._steps[loop] = thread, 0
            thread.start()

    def steps(self, loops: Iterable[Loop]) -> dict[Loop, int]:
        """Count the steps that each has finished, and have each take another soon."""
        counts = {loop: self._steps[loop] for loop in loops}
        for loop in counts:
            loop.stir()
        return counts

    def stop(self, only: Collection[Loop] | None = None) -> None:
        loops = list(self._threads if only is None else only)
        self._stopping.update(loops)
        for loop in loops:
            loop.stir()
        for loop in loops:
            self._threads[loop].join(None if loop.is_awaited else _PATIENCE)

    def _run(self, loop: Loop) -> None:
        try:
            while loop not in self._stopping:
                due = loop.step(self.now())
                self._steps[loop] += 1
                # A stir that came during the step may have been used up by it.
                if loop not in self._stopping:
                    loop.rest(min(max(0.0, due - self.now()), loop.longest_rest))
        except BaseException:
            # A referee with a dead thread would look alive. The journal makes a restart safe.
            _log.exception("The %s thread has failed, so the service stops.", type(loop).__name__)
            os._exit(1)


class SimulatedTime:
    """Jumps from each moment at which a loop is due to the next."""

    def __init__(self, now: float = 1000.0) -> None:
        self._now = now
        self._due: dict[Loop, float] = {}

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        self.waits_for(Future(), at_most=seconds)

    def wait_for(self, answer: Future[_Answer]) -> _Answer:
        self.waits_for(answer, at_most=math.inf)
        return answer.result()

    def waits_for(self, answer: Future[Any], at_most: float) -> bool:
        """Let time pass until the answer has come, and say whether it did."""
        until = self._now + at_most
        self._step_loops()
        while not answer.done() and self._now < until:
            self._advance(until)
        return answer.done()

    def start(self, loops: Iterable[Loop]) -> None:
        self._due |= dict.fromkeys(loops, self._now)

    def stop(self, only: Collection[Loop] | None = None) -> None:
        for loop in list(self._due if only is None else only):
            self._due.pop(loop, None)

    def _advance(self, limit: float) -> None:
        # The least step keeps a loop that is always due from stopping the clock.
        self._now = min(limit, max(min(self._due.values(), default=limit), self._now + 1e-4))
        self._step_loops()

    def _step_loops(self) -> None:
        now = self._now
        for loop, due in self._due.items():
            if due <= now or loop.has_work:
                self._due[loop] = loop.step(now)


Scheduler = RealTime | SimulatedTime
