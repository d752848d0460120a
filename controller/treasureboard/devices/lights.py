"""The light patterns, animated here so that the Pico needs to know only colours."""

from math import ceil, cos, tau

from treasureboard.board.cues import Light, Lights, Pattern
from treasureboard.board.layout import led_index
from treasureboard.board.squares import squares

_DIM = 0.25
_FAINT = 0.12
_GLOW_LOWEST = 0.35
_GLOW_SECONDS = 2.0
_BLINK_SECONDS = 1.0
_FLASH_SECONDS = 0.4


def strength(pattern: Pattern, now: float) -> float:
    """Say how much of its colour a light shows at this moment: above 0, and at most 1."""
    match pattern:
        case Pattern.DIM:
            return _DIM
        case Pattern.STEADY:
            return 1.0
        case Pattern.GLOW:
            return 1 - (1 - _GLOW_LOWEST) * (1 + cos(tau * now / _GLOW_SECONDS)) / 2
        case Pattern.BLINK:
            return 1.0 if now / _BLINK_SECONDS % 1 < 0.5 else _FAINT
        case Pattern.FLASH:
            return 1.0 if now / _FLASH_SECONDS % 1 < 0.5 else _FAINT


class Animation:
    def __init__(self, side: int, brightness: int) -> None:
        self._leds = {square: bytes((led_index(square),)) for square in squares(side)}
        self._brightness = brightness / 100
        self._lights: Lights = {}
        self._alike: dict[Light, list[bytes]] = {}
        """The LEDs that show each light."""

    def frame(self, lights: Lights, now: float) -> bytes:
        """Make the payload of a lights frame. Squares beyond the base are left out."""
        if lights is not self._lights:
            self._lights, self._alike = lights, {}
            for square, light in lights.items():
                if square in self._leds:
                    self._alike.setdefault(light, []).append(self._leds[square])
        payload = b""
        for light, leds in self._alike.items():
            scale = strength(light.pattern, now) * self._brightness
            # Rounding up keeps a faint light from going out.
            shade = bytes([ceil(level * scale) for level in bytes.fromhex(light.colour[1:])])
            payload += shade.join(leds) + shade
        return payload
