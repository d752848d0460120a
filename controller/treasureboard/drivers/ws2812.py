"""A string of WS2812 pixels on SPI's data line, GPIO 10."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from treasureboard.drivers.roles import LightsDriver, Pixels

if TYPE_CHECKING:
    from treasureboard.drivers.header import Header

# A pixel's bit is one whole byte of SPI, so a gap between bytes only lengthens a low. At this
# rate a 0 is high for 0.31 µs and a 1 for 0.78 µs, which old and new WS2812Bs both take.
SPI_HERTZ = 6_400_000
_ZERO, _ONE = 0b1100_0000, 0b1111_1000
_AS_SPI = [bytes(_ONE if n >> bit & 1 else _ZERO for bit in range(7, -1, -1)) for n in range(256)]
# 300 µs of low. It resets the newest pixels, and hides a Pi 5's stray first pulse.
_RESET = bytes(240)
# A frame must be one transfer, and the kernel takes 4,096 bytes.
_MOST_PIXELS = 160
# In milliamps: a dark pixel, and one of its three colours at full.
_IDLE, _FULL = 1, 20


class Ws2812(LightsDriver, frozen=True, tag="ws2812"):
    count: Annotated[int, Meta(ge=1, le=_MOST_PIXELS)] | None = None
    """With any that serve no square. By default one more than the squares, as in a string of 50."""
    colours: Literal["GRB", "RGB", "BRG", "RBG", "GBR", "BGR"] = "GRB"
    """The order in which a pixel takes them."""
    milliamps: Annotated[int, Meta(ge=200, le=10_000)] = 300
    """A frame that would draw more is dimmed. The default is safe from the Pi's own 5 V."""

    buses = ("spi",)

    def pixels(self, side: int) -> int:
        return self.count or side**2 + 1

    def open(self, header: Header, side: int) -> Pixels:
        return _String(header, self)


class _String(Pixels):
    def __init__(self, header: Header, settings: Ws2812) -> None:
        # The second select line leaves the first, and its slower rate, to any shift registers.
        self._bus = header.spi(device=1, hertz=SPI_HERTZ, use="The lights")
        self._order = ["RGB".index(colour) for colour in settings.colours]
        self._milliamps = settings.milliamps

    def write(self, colours: bytes) -> None:
        spare = self._milliamps - _IDLE * len(colours) // 3
        most, asked = 255 * spare // _FULL, sum(colours)
        if asked > most:
            colours = bytes(level * most // asked for level in colours)
        in_order = bytearray(colours)
        for place, colour in enumerate(self._order):
            in_order[place::3] = colours[colour::3]
        self._bus.write(list(_RESET + b"".join([_AS_SPI[level] for level in in_order])))
