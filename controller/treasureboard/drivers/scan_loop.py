"""The 100 Hz round of the Pi's own pins and buses: scan the switches, then serve the outputs.

The pixels are written here too. On another thread, a frame could clock the shift registers that
share its bus in the middle of their scan.
"""

from collections.abc import Callable, Mapping
from math import inf, isfinite
from typing import NamedTuple

from treasureboard.board.calibration import Numbers, WiredPart
from treasureboard.board.cues import Cues, Lights
from treasureboard.drivers.build import Build
from treasureboard.drivers.buzzer import Buzzer
from treasureboard.drivers.header import Header
from treasureboard.drivers.lights import PixelAnimation
from treasureboard.drivers.roles import LightsDriver, Post
from treasureboard.drivers.scanner import Inputs, Scanner
from treasureboard.scheduler import Loop

SCAN_SECONDS = 0.01


class Connections(NamedTuple):
    """Swapped whole, so that any thread may change them."""

    numbers: Mapping[WiredPart, Numbers]
    survey: Callable[[Inputs], None] | None = None


class ScanLoop(Loop):
    def __init__(self, header: Header, build: Build, post: Post) -> None:
        self.cues = Cues()
        self.connections = Connections(build.usual_numbers)
        self.scanner = Scanner(header, build, post)
        self.throwers = [
            driver.open(header, build.side, post) for driver in (build.die, build.flipper) if driver
        ]
        self._buzzer = Buzzer(header, build.pins.buzzer, build.board.volume)
        self._pixels = None
        if isinstance(driver := build.lights, LightsDriver):
            pixels, count = driver.open(header, build.side), driver.pixels(build.side)
            self._pixels = PixelAnimation(pixels, count, post)
        self._connected: Connections | None = None
        self._served: tuple[Cues, Connections, int] | None = None
        self._brightness = build.board.brightness
        self._due = self._outputs_due = -inf

    def lights(self) -> Lights:
        """A throw's picture hides the game's lights while it lasts."""
        for thrower in self.throwers:
            if picture := thrower.picture:
                return picture
        return self.cues.lights

    def set_levels(self, volume: int, brightness: int) -> None:
        self._buzzer.volume, self._brightness = volume, brightness

    def step(self, now: float) -> float:
        if now < self._due:
            return self._due
        if (connections := self.connections) is not self._connected:
            self._connected = connections
            self.scanner.rewire(*connections)
        late = now - self._due if isfinite(self._due) else 0.0
        self.scanner.scan(now, late_ms=int(1000 * late))
        wanted = self.cues, connections, self._brightness
        if wanted != self._served or now >= self._outputs_due:
            self._served = wanted
            self._outputs_due = self._serve_outputs(*wanted, now)
        # A slightly late scan keeps the beat. Missed scans are not made up.
        self._due += SCAN_SECONDS
        if self._due <= now:
            self._due = now + SCAN_SECONDS
        return self._due

    def _serve_outputs(
        self, cues: Cues, connections: Connections, brightness: int, now: float
    ) -> float:
        """Say when they next need serving, if nothing new is asked of them."""
        for thrower in self.throwers:
            thrower.show(cues, now)
        self._buzzer.play(cues.tune, cues.tune_number, now)
        due = inf
        if self._pixels:
            due = self._pixels.show(self.lights(), connections.numbers["lights"], brightness, now)
        is_at_rest = self._buzzer.is_at_rest and all(it.is_at_rest for it in self.throwers)
        return due if is_at_rest else now

    def switch_off(self) -> None:
        for thrower in self.throwers:
            thrower.switch_off()
        self._buzzer.hush()
        if self._pixels:
            self._pixels.darken()
