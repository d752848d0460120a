"""The shape of everything that runs over time."""

import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Generic, Protocol, TypeVar

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")


class Loop(ABC):
    """Work done in steps: on a thread of its own in service, and on a fake clock in tests."""

    @abstractmethod
    def step(self, now: float) -> float:
        """Do what is due without blocking, and say when to be called again.

        Being called early is harmless.
        """

    @property
    def is_stirred(self) -> bool:
        """Whether work has come in that should not wait until the loop is due."""
        return False

    def rest(self, seconds: float) -> None:
        """Pass real time between steps. A loop with an input wakes early when that stirs."""
        time.sleep(seconds)


class Mailbox(Loop, Generic[_Item]):
    """A loop that other threads hand work to."""

    def __init__(self) -> None:
        self._inbox: deque[_Item] = deque()
        self._stirred = threading.Event()

    @property
    def is_stirred(self) -> bool:
        return self._stirred.is_set()

    def rest(self, seconds: float) -> None:
        self._stirred.wait(seconds)

    def _deliver(self, item: _Item, *, can_wait: bool = False) -> None:
        """An item that can wait is left for whenever the loop next steps."""
        self._inbox.append(item)
        if not can_wait:
            self._stirred.set()

    def _collect(self) -> Iterator[_Item]:
        self._stirred.clear()
        while self._inbox:
            yield self._inbox.popleft()


class Time(Protocol):
    """Real time, or a simulated time that passes only while someone waits."""

    def now(self) -> float:
        """Read the monotonic clock, in seconds."""

    def sleep(self, seconds: float) -> None: ...

    def wait_for(self, answer: Future[_Answer]) -> _Answer:
        """Wait while the loops work out an answer."""
