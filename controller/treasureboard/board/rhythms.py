"""How the signals' lights move. The Pi keeps this time, so any Pico's firmware can show them."""

from collections.abc import Mapping

from treasureboard.board.cues import Pattern

# A pulse takes two beats, so nothing flashes more than three times a second.
BEAT_SECONDS = 0.2
_FAINT = 0.2

RHYTHMS: Mapping[Pattern, tuple[float, ...]] = {
    pattern: tuple(_FAINT + (1 - _FAINT) * int(level) / 9 for level in levels)
    for pattern, levels in {
        Pattern.RISE: "0136901369",
        Pattern.FALL: "9631096310",
        Pattern.ONE_PULSE: "9000000000",
        Pattern.TWO_PULSES: "9090000000",
        Pattern.THREE_PULSES: "9090900000",
        Pattern.LONG_SHORT: "9999090000",
        Pattern.WINK: "9999999990",
    }.items()
}
"""How much of its colour a light shows on each beat. None goes dark."""


def beat(seconds: float) -> int:
    return int(seconds / BEAT_SECONDS)


def strength(pattern: Pattern, seconds: float) -> float:
    levels = RHYTHMS[pattern]
    return levels[beat(seconds) % len(levels)]
