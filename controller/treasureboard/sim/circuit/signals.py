"""What the circuit needs of the sensors."""

from collections.abc import Sequence
from typing import Protocol

from treasureboard.board.tiles import Rack


class Signals(Protocol):
    """Squares are in the reading order of the whole base. Any loop's thread may ask."""

    def reeds(self, now: float) -> int:
        """Set bit n while the nth square's reed is closed, bounce included."""

    def cover_shut(self, now: float) -> bool: ...

    def pressed(self, now: float) -> frozenset[str]:
        """Name the buttons that are down, of "roll", "ok", "next" and "back"."""

    def millitesla(self, now: float) -> Sequence[float]:
        """Give what each hall sensor puts out, flaws and all. Asked once for each scan."""

    def rack_millitesla(self, rack: Rack) -> Sequence[float] | None:
        """Likewise for a rack's sites, slot by slot. None if it is unplugged."""
