"""The direction die: four LEDs at the compass points and one in the centre."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING

from treasureboard.board.cues import Cues, DieFace
from treasureboard.board.layout import DIE_FACES, Pins
from treasureboard.board.samples import DieSettled
from treasureboard.drivers.roles import Claim, DieDriver, Post, Thrower

if TYPE_CHECKING:
    from treasureboard.drivers.header import Header

TUMBLE_SECONDS = 0.5

_TUMBLE = ("NE", "ES", "SW", "WN")
"""None of these is a face, so nobody reads a result too early."""
_TUMBLE_STEP_SECONDS = 0.06


class DieLeds(DieDriver, frozen=True, tag="leds"):
    def claims(self, pins: Pins) -> Iterator[Claim]:
        for where in ("north", "east", "south", "west", "centre"):
            yield Claim(
                getattr(pins, f"die_{where}"), f"pins.die_{where}", f"the die's {where} LED"
            )

    def open(self, header: Header, side: int, post: Post) -> Thrower:
        return _Die(header, header.pins, post)


class _Die(Thrower):
    def __init__(self, header: Header, pins: Pins, post: Post) -> None:
        self._leds = {name: header.output(pin, "the die") for name, pin in pins.die.items()}
        self._post = post
        self._lit = ""
        self._throw = 0
        self._thrown_at = -inf
        self._settled: tuple[DieFace, int] | None = None

    def show(self, cues: Cues, now: float) -> None:
        face, throw = cues.die, cues.die_throw
        self.is_at_rest = (face, throw) == self._settled
        if self.is_at_rest:
            return
        if throw != self._throw:
            self._throw = throw
            self._thrown_at = now if throw else -inf
            self._settled = None
        tumbled = now - self._thrown_at
        if tumbled < TUMBLE_SECONDS:
            self._light(_TUMBLE[int(tumbled / _TUMBLE_STEP_SECONDS) % len(_TUMBLE)])
        else:
            self._light(DIE_FACES[face])
            self._settled = face, throw
            self._post(DieSettled(now, throw))

    def switch_off(self) -> None:
        self._light("")

    def _light(self, names: str) -> None:
        if names == self._lit:
            return
        # On before off: the other way round, the tumble would pass through single LEDs.
        for name in names:
            self._leds[name].on()
        for name in self._lit:
            if name not in names:
                self._leds[name].off()
        self._lit = names
