"""All the devices as one: cues go in, and samples come out."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Self

from gpiozero import Factory

from treasureboard.board.cues import Cues
from treasureboard.board.layout import Pins
from treasureboard.board.loop import Loop
from treasureboard.board.samples import Sample
from treasureboard.devices.flipper import Flipper
from treasureboard.devices.header import Header
from treasureboard.devices.panel import Panel
from treasureboard.devices.pico_link import PicoLink
from treasureboard.devices.settings import DeviceSettings


class Rig:
    """Claims every pin or none, raising DeviceError. A missing Pico is no error: it is awaited.

    Nothing happens until the loops are stepped. Each calls `post` from its own thread.
    """

    def __init__(
        self,
        settings: DeviceSettings,
        pins: Pins,
        factory: Factory,
        find_port: Callable[[], str | None],
        post: Callable[[Sample], None],
    ) -> None:
        self._cues = Cues()
        with ExitStack() as closing:
            header = Header(factory)
            closing.callback(header.close)
            panel = Panel(header, settings, pins, self._latest_cues, post)
            closing.callback(panel.switch_off)
            self._link = link = PicoLink(settings, find_port, self._latest_cues, post)
            closing.callback(link.close)
            flipper = Flipper(header, pins, self._latest_cues, post)
            closing.callback(flipper.release)
            self._closing = closing.pop_all()
        self.loops: Sequence[Loop] = (panel, flipper, link)

    def show(self, cues: Cues) -> None:
        """Replace the cues, from any thread. Each loop takes up the latest at its next step."""
        self._cues = cues
        self._link.stir()

    def close(self) -> None:
        """Switch everything off and give the pins back. Stop stepping the loops first."""
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _latest_cues(self) -> Cues:
        return self._cues
