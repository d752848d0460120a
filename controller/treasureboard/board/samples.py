"""What the devices report, before any filter. Times are seconds on the monotonic clock.

Per-square values are in the reading order of the whole base, `squares(base_side)`.
"""

from collections.abc import Collection
from enum import StrEnum
from math import dist
from operator import sub
from typing import Self

from msgspec import Struct

from treasureboard.board.calibration import WiredPart
from treasureboard.board.tiles import Rack

_A_SEATED_COIN = 6_000
"""In microtesla."""


class Button(StrEnum):
    ROLL = "roll"
    OK = "ok"
    NEXT = "next"
    BACK = "back"

    @property
    def label(self) -> str:
        return "OK" if self is Button.OK else self.capitalize()


class _Sample(Struct, frozen=True, array_like=True):
    """Recordings store these, so their tags and the order of their fields must not change."""

    at: float


class Switches(_Sample, frozen=True, tag="switches"):
    """One scan of every contact, bounce and all."""

    reeds: int | None
    """Bit n is set while the nth square's reed is closed. None if they could not be read."""
    cover_shut: bool
    pressed: frozenset[Button]
    number: int = 0
    """Counts every scan, including those that were too dull to report."""
    late_ms: int = 0
    """How long after it was due the scan began. Whatever it shows may be that much older."""


class RackScan(Struct, frozen=True, array_like=True):
    rack: Rack
    microtesla: tuple[int, ...] | None
    """Four sites for each slot from the left. None if the rack does not answer."""


class Halls(_Sample, frozen=True, tag="halls"):
    """One scan of the hall sensors, corrected for each module's supply rail."""

    sampled_at: float
    """When the Pico began the scan. Earlier than `at`, by a lot if frames were held up."""
    microtesla: tuple[int, ...]
    racks: tuple[RackScan, ...] = ()
    """Those whose turn it was."""

    @classmethod
    def of_switches(cls, at: float, coins: int, count: int) -> Self:
        """Digital sensors give a bit for each well. As levels, they can share the wells' filter."""
        return cls(at, at, tuple([_A_SEATED_COIN * (coins >> n & 1) for n in range(count)]))


class Link(_Sample, frozen=True, tag="link"):
    """The state of the serial link to the Pico, reported when it changes."""

    up: bool
    trouble: str | None = None
    """The cause and the next step, in a user's words. A link can be up and still be noisy."""


class Trouble(_Sample, frozen=True, tag="trouble"):
    """Why a part that the Pi drives itself is failing, reported when that changes."""

    part: WiredPart
    text: str | None
    """The cause and the next step, in a user's words. None once it works again."""


class DieSettled(_Sample, frozen=True, tag="diesettled"):
    """The die has stopped tumbling and shows the throw with this number."""

    throw: int


class FlipperSettled(_Sample, frozen=True, tag="flippersettled"):
    """The flipper has landed the throw with this number, or has jammed on the way."""

    throw: int
    jammed: bool = False


Sample = Switches | Halls | Link | Trouble | DieSettled | FlipperSettled


def are_within(noise: int, levels: Collection[int], others: Collection[int]) -> bool:
    # No one difference exceeds the distance, which is five times quicker to find.
    if len(levels) == len(others) and dist(levels, others) <= noise:
        return True
    return max(map(abs, map(sub, levels, others)), default=0) <= noise
