"""The Pico's USB serial port, as a pseudo-terminal that pyserial can open."""

import os
import random
import tty
from contextlib import suppress

from treasureboard.sim.faults import Fault, Faults

_GARBLED_SHARE = 0.3
"""Of the bursts sent either way while the line is noisy."""


class Usb:
    def __init__(self, faults: Faults, rng: random.Random) -> None:
        self.name: str | None = None
        """The port's path, while it is plugged in."""
        self._last_name: str | None = None
        self._faults = faults
        self._rng = rng
        self._pico_end = self._pi_end = -1

    def plug_in(self, *, renamed: bool = False) -> None:
        ends = os.openpty()
        if renamed and os.ttyname(ends[1]) == self._last_name:
            same, ends = ends, os.openpty()
            for end in same:
                os.close(end)
        # Holding the Pi's end open too keeps the port alive between the Pi's openings of it.
        self._pico_end, self._pi_end = ends
        tty.setraw(self._pi_end)
        os.set_blocking(self._pico_end, False)
        self.name = self._last_name = os.ttyname(self._pi_end)

    def unplug(self) -> None:
        if self.name is not None:
            self.name = None
            os.close(self._pico_end)
            os.close(self._pi_end)

    def read(self) -> bytes:
        # Only a read that finds nothing makes the kernel hand over bytes still on their way.
        burst = b""
        with suppress(BlockingIOError):
            while chunk := os.read(self._pico_end, 4096):
                burst += chunk
        return self._carry(burst)

    def write(self, data: bytes) -> None:
        # Like a Pico, it drops what the Pi leaves no room for.
        with suppress(BlockingIOError):
            os.write(self._pico_end, self._carry(data))

    def _carry(self, burst: bytes) -> bytes:
        if not burst or Fault.LINE_NOISE not in self._faults:
            return burst
        garbled = bytearray(burst)
        if self._rng.random() < _GARBLED_SHARE:
            for _ in range(self._rng.randint(1, 3)):
                at = self._rng.randrange(len(garbled))
                # A byte is lost, changed, or joined by another.
                garbled[at : at + 1] = self._rng.randbytes(self._rng.randint(0, 2))
        return bytes(garbled)
