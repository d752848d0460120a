"""Four buttons, each between a pin of its own and ground."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from treasureboard.board.layout import Pins
from treasureboard.board.samples import Button
from treasureboard.drivers.roles import ButtonsDriver, Claim, Switches

if TYPE_CHECKING:
    from treasureboard.drivers.header import Header


class GpioButtons(ButtonsDriver, frozen=True, tag="gpio"):
    def claims(self, pins: Pins) -> Iterator[Claim]:
        for name, pin in pins.buttons.items():
            yield Claim(pin, f"pins.{name}", f"the {Button(name).label} button")

    def open(self, header: Header) -> Switches:
        return _Buttons(header, list(self.claims(header.pins)))


class _Buttons(Switches):
    def __init__(self, header: Header, claims: list[Claim]) -> None:
        self._claims = claims
        self._pins = [(header.switch(it.pin, it.use), 1 << n) for n, it in enumerate(claims)]

    def read(self) -> int:
        closed = 0
        for pin, bit in self._pins:
            if not pin.state:
                closed |= bit
        return closed

    def label(self, number: int) -> str:
        return f"GPIO {self._claims[number].pin}"
