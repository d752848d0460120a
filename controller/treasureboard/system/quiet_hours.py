"""The [quiet] settings, and how loud and bright the board may be at this time of day."""

import threading
import time
from collections.abc import Callable
from math import inf
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from treasureboard.drivers.settings import BoardSettings, Percent
from treasureboard.scheduler import Mailbox

_TimeOfDay = Annotated[
    str, Meta(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]\Z", extra_json_schema={"format": "time"})
]
# The wall clock may be set at any moment, so the next change cannot be worked out in advance.
_LOOK_EVERY = 1.0


class QuietSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Between these times the board is turned down, and the table screen is silent."""

    enabled: Annotated[bool, Meta(title="Keep quiet hours")] = False
    start: Annotated[_TimeOfDay, Meta(title="From")] = "21:00"
    end: Annotated[_TimeOfDay, Meta(title="Until")] = "07:00"
    """It may be on the next morning."""
    max_volume: Annotated[Percent, Meta(title="Volume at most")] = 0
    max_brightness: Annotated[Percent, Meta(title="Brightness at most")] = 100

    def __post_init__(self) -> None:
        if self.start == self.end:
            raise ValueError("Give the start and the end different times")

    def covers(self, time_of_day: str) -> bool:
        if self.start < self.end:
            return self.enabled and self.start <= time_of_day < self.end
        return self.enabled and not self.end <= time_of_day < self.start


class Levels(NamedTuple):
    """In percent. Whatever makes a sound or a light goes by these."""

    volume: int
    brightness: int
    is_quiet: bool = False


class QuietHours(Mailbox[None]):
    def __init__(self, wall_clock: Callable[[], float], on_change: Callable[[], None]) -> None:
        super().__init__()
        self._board, self._quiet = BoardSettings(), QuietSettings()
        self.usual = self.levels = Levels(self._board.volume, self._board.brightness)
        """Outside quiet hours, and at present."""
        self._wall_clock = wall_clock
        self._on_change = on_change
        self._lock = threading.Lock()

    @property
    def local_time(self) -> time.struct_time:
        return time.localtime(self._wall_clock())

    def configure(self, board: BoardSettings, quiet: QuietSettings) -> None:
        """From any thread. Any change has been told by the time that this returns."""
        self._board, self._quiet = board, quiet
        self._look()
        self._deliver(None)

    def step(self, now: float) -> float:
        list(self._collect())
        if not self._quiet.enabled:
            return inf
        self._look()
        return now + _LOOK_EVERY

    def _look(self) -> None:
        with self._lock:
            quiet = self._quiet
            usual = levels = Levels(self._board.volume, self._board.brightness)
            if quiet.covers(time.strftime("%H:%M", self.local_time)):
                volume = min(usual.volume, quiet.max_volume)
                levels = Levels(volume, min(usual.brightness, quiet.max_brightness), is_quiet=True)
            if (usual, levels) != (self.usual, self.levels):
                self.usual, self.levels = usual, levels
                self._on_change()
