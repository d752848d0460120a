"""The lights: as frames for the kit's Pico, and animated for pixels on the Pi's own pins."""

import struct
from binascii import crc32
from contextlib import suppress
from math import ceil, inf

from treasureboard.board import rhythms
from treasureboard.board.calibration import Numbers
from treasureboard.board.cues import Light, Lights, Pattern
from treasureboard.board.layout import led_index
from treasureboard.board.squares import squares
from treasureboard.drivers.part_status import PartStatus
from treasureboard.drivers.roles import Pixels, Post
from treasureboard_pico import patterns, pins, wire

_PATTERNS = {
    Pattern.DIM: patterns.DIM,
    Pattern.STEADY: patterns.STEADY,
    Pattern.GLOW: patterns.GLOW,
    Pattern.BLINK: patterns.BLINK,
    Pattern.FLASH: patterns.FLASH,
}
_DARK = bytes((patterns.DARK, 0, 0, 0))
_FRAME_SECONDS = 0.0399
# Noise on a long data line can upset a pixel, and nothing says when a string is plugged in.
_REPEAT_SECONDS = 1.0


def _shade(light: Light, percent: int, now: float) -> bytes:
    if light.pattern in _PATTERNS:
        scale = patterns.strength(_PATTERNS[light.pattern], now) * (percent / 100)
    else:
        scale = rhythms.strength(light.pattern, now) * (percent / 100)
    # Rounding up keeps a faint light from going out.
    return bytes([ceil(level * scale) for level in bytes.fromhex(light.colour[1:])])


def _next_move(pattern: Pattern, now: float) -> float:
    """Give the earliest time at which a light of this pattern could look different."""
    if pattern in (Pattern.DIM, Pattern.STEADY):
        return inf
    return now if pattern in _PATTERNS else (rhythms.beat(now) + 1) * rhythms.BEAT_SECONDS


def _for_the_pico(light: Light, now: float) -> bytes:
    """A signal's rhythm is sent beat by beat, as a steady light."""
    if light.pattern in _PATTERNS:
        return bytes((_PATTERNS[light.pattern], *bytes.fromhex(light.colour[1:])))
    return bytes((patterns.STEADY, *_shade(light, 100, now)))


class SceneChanges:
    """For a Pico that animates its lights, and is told only what changes."""

    def __init__(self, side: int, brightness: int) -> None:
        self._leds = {square: led_index(square) for square in squares(side)}
        self.brightness = brightness
        self._lights: Lights | None = None
        self._scene: list[bytes | None] = []
        """What the Pico has, if it has heard everything so far. None where that is not known."""
        self._head = b""
        self._beat: int | None = None
        """The beat that was last sent, while a signal is shown."""
        self.forget()

    def forget(self) -> None:
        """Have the next frame name every LED."""
        self._lights, self._scene = None, [None] * pins.MOST_SQUARES

    def frame(self, lights: Lights, now: float, *, anyway: bool) -> tuple[bytes, bytes] | None:
        """Give the kind and payload to send. With no change, it still lets the Pico check."""
        is_sent = lights is self._lights and self._beat in (None, rhythms.beat(now))
        groups = b"" if is_sent else self._change_to(lights, now)
        return (wire.CHANGES, self._head + groups) if groups or anyway else None

    def _change_to(self, lights: Lights, now: float) -> bytes:
        """Squares beyond the base are left out."""
        scene = [_DARK] * pins.MOST_SQUARES
        for square, light in lights.items():
            if square in self._leds:
                scene[self._leds[square]] = _for_the_pico(light, now)
        has_a_signal = any(light.pattern not in _PATTERNS for light in lights.values())
        self._beat = rhythms.beat(now) if has_a_signal else None
        changed: dict[bytes, list[int]] = {}
        for led, (new, old) in enumerate(zip(scene, self._scene, strict=True)):
            if new != old:
                changed.setdefault(new, []).append(led)
        self._lights, self._scene = lights, [*scene]
        self._head = struct.pack(wire.CHANGES_HEAD, self.brightness, crc32(b"".join(scene)))
        return b"".join(new + bytes((len(leds), *leds)) for new, leds in changed.items())


class Animation:
    """For a Pico that speaks version 2 of the protocol, and knows only colours."""

    def __init__(self, side: int, brightness: int) -> None:
        self._leds = {square: bytes((led_index(square),)) for square in squares(side)}
        self.brightness = brightness
        self._lights: Lights = {}
        self._alike: dict[Light, list[bytes]] = {}
        """The LEDs that show each light."""
        self._sent: bytes | None = None

    def forget(self) -> None:
        self._sent = None

    def frame(self, lights: Lights, now: float, *, anyway: bool) -> tuple[bytes, bytes] | None:
        """Give the kind and payload to send. Squares beyond the base are left out."""
        if lights is not self._lights:
            self._lights, self._alike = lights, {}
            for square, light in lights.items():
                if square in self._leds:
                    self._alike.setdefault(light, []).append(self._leds[square])
        payload = b""
        for light, leds in self._alike.items():
            shade = _shade(light, self.brightness, now)
            payload += shade.join(leds) + shade
        before, self._sent = self._sent, payload
        return (wire.LIGHTS, payload) if payload != before or anyway else None


class PixelAnimation:
    """For lights that the Pi drives itself."""

    def __init__(self, pixels: Pixels, count: int, post: Post) -> None:
        self._pixels = pixels
        self._dark = bytes(3 * count)
        self._status = PartStatus("lights", post)
        self._drawn: tuple[Lights, Numbers, int] | None = None
        self._written = b""
        self._due = self._written_at = -inf

    def show(self, lights: Lights, numbers: Numbers, brightness: int, now: float) -> float:
        """Say when these same lights will next need drawing."""
        if now < self._due and (lights, numbers, brightness) == self._drawn:
            return self._due
        self._drawn = lights, numbers, brightness
        shades = {light: _shade(light, brightness, now) for light in set(lights.values())}
        frame = bytearray(self._dark)
        for square, light in lights.items():
            if 0 <= (start := 3 * numbers.get(square, -1)) < len(frame):
                frame[start : start + 3] = shades[light]
        if frame != self._written or now >= self._written_at + _REPEAT_SECONDS:
            self._write(bytes(frame), now)
        moves = [_next_move(light.pattern, now) for light in shades]
        due = min([self._written_at + _REPEAT_SECONDS, *moves]) if self._status.is_well else now
        self._due = max(due, now + _FRAME_SECONDS)
        return self._due

    def _write(self, colours: bytes, now: float) -> None:
        try:
            self._pixels.write(colours)
        # Each GPIO library raises its own kinds, and they share no base.
        except Exception as error:
            self._status.failed(error, now)
        else:
            self._written, self._written_at = colours, now
            self._status.worked(now)

    def darken(self) -> None:
        # The service is stopping, and has other things to switch off.
        with suppress(Exception):
            self._pixels.write(self._dark)
