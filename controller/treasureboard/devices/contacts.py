"""Every contact that a player can work: the lids' reeds, the cover's reed and the buttons."""

from collections.abc import Callable
from math import inf

from treasureboard.board.layout import Pins
from treasureboard.board.samples import Button, Sample, Switches
from treasureboard.devices.header import Header
from treasureboard.devices.reeds import ReedChain

# Each is a hair short, so that rounding never puts a sample off to the next scan.
AFTER_A_CHANGE = 0.0499
"""Seconds for which every scan is posted, which is enough to debounce by."""
WHEN_STILL = 0.0999
"""Seconds between samples otherwise."""


class Contacts:
    def __init__(
        self, header: Header, pins: Pins, side: int, post: Callable[[Sample], None]
    ) -> None:
        self._reeds = ReedChain(header, pins.reed_load, side)
        self._cover = header.switch(pins.cover, "the cover's reed")
        self._buttons = [
            (Button(name), header.switch(pin, f"the {name} button"))
            for name, pin in pins.buttons.items()
        ]
        self._post = post
        self._scans = 0
        self._last: tuple[int | None, bool, list[Button]] | None = None
        self._changed_at = self._posted_at = -inf

    def scan(self, now: float) -> None:
        reeds = self._reeds.read()
        cover_shut = not self._cover.state
        pressed = [button for button, switch in self._buttons if not switch.state]
        self._scans += 1
        if (reeds, cover_shut, pressed) != self._last:
            self._last = reeds, cover_shut, pressed
            self._changed_at = now
        if (
            self._posted_at < self._changed_at + AFTER_A_CHANGE
            or now >= self._posted_at + WHEN_STILL
        ):
            self._posted_at = now
            self._post(Switches(now, reeds, cover_shut, frozenset(pressed), self._scans))
