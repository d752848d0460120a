"""Dating matches on a Pi, whose clock stands still while it is off and may have no network."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

_SET_BY_THE_NETWORK = Path("/run/systemd/timesync/synchronized")
_NEAR_ENOUGH_SECONDS = 120


class Dates:
    """The machine's clock, or a browser's if that is ahead: a clock that has stood still lags."""

    def __init__(
        self,
        wall_clock: Callable[[], float] = time.time,
        monotonic: Callable[[], float] = time.monotonic,
        is_set_by_the_network: Callable[[], bool] = _SET_BY_THE_NETWORK.exists,
    ) -> None:
        self.monotonic = monotonic
        self._wall_clock = wall_clock
        self._is_set_by_the_network = is_set_by_the_network
        self._told_at_zero: float | None = None
        """The browser's time, less the monotonic clock's."""

    def now(self) -> str:
        return _written(self.seconds())

    def seconds(self) -> float:
        seconds = self._wall_clock()
        if self._told_at_zero is not None and not self._is_set_by_the_network():
            seconds = max(seconds, self._told_at_zero + self.monotonic())
        return seconds

    def is_news(self, told: float) -> bool:
        """Say whether a browser's time should be believed, and differs from what is believed."""
        if told < self._wall_clock() + _NEAR_ENOUGH_SECONDS or self._is_set_by_the_network():
            return False
        known = self._told_at_zero
        return known is None or abs(told - self.monotonic() - known) >= _NEAR_ENOUGH_SECONDS

    def believe(self, told: float) -> None:
        self._told_at_zero = told - self.monotonic()

    def as_told(self, monotonic: float, told: float) -> str:
        """Date an earlier moment of this run, given that it is now `told`."""
        return _written(told - (self.monotonic() - monotonic))


def _written(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
