"""What the board should show. Cues are sent whole, so a device needs no history."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from treasureboard.board.squares import Square

DieFace = Literal["N", "E", "S", "W", "1", "2", "3", "4"]
CoinSide = Literal["heads", "tails"]

Colour = str
"""Written as `#rrggbb`."""

Tune = tuple[tuple[int, int], ...]
"""Notes as (hertz, milliseconds). A note of 0 Hz is a rest."""


class Pattern(StrEnum):
    """How a light moves, so that colour never carries a meaning alone."""

    DIM = "dim"
    STEADY = "steady"
    GLOW = "glow"
    """Swells and fades slowly, and never goes dark."""
    BLINK = "blink"
    """Bright and faint by turns, once a second."""
    FLASH = "flash"
    """Bright and faint by turns, two and a half times a second."""

    # The rest are kept for the signals, so that no game's light can be taken for one.
    RISE = "rise"
    FALL = "fall"
    ONE_PULSE = "one_pulse"
    TWO_PULSES = "two_pulses"
    THREE_PULSES = "three_pulses"
    LONG_SHORT = "long_short"
    WINK = "wink"


class Light(Struct, frozen=True):
    colour: Colour
    pattern: Pattern = Pattern.STEADY


Lights = Mapping[Square, Light]


class Cues(Struct, frozen=True):
    """A number that rises tells a new throw or tune from the last, which may be the same.

    Throw 0 is what already lay on the table: it is shown without tumbling or spinning.
    """

    lights: Lights = {}
    die: DieFace = "1"
    die_throw: int = 0
    flipper: CoinSide = "heads"
    flipper_throw: int = 0
    tune: Tune = ()
    tune_number: int = 0
