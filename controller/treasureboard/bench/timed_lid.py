"""A lid that moves by the wall clock, in a file that the bench and the service both map.

The file says when the lid is lifted and when it is back. So a lifting is exactly as long as was
asked, however either process is held up, and a scan that comes late finds the lid shut again.
"""

import mmap
import struct
import time
from pathlib import Path

from treasureboard.board.layout import reed_bit
from treasureboard.board.squares import Square

_LIFTING = struct.Struct("ddq")
"""When the reed opens and closes by the monotonic clock, and its bit in the chain."""


class TimedLid:
    def __init__(self, path: Path) -> None:
        with path.open("a+b") as file:
            file.truncate(_LIFTING.size)
            self._memory = mmap.mmap(file.fileno(), _LIFTING.size)

    def lift(self, square: Square, at: float, until: float) -> None:
        self._memory[:] = _LIFTING.pack(at, until, reed_bit(square))

    def chain_now(self, all_shut: bytes) -> bytes:
        """Give the shift registers' bytes. The first bit leaves first, and an open reed is high."""
        at, until, bit = _LIFTING.unpack_from(self._memory)
        if not at <= time.monotonic() < until:
            return all_shut
        octets = bytearray(all_shut)
        octets[bit // 8] |= 0x80 >> bit % 8
        return bytes(octets)

    def close(self) -> None:
        self._memory.close()
