"""The lids' reeds, read through the chain of 74HC165 shift registers."""

from treasureboard.board import layout
from treasureboard.board.squares import squares
from treasureboard.devices.header import Header

SPI_HERTZ = 250_000


class ReedChain:
    def __init__(self, header: Header, load_pin: int, side: int) -> None:
        modules = layout.modules_in(side)
        self._bus = header.spi(SPI_HERTZ)
        self._load = header.output(load_pin, "the reeds' load line", high=True).pin
        self._length = modules * layout.CHAIN_BITS_PER_MODULE // 8
        self._reed_bits = [layout.reed_bit(square) for square in squares(side)]
        self._check_bits = layout.cable_check_bits(modules)
        self._octets: list[int] = []
        self._closed: int | None = None

    def read(self) -> int | None:
        """Give a bit for each closed reed, in reading order. None if the cable check fails."""
        self._load.state = False
        self._load.state = True
        octets = self._bus.read(self._length)
        # Nearly every scan is the same as the last.
        if octets != self._octets:
            self._octets = octets
            self._closed = self._decode(octets)
        return self._closed

    def _decode(self, octets: list[int]) -> int | None:
        levels = [octet >> shift & 1 for octet in octets for shift in range(7, -1, -1)]
        if any(levels[bit] != level for bit, level in self._check_bits.items()):
            return None
        return sum(1 << index for index, bit in enumerate(self._reed_bits) if not levels[bit])
