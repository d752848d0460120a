"""The events that wait for the broker. They are few, and they do not wait long."""

import threading
import time
from collections import deque

MOST_WAITING = 256
FRESH_FOR = 5.0
"""Seconds. A lamp that flashed any later would seem to tell of the next move."""


class Outbox:
    def __init__(self) -> None:
        self.woken = threading.Event()
        self.published = 0
        self._dropped = 0
        self._waiting: deque[tuple[float, bytes]] = deque()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def dropped(self) -> int:
        with self._lock:
            self._prune()
            return self._dropped

    def put(self, payload: bytes) -> None:
        with self._lock:
            self._waiting.append((time.monotonic(), payload))
            self._prune()
        self.woken.set()

    def take(self) -> list[bytes]:
        with self._lock:
            self._prune()
            fresh = [payload for _, payload in self._waiting]
            self._waiting.clear()
            self.published += len(fresh)
            return fresh

    def _prune(self) -> None:
        waiting, stale = self._waiting, time.monotonic() - FRESH_FOR
        while waiting and (len(waiting) > MOST_WAITING or waiting[0][0] <= stale):
            waiting.popleft()
            self._dropped += 1
