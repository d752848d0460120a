"""Where the referee puts up each snapshot for other threads."""

import threading

from treasureboard.table.snapshot import Snapshot


class Bulletin:
    """Holds the latest snapshot, and wakes those who wait for the next."""

    def __init__(self, first: Snapshot) -> None:
        self.latest = first
        self.closed = False
        self._changed = threading.Condition()

    def post(self, snapshot: Snapshot) -> None:
        if snapshot != self.latest:
            with self._changed:
                self.latest = snapshot
                self._changed.notify_all()

    def wait_after(self, seen: Snapshot, timeout: float) -> None:
        """Wait for a newer snapshot than `seen`, for the timeout, or for closing."""
        with self._changed:
            self._changed.wait_for(lambda: self.latest is not seen or self.closed, timeout)

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()
